/* Bytes, from wherever they come. One refill callback stands behind every input; unpacking and decoding are
 * streams that read from another. A stream can look ahead, so formats are told by content, in a pipe too. */
#ifndef PODIUM_READ_STREAM_STREAM_H
#define PODIUM_READ_STREAM_STREAM_H

#include "base/buffer.h"

typedef struct Stream Stream;

/* A kind of stream has this as its first member, and zeroes the rest of it. */
struct Stream {
  /* Gives up to `room` bytes, and 0 only at the end. False after a failure, which it has recorded. */
  bool (*refill)(Stream *stream, char *into, size_t room, size_t *got);
  /* Frees the whole struct, and closes the stream that it reads from. */
  void (*destroy)(Stream *stream);
  Buffer ahead; /* Peeked, of which `taken` bytes have since been read. */
  size_t taken;
  bool ended;
};

/* The next bytes without taking them: at least `wanted`, unless the stream ends first. They last until the
 * next peek or read, and MEMORY_PADDING bytes after them may be read. */
bool stream_peek(Stream *stream, size_t wanted, Text *ahead);

/* Takes bytes that have been peeked. */
void stream_skip(Stream *stream, size_t size);

/* Takes `room` bytes, or fewer only where the stream ends. */
bool stream_read(Stream *stream, char *into, size_t room, size_t *got);

/* Makes these the next bytes again. They must not lie in what was peeked. */
bool stream_put_back(Stream *stream, Text bytes);

/* Accepts NULL. */
void stream_close(Stream *stream);

#endif
