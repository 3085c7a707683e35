#include "read/stream/stream.h"

#include "base/budget.h"
#include "base/memory.h"

enum { LEAST_REFILL = 16 << 10 };

static bool refill(Stream *stream, char *into, size_t room, size_t *got) {
  *got = 0;
  if (!budget_holds() || !stream->refill(stream, into, room, got)) return false;
  stream->ended = *got == 0;
  return true;
}

bool stream_peek(Stream *stream, size_t wanted, Text *ahead) {
  Buffer *buffer = &stream->ahead;
  if (buffer->size - stream->taken < wanted && stream->taken > 0 && !stream->ended) {
    buffer->size -= stream->taken;
    memmove(buffer->bytes, buffer->bytes + stream->taken, buffer->size);
    stream->taken = 0;
  }
  while (buffer->size - stream->taken < wanted && !stream->ended) {
    /* Grow with what has come, not with what is wanted: a small file must stay cheap. */
    size_t room = size_max(size_min(wanted - buffer->size, buffer->size), LEAST_REFILL);
    size_t got = 0;
    char *into = buffer_room(buffer, room);
    if (!into || !refill(stream, into, room, &got)) return false;
    buffer->size += got;
  }
  *ahead = text_slice(buffer_text(buffer), stream->taken, buffer->size);
  return true;
}

void stream_skip(Stream *stream, size_t size) { stream->taken += size; }

bool stream_read(Stream *stream, char *into, size_t room, size_t *got) {
  *got = size_min(room, stream->ahead.size - stream->taken);
  if (*got > 0) memcpy(into, stream->ahead.bytes + stream->taken, *got);
  stream->taken += *got;
  while (*got < room && !stream->ended) {
    size_t more = 0;
    if (!refill(stream, into + *got, room - *got, &more)) return false;
    *got += more;
  }
  return true;
}

bool stream_put_back(Stream *stream, Text bytes) {
  Buffer ahead = {0};
  buffer_add(&ahead, bytes);
  buffer_add(&ahead, text_slice(buffer_text(&stream->ahead), stream->taken, stream->ahead.size));
  buffer_free(&stream->ahead);
  stream->ahead = ahead;
  stream->taken = 0;
  return !ahead.failed;
}

void stream_close(Stream *stream) {
  if (!stream) return;
  buffer_free(&stream->ahead);
  stream->destroy(stream);
}
