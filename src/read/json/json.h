/* JSON: one object a line, or a list of rows, which may stand under a key. In a list, the rows are objects,
 * or else arrays of which the first is the header. */
#ifndef PODIUM_READ_JSON_JSON_H
#define PODIUM_READ_JSON_JSON_H

#include "read/records.h"

/* The first record is the header: the keys of the first 1 MiB in order of first appearance, with nested ones
 * as `a.b`, and then the expected names that are not among them. NULL after a failure. */
Records *json_open(Stream *stream, const SheetRequest *request);

#endif
