/* podium-server, which `podium serve` runs: the workbench over HTTP. Its exit codes are the command's. */
#include "complain.h"
#include "http.h"
#include "worker.h"

#include <sodium.h>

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

/* The signals are blocked before there are other threads, so only this one gets them. */
static bool serve(Server *server, const Settings *settings, int listener) {
  sigset_t endings;
  sigemptyset(&endings);
  sigaddset(&endings, SIGINT);
  sigaddset(&endings, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &endings, NULL);
  signal(SIGPIPE, SIG_IGN);
  signal(SIGCHLD, SIG_DFL); /* If it were ignored, nothing would tell why a worker ended. */
  Key key = server->links.organiser;
  struct MHD_Daemon *daemon = http_start(server, listener);
  if (!daemon) return complain("the server cannot start, for lack of memory or threads");
  announce(settings, &key);
  while (sigtimedwait(&endings, NULL, &(struct timespec){.tv_sec = 1}) < 0) {
    deadlines_enforce(&server->deadlines);
    engine_tidy(&server->engine);
  }
  MHD_stop_daemon(daemon);
  engine_stop(&server->engine);
  return true;
}

/* A link is revoked only by a server that can go on to print the new one. */
static bool run(Settings *settings, DataFile *file) {
  static Server server = {.store.lock = PTHREAD_MUTEX_INITIALIZER,
                          .calls.lock = PTHREAD_MUTEX_INITIALIZER,
                          .rates.lock = PTHREAD_MUTEX_INITIALIZER,
                          .deadlines.lock = PTHREAD_MUTEX_INITIALIZER};
  server.settings = settings;
  engine_init(&server.engine, settings, &server.store);
  int listener = address_listen(&settings->address);
  return listener >= 0 && links_open(&server.links, file) &&
         (!settings->wants_new_link || links_renew(&server.links, &(Key){0})) &&
         serve(&server, settings, listener);
}

int main(int argc, char **argv) {
  static Settings settings;
  if (!settings_read(&settings, argc, argv)) return PODIUM_BAD_REQUEST;
  if (settings.is_worker) return worker_run(&settings);
  if (sodium_init() < 0) {
    complain("the system gives no random numbers, so no link would be safe");
    return PODIUM_SYSTEM_ERROR;
  }
  static DataFile file;
  bool ok = data_file_open(&file, settings.data) && run(&settings, &file);
  data_file_close(&file);
  return ok ? PODIUM_OK : PODIUM_SYSTEM_ERROR;
}
