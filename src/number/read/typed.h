/* Numbers as people type them: "1 200,50 €", "80%", "−2", "1:02.35", "4½". */
#ifndef PODIUM_NUMBER_READ_TYPED_H
#define PODIUM_NUMBER_READ_TYPED_H

#include "number/number.h"

enum { CELL_DIGITS_LIMIT = 100, CELL_EXPONENT_LIMIT = 400 };

typedef enum {
  MARK_OPEN, /* Not settled: each cell must speak for itself. */
  MARK_POINT,
  MARK_COMMA,
} DecimalMark;

typedef enum {
  TYPED_NUMBER,
  TYPED_BLANK,      /* Nothing, or N/A, NA, NaN, null or a dash. */
  TYPED_TEXT,       /* Not a number. */
  TYPED_BRACKETED,  /* "(4)": −4 to an accountant, a discard to a sailor. */
  TYPED_AMBIGUOUS,  /* "1.250" while the mark is open. */
  TYPED_OTHER_MARK, /* A number only with the decimal mark that the column does not use. */
  TYPED_TOO_LONG,   /* Past one of the two limits above. */
} TypedVerdict;

typedef struct {
  TypedVerdict verdict;
  Number value; /* Blank unless the verdict is TYPED_NUMBER. A time is in seconds. */
  bool is_time;
  bool is_percent;
  Text currency;     /* The sign, as a part of the cell; empty if there is none. */
  bool has_plus;     /* The cell begins with +, as a gap does. */
  int time_fields;   /* 2 for m:ss and 3 for h:mm:ss; 0 for a time with units, or no time. */
  bool is_word_form; /* It has a form of word_form.h, so it is text too: "TRUE", "4 - Good", "1h 5m". */
} Typed;

Typed typed_number(Arena *arena, Text cell, DecimalMark mark);

/* What one cell says about its column's decimal mark. A word form counts as no number, since a heading or a
 * name may look like one. */
typedef enum {
  EVIDENCE_NO_NUMBER,
  EVIDENCE_NO_MARK,     /* "950" */
  EVIDENCE_POINT,       /* "8.5", "1,200.50", "1,200,300" */
  EVIDENCE_COMMA,       /* "8,5", "1.200,50", "1.200.300" */
  EVIDENCE_MAYBE_POINT, /* "1.250" */
  EVIDENCE_MAYBE_COMMA, /* "1,250" */
} MarkEvidence;

MarkEvidence typed_evidence(Text cell);

#endif
