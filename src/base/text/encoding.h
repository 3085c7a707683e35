/* The encoding of some bytes, for sheets and rules alike. Bytes whose start tells nothing are UTF-8 if they
 * can be, and otherwise FALLBACK_ENCODING. */
#ifndef PODIUM_BASE_TEXT_ENCODING_H
#define PODIUM_BASE_TEXT_ENCODING_H

#include "base/arena.h"
#include "base/text/text.h"

#define FALLBACK_ENCODING "windows-1252"

enum { ENCODING_START_BYTES = 512, ENCODING_NAME_SIZE = 32 };

/* The encoding that the start shows, or else `asked`, which may be NULL. A byte-order mark overrules `asked`.
 */
const char *encoding_at_start(Text start, const char *asked, size_t *mark_size);

/* Whether the bytes are in a script other than Latin, which the fallback would garble. */
bool encoding_fallback_garbles(Text sample);

/* ICU's best guess for such bytes, or "" where it has none. False when memory has run out. */
bool encoding_guess(Text sample, char name[ENCODING_NAME_SIZE]);

/* A whole file as UTF-8, without its mark. Returns NULL when memory has run out. */
char *encoding_decode(Arena *arena, Text bytes, size_t *size);

#endif
