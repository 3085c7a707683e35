/* Reads the rows of delimited text on several threads. */
#ifndef PODIUM_READ_DELIMITED_DELIMITED_H
#define PODIUM_READ_DELIMITED_DELIMITED_H

#include "read/delimited/dialect.h"

/* The stream stands where dialect_detect left it. */
bool delimited_read(const Delimited *delimited, Stream *stream, const SheetRequest *request,
                    const SheetReading *reading);

#endif
