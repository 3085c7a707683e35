#include "terminal.h"

#include "options.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static const char *variable(const char *name) {
  const char *value = getenv(name);
  return value ? value : "";
}

bool terminal_is_capable(int fd) { return isatty(fd) && strcmp(variable("TERM"), "dumb") != 0; }

bool terminal_has_colour(int fd) { return terminal_is_capable(fd) && !*variable("NO_COLOR"); }

size_t terminal_width(int fd) {
  size_t columns = whole_number(variable("COLUMNS"));
  if (columns > 0 && columns <= USHRT_MAX) return columns;
  struct winsize window;
  return ioctl(fd, TIOCGWINSZ, &window) == 0 ? window.ws_col : 0;
}
