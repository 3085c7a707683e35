/* Starting and ending the server, its address, and its data file. */
#include "server/client.h"

#include <net/if.h>
#include <sqlite3.h>

typedef struct {
  char text[100];
} Path;

static Path path_in(void **state, const char *name) {
  Path path;
  snprintf(path.text, sizeof path.text, "%s/%s", ((Place *)*state)->folder, name);
  return path;
}

static void expect_refusal(void **state, const char *const *options, int status, const char *part) {
  Running running = launch(*state, PODIUM_COMMAND, options);
  assert_int_equal(finish(&running, SIGTERM), status);
  assert_has(running.said, part);
}

static void assert_mode(void **state, const char *name, unsigned mode) {
  struct stat status;
  assert_int_equal(stat(path_in(state, name).text, &status), 0);
  assert_int_equal(status.st_mode & 0777, mode);
}

static void test_the_link_lasts_until_it_is_revoked(void **state) {
  Running first = *serve(state, OPTIONS(NULL));
  Running *server = &((Place *)*state)->server;
  assert_int_equal(strlen(first.key), 32);
  assert_null(strstr(first.said, "phone"));
  assert_int_equal(finish(server, SIGINT), 0);
  assert_string_equal(serve(state, OPTIONS(NULL))->key, first.key);

  int upload = begin_with(server, "PUT /api/files/" ID, "Content-Length: 1\r\n");
  Heard renewed = expect(begin(server, "POST /api/link", ""), 200, "{\"key\":\"");
  say(upload, "a");
  expect(upload, 401, "bad-link");
  expect(begin(server, "POST /api/link", ""), 401, "bad-link");
  assert_int_equal(finish(server, SIGKILL), -1);
  assert_has(renewed.text, serve(state, OPTIONS(NULL))->key);
  assert_int_equal(finish(server, SIGTERM), 0);
  assert_null(strstr(renewed.text, serve(state, OPTIONS("--new-link"))->key));
}

static void test_the_data_file_is_private_and_for_one_server(void **state) {
  Running *server = serve(state, OPTIONS(NULL));
  assert_mode(state, ".local/share/podium", 0700);
  assert_mode(state, ".local/share/podium/podium.db", 0600);
  assert_mode(state, ".local/share/podium/podium.db-wal", 0600);
  assert_mode(state, ".local/share/podium/podium.db-shm", 0600);
  expect_refusal(state, OPTIONS("--new-link"), 4, "another podium server is using");
  expect(begin(server, "DELETE /api/files/" ID, ""), 200, "{}");
  assert_int_equal(finish(server, SIGTERM), 0);
  assert_int_equal(chmod(path_in(state, ".local/share/podium/podium.db").text, 0644), 0);
  serve(state, OPTIONS(NULL));
  assert_mode(state, ".local/share/podium/podium.db", 0600);
}

static void change_database(void **state, const char *name, const char *statements) {
  sqlite3 *database = NULL;
  assert_int_equal(sqlite3_open(path_in(state, name).text, &database), SQLITE_OK);
  assert_int_equal(sqlite3_exec(database, statements, NULL, NULL, NULL), SQLITE_OK);
  sqlite3_close(database);
}

static void expect_unharmed(void **state, const char *name, const char *part) {
  struct stat before;
  struct stat after;
  assert_int_equal(stat(path_in(state, name).text, &before), 0);
  expect_refusal(state, OPTIONS("--data", name), 4, part);
  assert_int_equal(stat(path_in(state, name).text, &after), 0);
  assert_memory_equal(&before.st_ctim, &after.st_ctim, sizeof before.st_ctim);
  assert_int_equal(before.st_mode, after.st_mode);
}

static void test_other_files_are_refused_unharmed(void **state) {
  assert_int_equal(finish(serve(state, OPTIONS("--data", "newer.db")), SIGTERM), 0);
  change_database(state, "newer.db", "PRAGMA user_version = 99");
  expect_unharmed(state, "newer.db", "newer podium");
  change_database(state, "other.db", "PRAGMA journal_mode = WAL; CREATE TABLE a (b)");
  expect_unharmed(state, "other.db", "not a data file");
  FILE *sheet = fopen(path_in(state, "a.csv").text, "w");
  assert_non_null(sheet);
  fputs("name,score\n", sheet);
  fclose(sheet);
  expect_unharmed(state, "a.csv", "not a data file");
  expect_refusal(state, OPTIONS("--data", "no/such.db"), 4, "No such file");
}

static void test_bad_options_get_plain_messages(void **state) {
  char port[16];
  snprintf(port, sizeof port, "%u", serve(state, OPTIONS(NULL))->port);
  expect_refusal(state, OPTIONS("--data", "b.db", "--port", port), 4, "is in use");
  expect_refusal(state, OPTIONS("--port", "65536"), 2, "from 0 to 65535");
  expect_refusal(state, OPTIONS("--listen", "everywhere"), 2, "takes an address");
  expect_refusal(state, OPTIONS("--host", "https://a.example"), 2, "a name alone");
  expect_refusal(state, OPTIONS("scores.csv"), 2, "takes no file");
}

static void test_a_command_without_its_server_says_how_to_get_it(void **state) {
  FILE *from = fopen(PODIUM_COMMAND, "r");
  FILE *to = fopen(path_in(state, "podium").text, "w");
  assert_true(from && to);
  for (int byte = 0; (byte = getc(from)) != EOF;) putc(byte, to);
  fclose(from);
  fclose(to);
  assert_int_equal(chmod(path_in(state, "podium").text, 0700), 0);
  Running running = launch(*state, path_in(state, "podium").text, OPTIONS(NULL));
  assert_int_equal(finish(&running, SIGTERM), 4);
  assert_has(running.said, "scripts/run serve");
}

/* Nothing listens here: the addresses are only printed. */
static void test_phones_are_told_the_addresses_that_they_can_reach(void **state) {
  (void)state;
  Address every;
  Address own[3];
  assert_true(address_read(&every, "0.0.0.0", 80) && address_read(&own[0], "127.0.0.1", 0) &&
              address_read(&own[1], "192.0.2.1", 0) && address_read(&own[2], "192.0.2.2", 0));
  struct ifaddrs down = {.ifa_addr = &own[2].any};
  struct ifaddrs up = {.ifa_next = &down, .ifa_flags = IFF_UP, .ifa_addr = &own[1].any};
  struct ifaddrs loopback = {.ifa_next = &up, .ifa_flags = IFF_UP, .ifa_addr = &own[0].any};
  char text[500] = "";
  FILE *out = fmemopen(text, sizeof text, "w");
  address_print_links(out, &every, &loopback, "k");
  fclose(out);
  assert_has(
      text,
      "  http://127.0.0.1:80/#key=k\nOn a phone on the same network:\n  http://192.0.2.1:80/#key=k\nPlain");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(test_the_link_lasts_until_it_is_revoked),
      TEST(test_the_data_file_is_private_and_for_one_server),
      TEST(test_other_files_are_refused_unharmed),
      TEST(test_bad_options_get_plain_messages),
      TEST(test_a_command_without_its_server_says_how_to_get_it),
      TEST(test_phones_are_told_the_addresses_that_they_can_reach),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
