/* For the tests of the server: a real `podium serve` on 127.0.0.1, in a folder of its own, and a client. */
#ifndef PODIUM_TESTS_SERVER_CLIENT_H
#define PODIUM_TESTS_SERVER_CLIENT_H

#include <http/address.h>

#include <ftw.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

#define ID "0000000000000000000000000000000a"
#define CALL "0000000000000000000000000000000c"
#define OPTIONS(...) ((const char *[]){__VA_ARGS__, NULL})

typedef struct {
  pid_t process; /* 0 once it has ended. */
  FILE *output;  /* With its errors. */
  char said[2000];
  unsigned port;
  char key[33];
} Running;

typedef struct {
  char folder[40];
  Running server;
} Place;

/* It runs in the folder, which is its home too, and ends with this program. */
static inline Running launch(const Place *place, const char *command, const char *const *options) {
  const char *arguments[16] = {command, "serve", "--port", "0"};
  for (size_t i = 0; options[i]; i++) arguments[4 + i] = options[i];
  int ends[2];
  assert_int_equal(pipe(ends), 0);
  Running running = {.process = fork()};
  if (running.process == 0) {
    umask(0);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && chdir(place->folder) == 0 &&
        setenv("HOME", place->folder, 1) == 0 && unsetenv("XDG_DATA_HOME") == 0 &&
        dup2(ends[1], STDOUT_FILENO) >= 0 && dup2(ends[1], STDERR_FILENO) >= 0)
      execv(command, (char *const *)arguments);
    _exit(127);
  }
  close(ends[1]);
  running.output = fdopen(ends[0], "r");
  for (size_t used = 0; !strstr(running.said, "Ctrl-C") &&
                        fgets(running.said + used, (int)(sizeof running.said - used), running.output);)
    used = strlen(running.said);
  static const char START[] = "http://127.0.0.1:";
  char *link = strstr(running.said, START);
  if (link) running.port = (unsigned)strtoul(link + strlen(START), &link, 10);
  if (link) assert_int_equal(sscanf(link, "/#key=%32[0-9a-f]", running.key), 1);
  return running;
}

/* Returns the exit status. The server must have printed nothing since it started. */
static inline int finish(Running *running, int signal_number) {
  int status = 0;
  char more[2000] = "";
  if (running->port > 0) kill(running->process, signal_number);
  assert_int_equal(waitpid(running->process, &status, 0), running->process);
  running->process = 0;
  size_t size = fread(more, 1, sizeof more - 1, running->output);
  fclose(running->output);
  if (size > 0) fail_msg("the server said: %s", more);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static inline Running *serve(void **state, const char *const *options) {
  Place *place = *state;
  place->server = launch(place, PODIUM_COMMAND, options);
  if (place->server.port == 0) fail_msg("%s", place->server.said);
  return &place->server;
}

static inline int place_new(void **state) {
  static Place place;
  place = (Place){.folder = "/tmp/podium-server-XXXXXX"};
  *state = &place;
  return mkdtemp(place.folder) ? 0 : -1;
}

static inline int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status;
  (void)kind;
  (void)walk;
  return remove(path);
}

static inline int place_free(void **state) {
  Place *place = *state;
  int status = place->server.process > 0 ? finish(&place->server, SIGTERM) : 0;
  return nftw(place->folder, remove_one, 8, FTW_DEPTH | FTW_PHYS) | status;
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, place_new, place_free)

/* ---- The client ---- */

typedef struct {
  int status;      /* 0 where the server closed the connection without a word. */
  char text[4000]; /* The start of the response, with its headers. */
} Heard;

static inline int connect_to(const Running *server) {
  Address address;
  assert_true(address_read(&address, "127.0.0.1", (uint16_t)server->port));
  int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  assert_int_equal(connect(connection, &address.any, sizeof address.v4), 0);
  return connection;
}

static inline void say(int connection, const char *text) {
  (void)send(connection, text, strlen(text), MSG_NOSIGNAL);
}

/* Reads until the server closes the connection. */
static inline Heard hear(int connection) {
  Heard heard = {0};
  char rest[4096];
  (void)recv(connection, heard.text, sizeof heard.text - 1, MSG_WAITALL);
  while (recv(connection, rest, sizeof rest, 0) > 0) continue;
  close(connection);
  heard.status = (int)strtol(heard.text + strlen("HTTP/1.1"), NULL, 10);
  return heard;
}

/* Sends a request with just these headers, each of which has its line end. */
static inline int begin_plainly(const Running *server, const char *route, const char *headers) {
  char head[1000];
  snprintf(head, sizeof head, "%s HTTP/1.1\r\nConnection: close\r\n%s\r\n", route, headers);
  int connection = connect_to(server);
  say(connection, head);
  return connection;
}

/* The same with the organiser's link. */
static inline int begin_with(const Running *server, const char *route, const char *headers) {
  char all[600];
  snprintf(all, sizeof all, "Host: 127.0.0.1:%u\r\nAuthorization: Bearer %s\r\n%s", server->port, server->key,
           headers);
  return begin_plainly(server, route, all);
}

static inline int begin_sized(const Running *server, const char *route, size_t size) {
  char length[80];
  snprintf(length, sizeof length, "Content-Length: %zu\r\n", size);
  return begin_with(server, route, length);
}

static inline int begin(const Running *server, const char *route, const char *body) {
  int connection = begin_sized(server, route, strlen(body));
  say(connection, body);
  return connection;
}

static inline void assert_has(const char *text, const char *part) {
  if (!strstr(text, part)) fail_msg("this lacks %s: %s", part, text);
}

static inline Heard expect(int connection, int status, const char *part) {
  Heard heard = hear(connection);
  if (heard.status != status) fail_msg("this is not %d: %s", status, heard.text);
  assert_has(heard.text, part);
  if (status >= 400) assert_has(heard.text, "\r\n\r\n{\"diagnostics\":[{\"code\":");
  assert_null(strcasestr(heard.text, "Access-Control"));
  return heard;
}

#endif
