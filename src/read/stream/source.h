/* The bytes of a file, a file descriptor, a part of a zip or a buffer, as they come. */
#ifndef PODIUM_READ_STREAM_SOURCE_H
#define PODIUM_READ_STREAM_SOURCE_H

#include "read/sheet.h"
#include "read/stream/stream.h"

/* It reports progress, and fills in the input's fingerprint on reaching its end. A file that has changed
 * by then is a failure. */
Stream *source_open(Source from, const SheetRequest *request);

#endif
