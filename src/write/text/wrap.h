/* Lines of text for a terminal. All text here has been through display_add. */
#ifndef PODIUM_WRITE_TEXT_WRAP_H
#define PODIUM_WRITE_TEXT_WRAP_H

#include "write/writer.h"

/* A terminal's colour, as the parameters of its escape sequence. NULL is the usual one. */
typedef const char *Ink;

#define INK_TITLE "1;4"
#define INK_STRONG "1"
#define INK_FAINT "2"

void ink_add(Buffer *out, const Destination *destination, Ink ink, Text text);

/* Takes a line of at most `width` columns from the front of `rest`. A number is never broken: one that is too
 * wide runs over. */
Text wrap_next(Text *rest, size_t width);

/* The narrowest that wrap_next can go without breaking a word, or breaking it only at the joints of a
 * formula. */
size_t wrap_least_width(Text text, bool at_joints);

/* Prints whole lines. The first goes on from column `indent`, where the others begin. */
void wrap_print(Buffer *out, const Destination *destination, Ink ink, Text text, size_t indent);

/* The same, for users' text as it came. */
void wrap_print_raw(Buffer *out, const Destination *destination, Ink ink, Text text, size_t indent);

#endif
