#include "complain.h"

#include <stdarg.h>
#include <stdio.h>

bool complain(const char *format, ...) {
  char line[1000];
  va_list values;
  va_start(values, format);
  vsnprintf(line, sizeof line, format, values);
  va_end(values);
  for (char *at = line; *at; at++)
    if ((unsigned char)*at < ' ' || *at == '\x7f') *at = '?';
  fprintf(stderr, "podium: %s\n", line);
  return false;
}
