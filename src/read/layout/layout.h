/* The headerless contest formats, `layout list` and `layout blocks`. */
#ifndef PODIUM_READ_LAYOUT_LAYOUT_H
#define PODIUM_READ_LAYOUT_LAYOUT_H

#include "read/records.h"
#include "read/sheet.h"

/* The stream begins with a count. The rows have the request's `layout_columns`, and none of them is a header.
 */
Records *layout_open(Stream *stream, const SheetRequest *request);

#endif
