/* Streams that undo gzip and zstd. */
#ifndef PODIUM_READ_STREAM_UNPACK_H
#define PODIUM_READ_STREAM_UNPACK_H

#include "read/input.h"
#include "read/stream/stream.h"

/* Returns `packed` itself if it is not compressed. It takes `packed`, and closes it on failure. */
Stream *unpack_open(Stream *packed, const Input *input, Diagnostics *diagnostics);

#endif
