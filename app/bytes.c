#include "bytes.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool make_room(Bytes *out, size_t more) {
  out->is_past_limit = more > (out->most > 0 ? out->most : SIZE_MAX / 2) - out->size;
  if (out->is_past_limit) return false;
  if (more < out->capacity - out->size) return true;
  size_t capacity = out->size + out->size / 2 + more + 256;
  char *grown = realloc(out->bytes, capacity);
  if (!grown) return false;
  out->bytes = grown;
  out->capacity = capacity;
  return true;
}

bool bytes_write(void *context, const char *bytes, size_t size) {
  Bytes *out = context;
  out->has_failed = out->has_failed || !make_room(out, size);
  if (out->has_failed) return false;
  if (size > 0) memcpy(out->bytes + out->size, bytes, size);
  out->size += size;
  out->bytes[out->size] = '\0';
  return true;
}

static void add_word(Bytes *out, const char *word) { (void)bytes_write(out, word, strlen(word)); }

static void add_string(Bytes *out, const char *string) {
  static const char NAMED[] = "\"\\\b\f\n\r\t";
  add_word(out, "\"");
  for (const char *at = string; *at; at++) {
    const char *start = at;
    while ((unsigned char)*at >= ' ' && *at != '"' && *at != '\\') at++;
    (void)bytes_write(out, start, (size_t)(at - start));
    if (!*at) break;
    const char *named = strchr(NAMED, *at);
    char escape[sizeof "\\u0000"];
    if (named)
      snprintf(escape, sizeof escape, "\\%c", "\"\\bfnrt"[named - NAMED]);
    else
      snprintf(escape, sizeof escape, "\\u%04X", (unsigned char)*at);
    add_word(out, escape);
  }
  add_word(out, "\"");
}

static void add_count(Bytes *out, uint64_t count) {
  char digits[24];
  snprintf(digits, sizeof digits, "%" PRIu64, count);
  add_word(out, digits);
}

void bytes_json(Bytes *out, const char *pattern, ...) {
  va_list values;
  va_start(values, pattern);
  for (const char *at = pattern; *at; at++) {
    if (*at != '%') {
      (void)bytes_write(out, *at == '\'' ? "\"" : at, 1);
      continue;
    }
    at++;
    if (*at == 's') add_string(out, va_arg(values, const char *));
    if (*at == 'z') add_count(out, va_arg(values, size_t));
    if (*at == 'u') add_count(out, va_arg(values, uint64_t));
    if (*at == 'b') add_word(out, va_arg(values, int) ? "true" : "false");
  }
  va_end(values);
}

void bytes_json_item(Bytes *out, size_t index) {
  if (index > 0) add_word(out, ",");
}

void bytes_free(Bytes *bytes) {
  free(bytes->bytes);
  *bytes = (Bytes){.most = bytes->most};
}
