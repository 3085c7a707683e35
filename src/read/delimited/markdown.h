/* Tables in Markdown. They are rewritten as delimited text, line for line, and then read like any other. */
#ifndef PODIUM_READ_DELIMITED_MARKDOWN_H
#define PODIUM_READ_DELIMITED_MARKDOWN_H

#include "read/sheet.h"
#include "read/stream/stream.h"

/* Sets `found` to whether a table begins near the start of the stream, which stands at `line`. If so, the
 * stream then holds the table that has the wanted names and any others with the same header, with bars
 * between their cells. Every other line is left empty. */
bool markdown_unwrap(Stream *stream, uint64_t line, const SheetRequest *request, bool *found);

#endif
