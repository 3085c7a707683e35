/* Cuts JSON into chunks, each of which is likely to begin with a row. Only a parse from the start could be
 * sure of that, so a cut is a guess, and a wrong one costs nothing but time. */
#ifndef PODIUM_READ_JSON_JSON_CUTTER_H
#define PODIUM_READ_JSON_JSON_CUTTER_H

#include "read/stream/stream.h"

/* How a row has been seen to begin. */
typedef struct {
  char bytes[48]; /* Its bracket and, for an object, what follows up to the end of the first key. */
  size_t size;    /* 0 where none has been seen. */
  bool is_in_list;
} JsonOpening;

/* `row` begins at a row's bracket. */
JsonOpening json_opening_of(Text row, bool is_in_list);

/* Start it zeroed but for the first two. */
typedef struct {
  Stream *stream;
  size_t chunk_bytes;
  JsonOpening opening;
  Buffer rest; /* Read, and beyond the latest cut. */
  bool ended;  /* The latest chunk was the last. */
} JsonCutter;

bool json_cutter_next(JsonCutter *cutter, Buffer *chunk);

#endif
