/* The text of the rules, and errors that point into it. */
#ifndef PODIUM_RULES_SYNTAX_SOURCE_H
#define PODIUM_RULES_SYNTAX_SOURCE_H

#include "base/arena.h"
#include "base/diagnostics.h"

enum { RULES_BYTES_LIMIT = 1 << 20, NESTING_LIMIT = 200 };

/* A file of rules, or one statement from a command line. */
typedef struct {
  const char *name;
  Text saved;        /* The bytes as they came. */
  Text text;         /* As UTF-8, with LF for each line end. */
  bool is_criterion; /* It has no `rank by` or `then` before it. */
} Part;

typedef struct {
  const Part *part;
  uint32_t start, end;
} Span;

/* Copies and decodes the bytes. */
const Part *part_new(Arena *arena, const char *name, Text saved, bool is_criterion);

static inline Text span_text(Span span) { return text_slice(span.part->text, span.start, span.end); }
static inline Span span_join(Span first, Span last) { return (Span){first.part, first.start, last.end}; }

Location span_location(Span span);

/* Its text on one line, without comments. */
Text span_words(Arena *arena, Span span);

/* Records an error in the rules, with the line shown and the span underlined. Returns false. */
bool span_fail(Diagnostics *diagnostics, Span span, const char *format, ...) PRINTF_LIKE(3, 4);

/* The same, with a code more exact than bad-rules. */
bool span_fail_as(Diagnostics *diagnostics, const char *code, Span span, const char *format, ...)
    PRINTF_LIKE(4, 5);

#endif
