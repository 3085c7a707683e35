/* JSON: an array of objects, or one object a line. */
#ifndef PODIUM_READ_JSON_H
#define PODIUM_READ_JSON_H

#include "read/records.h"

/* The first record is the header: the keys of the first 1 MiB in order of first appearance, with nested ones
 * as `a.b`. NULL after a failure. */
Records *json_open(const RecordsRequest *request);

#endif
