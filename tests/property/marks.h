/* Small whole marks, which are often level and sometimes blank. */
#ifndef PODIUM_TESTS_MARKS_H
#define PODIUM_TESTS_MARKS_H

#include "base/buffer.h"
#include "chance.h"

enum { BLANK = -1 };

/* Draws a mark below the limit, or once in `blank_odds` a blank, and adds it to the sheet after a comma. */
static inline int draw_mark(Chance *chance, Buffer *sheet, size_t limit, size_t blank_odds) {
  int mark = blank_odds > 0 && one_in(chance, blank_odds) ? BLANK : (int)below(chance, limit);
  buffer_add_byte(sheet, ',');
  if (mark != BLANK) buffer_format(sheet, "%d", mark);
  return mark;
}

/* Negative where the first is better. A blank loses in either direction. */
static inline int compare_marks(int a, int b, bool lowest) {
  if (a == BLANK || b == BLANK) return (a == BLANK) - (b == BLANK);
  return lowest ? a - b : b - a;
}

#endif
