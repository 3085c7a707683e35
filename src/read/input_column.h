/* How one input spells the numbers of one column. */
#ifndef PODIUM_READ_INPUT_COLUMN_H
#define PODIUM_READ_INPUT_COLUMN_H

#include "number/read/typed.h"

typedef struct {
  uint32_t position; /* In the input, from 0. */
  DecimalMark mark;
  bool mark_is_guessed; /* Every number was like "1.250": reading the column as numbers draws a warning. */
  bool has_numbers;     /* Some cell near the top is one. */
  bool
      has_long_forms; /* Some cell near the top has a number that `part` would misread, as in 1:02 or 1.2k. */
  bool has_text;      /* Some cell near the top is no number. */
  bool has_bare;      /* It has bare numbers, which may be minutes, so "45 min" cannot be set beside them. */
  Text out_of;        /* Where every number is like "9 / 10", their denominator. */
} InputColumn;

#endif
