/* Users' text on a terminal. */
#ifndef PODIUM_BASE_TEXT_DISPLAY_H
#define PODIUM_BASE_TEXT_DISPLAY_H

#include "base/buffer.h"

/* Appends the text with its control characters, and those that reorder a line, made visible. */
void display_add(Buffer *out, Text text);

/* The columns that the text fills, measured by grapheme. It must hold no control characters. */
size_t display_width(Text text);

/* The longest run of whole graphemes from the start that fills no more than `width` columns. */
Text display_prefix(Text text, size_t width);

/* Text made safe for a message, and cut short if it is long. Use it in place, as in `quoted(name).text`. */
typedef struct {
  char text[176];
} Excerpt;

Excerpt excerpt(Text text);

/* The same, in double quotes. */
Excerpt quoted(Text text);

#endif
