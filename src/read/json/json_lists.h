/* A JSON file that is one object may keep its rows in a list under a key, as in {"data": […]}. This finds out
 * by a look at the file's first 16 MiB. */
#ifndef PODIUM_READ_JSON_JSON_LISTS_H
#define PODIUM_READ_JSON_JSON_LISTS_H

#include "read/choice.h"

/* A list is an array that is in no other, and lists are numbered from 0 as they come. */
typedef struct {
  Choice chosen; /* None where the file's objects are its rows. */
  size_t seen;
} JsonLists;

/* It takes nothing from the stream, and leaves faults in the JSON for the reader to find. */
bool json_lists_choose(JsonLists *lists, Arena *arena, Stream *stream, const SheetRequest *request);

#endif
