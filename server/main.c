/* podium-server, which `podium serve` runs: the workbench and events over HTTP. Its exit codes are the
 * command's. */
#include "complain.h"
#include "engine/worker.h"
#include "http/http.h"

#include <sodium.h>
#include <sys/resource.h>

static void announce(const Settings *settings, const Key *key) {
  struct ifaddrs *interfaces = NULL;
  if (getifaddrs(&interfaces) != 0) interfaces = NULL;
  address_print_links(stdout, &settings->address, interfaces, key->digits);
  if (interfaces) freeifaddrs(interfaces);
  for (size_t i = 0; settings->hosts[i]; i++)
    printf("Through your TLS proxy:\n  https://%s/#key=%s\n", settings->hosts[i], key->digits);
  puts("Press Ctrl-C to stop.");
  fflush(stdout);
}

/* Each connection needs a descriptor, and the usual allowance is 1,024. */
static void allow_many_files(void) {
  struct rlimit files;
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  (void)setrlimit(RLIMIT_NOFILE, &files);
}

/* Work that is under way ends once its client's socket has been shut down. */
static void stop(Server *server, struct MHD_Daemon *daemon) {
  pauses_refuse_more(&server->pauses);
  deadlines_enforce(&server->deadlines, UINT64_MAX);
  publisher_stop(&server->publisher);
  boards_end_waits(&server->boards, UINT64_MAX);
  pauses_wait_for_all(&server->pauses);
  if (daemon) MHD_stop_daemon(daemon);
  engine_stop(&server->engine);
  boards_free(&server->boards);
  feedback_free_pages(&server->feedback);
}

/* The signals are blocked before there are other threads, so only this one gets them. */
static bool serve(Server *server, const Settings *settings, int listener, const Key *key) {
  sigset_t endings;
  sigemptyset(&endings);
  sigaddset(&endings, SIGINT);
  sigaddset(&endings, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &endings, NULL);
  signal(SIGPIPE, SIG_IGN);
  signal(SIGCHLD, SIG_DFL); /* If it were ignored, nothing would tell why a worker ended. */
  allow_many_files();
  if (!publisher_start(&server->publisher)) return complain("the server cannot start, for lack of threads");
  struct MHD_Daemon *daemon = http_start(server, listener);
  if (daemon) announce(settings, key);
  while (daemon && sigtimedwait(&endings, NULL, &(struct timespec){.tv_sec = 1}) < 0) {
    deadlines_enforce(&server->deadlines, now_in_milliseconds());
    boards_end_waits(&server->boards, now_in_milliseconds());
    engine_tidy(&server->engine);
  }
  stop(server, daemon);
  return daemon || complain("the server cannot start, for lack of memory or threads");
}

/* A link is revoked only by a server that can go on to print the new one. */
static bool run(Settings *settings, DataFile *file) {
  static Server server = {
      .links.lock = PTHREAD_MUTEX_INITIALIZER,
      .store.lock = PTHREAD_MUTEX_INITIALIZER,
      .calls.lock = PTHREAD_MUTEX_INITIALIZER,
      .deadlines.lock = PTHREAD_MUTEX_INITIALIZER,
      .pauses = {.lock = PTHREAD_MUTEX_INITIALIZER, .all_ended = PTHREAD_COND_INITIALIZER},
      .boards = {.lock = PTHREAD_MUTEX_INITIALIZER,
                 .has_work = PTHREAD_COND_INITIALIZER,
                 .pauses = &server.pauses},
      .publisher = {.boards = &server.boards, .engine = &server.engine},
      .feedback = {.lock = PTHREAD_MUTEX_INITIALIZER, .engine = &server.engine}};
  server.settings = settings;
  server.file = server.publisher.file = file;
  engine_init(&server.engine, settings, &server.store);
  int listener = address_listen(&settings->address);
  Key key;
  return listener >= 0 &&
         (settings->wants_new_link ? links_renew_organiser : links_open)(&server.links, file, &key) &&
         serve(&server, settings, listener, &key);
}

int main(int argc, char **argv) {
  static Settings settings;
  if (!settings_read(&settings, argc, argv)) return PODIUM_BAD_REQUEST;
  if (settings.is_worker) return worker_run(&settings);
  if (sodium_init() < 0) {
    complain("the system gives no random numbers, so no link would be safe");
    return PODIUM_SYSTEM_ERROR;
  }
  signal(SIGXFSZ, SIG_IGN); /* A file at its limit is then like a full disk. */
  static DataFile file;
  bool ok = data_file_open(&file, settings.data) && run(&settings, &file);
  data_file_close(&file);
  return ok ? PODIUM_OK : PODIUM_SYSTEM_ERROR;
}
