/* Growing bytes, and JSON that is written to them. Zeroed, they are empty and have no limit. They remember a
 * failed addition and ignore those that follow, so a writer checks once. */
#ifndef PODIUM_APP_BYTES_H
#define PODIUM_APP_BYTES_H

#include <podium.h>

typedef struct {
  char *bytes; /* NULL at first, and then `size` of them and a NUL. */
  size_t size, capacity;
  size_t most; /* 0 for no limit. */
  bool has_failed, is_past_limit;
} Bytes;

/* A podium_write_fn, whose context is a Bytes. */
bool bytes_write(void *context, const char *bytes, size_t size);

/* Adds the pattern, which is JSON with ' for ". In it, %s takes a string and quotes it, %z takes a size_t, %u
 * a uint64_t and %b a bool. */
void bytes_json(Bytes *out, const char *pattern, ...);

/* Adds the comma that goes before each item but the first. */
void bytes_json_item(Bytes *out, size_t index);

void bytes_free(Bytes *bytes);

#endif
