/* Cuts a stream of delimited text into chunks of whole rows. Where it cuts depends on the bytes alone. */
#ifndef PODIUM_READ_DELIMITED_CUTTER_H
#define PODIUM_READ_DELIMITED_CUTTER_H

#include "read/delimited/scan.h"
#include "read/stream/stream.h"

typedef struct {
  Stream *stream;
  Dialect dialect;
  size_t chunk_bytes;
  Buffer rest; /* Read, but past the latest cut. The owner frees it. */
  bool ended;  /* The stream has no more. */
} Cutter;

typedef struct {
  bool is_last;         /* Only empty rows follow. Every other chunk has a filled row somewhere after it. */
  bool is_endless;      /* There is no chunk, because the next row is past the limit. */
  uint64_t empty_lines; /* Passed over after the chunk. */
} Chunk;

/* Replaces what `chunk` holds. */
bool cutter_next(Cutter *cutter, Buffer *chunk, Chunk *cut);

#endif
