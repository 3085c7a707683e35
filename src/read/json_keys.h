/* The keys that have been seen in JSON, each with its whole path: "marks.style". A zeroed JsonKeys is empty.
 */
#ifndef PODIUM_READ_JSON_KEYS_H
#define PODIUM_READ_JSON_KEYS_H

#include "base/arena.h"
#include "base/text.h"

enum { JSON_NONE = -1 };

typedef struct {
  Text path;
  int column;    /* JSON_NONE for a key that has only ever held objects. */
  int successor; /* The key that came after it last time, and so is likely to again. */
} JsonKey;

typedef struct {
  Arena arena;
  JsonKey *keys;
  int *sorted; /* By path. */
  size_t count;
  size_t bytes; /* Of all the paths. */
  int latest;
} JsonKeys;

/* The key's index, or JSON_NONE. */
int json_keys_find(JsonKeys *keys, Text path);

/* The index of a path that is new, or JSON_NONE when memory has run out. */
int json_keys_add(JsonKeys *keys, Text path);

#endif
