/* Growing text. A zeroed Buffer is empty and ready. It remembers a failed append and ignores those that
 * follow, so a writer checks `failed` once. */
#ifndef PODIUM_BASE_BUFFER_H
#define PODIUM_BASE_BUFFER_H

#include "base/text/text.h"

#include <stdarg.h>

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))

typedef struct {
  char *bytes;
  size_t size;
  size_t capacity;
  bool failed;
} Buffer;

char *buffer_grow(Buffer *buffer, size_t more);

/* Makes it fail, as when something that it was to be given could not be made. */
void buffer_fail(Buffer *buffer);

/* Where the next `more` bytes may be written, or NULL. The caller adds what it wrote to `size`. */
static inline char *buffer_room(Buffer *buffer, size_t more) {
  return more < buffer->capacity - buffer->size ? buffer->bytes + buffer->size : buffer_grow(buffer, more);
}

static inline void buffer_add_byte(Buffer *buffer, char byte) {
  char *room = buffer_room(buffer, 1);
  if (!room) return;
  *room = byte;
  buffer->size++;
}

void buffer_add(Buffer *buffer, Text text);
void buffer_add_string(Buffer *buffer, const char *string);

/* Appends what `other` holds, or fails if it had failed. */
void buffer_add_buffer(Buffer *buffer, const Buffer *other);

void buffer_add_character(Buffer *buffer, uint32_t character);
void buffer_repeat(Buffer *buffer, char byte, size_t count);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vformat(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* What goes before item `index` of `count` in "a, b and c". */
void buffer_add_joiner(Buffer *buffer, size_t index, size_t count);

static inline Text buffer_text(const Buffer *buffer) { return (Text){buffer->bytes, buffer->size}; }

/* The contents with a NUL after them; "" after a failure. */
const char *buffer_string(Buffer *buffer);

void buffer_free(Buffer *buffer);

#endif
