#include "settings.h"

#include "bounds.h"
#include "complain.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static bool read_count(const char *flag, size_t least, size_t most, size_t *count) {
  size_t digits = strspn(optarg, "0123456789");
  *count = strtoul(optarg, NULL, 10);
  return (digits > 0 && !optarg[digits] && *count >= least && *count <= most) ||
         complain("%s takes a whole number from %zu to %zu, not \"%s\"", flag, least, most, optarg);
}

static bool add_host(Settings *settings) {
  size_t count = 0;
  while (settings->hosts[count]) count++;
  if (count == MOST_HOSTS) return complain("--host may be given %d times at most", MOST_HOSTS);
  settings->hosts[count] = optarg;
  size_t size = strspn(optarg, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_");
  return (size > 0 && !optarg[size]) ||
         complain("--host takes a name alone, such as scores.example.org, not \"%s\"", optarg);
}

bool settings_read(Settings *settings, int argc, char **argv) {
  static const struct option OPTIONS[] = {{"port", required_argument, NULL, 'p'},
                                          {"listen", required_argument, NULL, 'l'},
                                          {"data", required_argument, NULL, 'd'},
                                          {"host", required_argument, NULL, 'h'},
                                          {"new-link", no_argument, NULL, 'n'},
                                          {"time-limit", required_argument, NULL, 't'},
                                          {"memory-limit", required_argument, NULL, 'm'},
                                          {"worker", no_argument, NULL, 'w'},
                                          {0}};
  *settings = (Settings){.seconds = TALLY_SECONDS, .mebibytes = TALLY_MEBIBYTES};
  const char *address = "127.0.0.1";
  size_t port = DEFAULT_PORT;
  bool ok = true;
  opterr = 0;
  for (int option = 0; ok && (option = getopt_long(argc, argv, "", OPTIONS, NULL)) != -1;) {
    switch (option) {
    case 'p': ok = read_count("--port", 0, UINT16_MAX, &port); break;
    case 'l': address = optarg; break;
    case 'd': settings->data = optarg; break;
    case 'h': ok = add_host(settings); break;
    case 'n': settings->wants_new_link = true; break;
    case 't': ok = read_count("--time-limit", 1, 3600, &settings->seconds); break;
    case 'm': ok = read_count("--memory-limit", 1, 1 << 20, &settings->mebibytes); break;
    case 'w': settings->is_worker = true; break;
    default: ok = complain("this program is run by podium serve; podium serve --help lists the options");
    }
  }
  return ok && (optind == argc || complain("serve takes no file; add sheets in the browser")) &&
         (address_read(&settings->address, address, (uint16_t)port) ||
          complain("--listen takes an address of this machine, such as 192.168.1.20, or 0.0.0.0 for all of "
                   "them, not \"%s\"",
                   address));
}
