/* A stream that turns text in any encoding into UTF-8, without a byte-order mark. What claims to be UTF-8
 * passes unchecked: whoever splits it into rows checks it, and so can name the line. */
#ifndef PODIUM_READ_STREAM_DECODE_H
#define PODIUM_READ_STREAM_DECODE_H

#include "read/input.h"
#include "read/stream/stream.h"

/* `encoding` is NULL to detect it; a byte-order mark overrules even a name. It takes `raw`, and closes it on
 * failure. */
Stream *decode_open(Stream *raw, const char *encoding, const Input *input, Diagnostics *diagnostics);

/* Sets `known` to whether decode_open would accept the name. False when memory has run out. */
bool decode_knows(const char *encoding, bool *known);

/* Records that this line is not UTF-8, and returns false. */
bool decode_fail_not_utf8(Diagnostics *diagnostics, const Input *input, uint64_t line);

#endif
