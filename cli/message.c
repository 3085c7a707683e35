#include "message.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

podium_status complain(podium_status status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("podium: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  return status;
}

podium_status complain_of(const podium_error *error) {
  fprintf(stderr, "%s\n", podium_error_message(error));
  return podium_error_status(error);
}

podium_status complain_of_memory(void) { return complain(PODIUM_SYSTEM_ERROR, "out of memory"); }

podium_status complain_of_writing(const char *name, int cause) {
  return complain(PODIUM_SYSTEM_ERROR, "cannot write %s: %s", shown(name).text, strerror(cause));
}

static bool continues_character(unsigned char byte) { return (byte & 0xC0) == 0x80; }

Shown shown(const char *argument) {
  Shown out = {{0}};
  size_t size = 0;
  for (const unsigned char *at = (const unsigned char *)argument; *at; at++) {
    /* The cut waits for the end of a character, if that comes in time. */
    if (size + (continues_character(*at) ? 10 : 14) > sizeof out.text) {
      memcpy(out.text + size, "…", sizeof "…");
      break;
    }
    bool is_c1 = at[0] == 0xC2 && at[1] >= 0x80 && at[1] <= 0x9F;
    if (is_c1) at++;
    if (is_c1 || iscntrl(*at))
      size += (size_t)snprintf(out.text + size, sizeof out.text - size, "\\x%02X", *at);
    else
      out.text[size++] = (char)*at;
  }
  return out;
}

void hint_offer(Nearest *nearest, const char *name) {
  size_t typed_size = strlen(nearest->typed);
  size_t size = strlen(name);
  size_t distance = podium_name_distance(nearest->typed, name);
  size_t shorter = typed_size < size ? typed_size : size;
  bool one_begins_the_other = shorter >= 3 && strncasecmp(nearest->typed, name, shorter) == 0;
  if (distance > (size + 1) / 3 && !one_begins_the_other) return;
  if (nearest->name && distance >= nearest->distance) return;
  nearest->name = name;
  nearest->distance = distance;
}
