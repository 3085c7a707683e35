/* Writing users' text into a statement, so that the lexer reads it back as it was. */
#ifndef PODIUM_RULES_SYNTAX_QUOTING_H
#define PODIUM_RULES_SYNTAX_QUOTING_H

#include "base/buffer.h"

/* Text in double quotes. A line end or a tab becomes a space, which matches it. */
void quote_text(Buffer *out, Text text);

/* A column's name, likewise, and in backticks unless it is a plain one. */
void quote_name(Buffer *out, Text name);

#endif
