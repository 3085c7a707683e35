/* Checking UTF-8 in bulk. */
#ifndef PODIUM_READ_STREAM_UTF8_H
#define PODIUM_READ_STREAM_UTF8_H

#include "base/text/text.h"

/* The same as text_valid_prefix, but with vector instructions where there are any, unless `portable`. */
size_t utf8_valid_prefix(Text text, bool portable);

#endif
