#include "base/buffer.h"

#include "base/memory.h"

#include <stdio.h>
#include <unicode/utf8.h>

char *buffer_grow(Buffer *buffer, size_t more) {
  if (!buffer->failed && more < PTRDIFF_MAX &&
      memory_grow(&buffer->bytes, &buffer->capacity, size_max(buffer->size + more + 1, 128), 1))
    return buffer->bytes + buffer->size;
  buffer_fail(buffer);
  return NULL;
}

/* With no room left, every later append comes to buffer_grow. */
void buffer_fail(Buffer *buffer) {
  buffer_free(buffer);
  buffer->failed = true;
}

void buffer_add(Buffer *buffer, Text text) {
  char *room = text.size > 0 ? buffer_room(buffer, text.size) : NULL;
  if (!room) return;
  memcpy(room, text.bytes, text.size);
  buffer->size += text.size;
}

void buffer_add_string(Buffer *buffer, const char *string) { buffer_add(buffer, text_of(string)); }

void buffer_add_buffer(Buffer *buffer, const Buffer *other) {
  if (other->failed) buffer_fail(buffer);
  buffer_add(buffer, buffer_text(other));
}

void buffer_add_character(Buffer *buffer, uint32_t character) {
  uint8_t bytes[U8_MAX_LENGTH];
  size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, character);
  buffer_add(buffer, (Text){(const char *)bytes, size});
}

void buffer_repeat(Buffer *buffer, char byte, size_t count) {
  char *room = buffer_room(buffer, count);
  if (!room) return;
  memset(room, byte, count);
  buffer->size += count;
}

void buffer_vformat(Buffer *buffer, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  int size = vsnprintf(NULL, 0, format, again);
  va_end(again);
  char *room = buffer_room(buffer, size < 0 ? SIZE_MAX : (size_t)size);
  if (room) buffer->size += (size_t)vsnprintf(room, (size_t)size + 1, format, arguments);
}

void buffer_format(Buffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(buffer, format, arguments);
  va_end(arguments);
}

void buffer_add_joiner(Buffer *buffer, size_t index, size_t count) {
  if (index > 0) buffer_add_string(buffer, index + 1 == count ? " and " : ", ");
}

const char *buffer_string(Buffer *buffer) {
  char *end = buffer_room(buffer, 0);
  if (!end) return "";
  *end = '\0';
  return buffer->bytes;
}

void buffer_free(Buffer *buffer) {
  memory_free(buffer->bytes);
  *buffer = (Buffer){0};
}
