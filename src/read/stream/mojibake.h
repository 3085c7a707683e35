/* Text that is not UTF-8 is taken for Windows-1252. This tells when that would garble it. */
#ifndef PODIUM_READ_STREAM_MOJIBAKE_H
#define PODIUM_READ_STREAM_MOJIBAKE_H

#include "base/text/text.h"

enum { ENCODING_NAME_SIZE = 32 };

/* Whether the bytes are of a script other than Latin. */
bool mojibake_is_likely(Text sample);

/* ICU's best guess, or "" where it has none. False when memory has run out. */
bool mojibake_guess_encoding(Text sample, char name[ENCODING_NAME_SIZE]);

#endif
