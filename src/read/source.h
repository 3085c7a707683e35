/* The bytes of a file, a file descriptor or a buffer, as they come. */
#ifndef PODIUM_READ_SOURCE_H
#define PODIUM_READ_SOURCE_H

#include "read/sheet.h"
#include "read/stream.h"

/* It reports progress, and fills in the input's fingerprint on reaching its end. */
Stream *source_open(const SheetRequest *request);

#endif
