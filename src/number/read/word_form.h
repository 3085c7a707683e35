/* Cells that give a number with more than figures: "4 - Very good", "9 / 10", "4½", "TRUE", "1h 02m". They
 * are only taken apart here, and typed.c reads the figures. */
#ifndef PODIUM_NUMBER_READ_WORD_FORM_H
#define PODIUM_NUMBER_READ_WORD_FORM_H

#include "number/read/typed.h"

typedef enum { WORDS_LABEL, WORDS_OUT_OF, WORDS_FRACTION, WORDS_TRUTH, WORDS_TIME } WordKind;

/* Its value is (figures × unit + extra) / divisor, and then its sign. */
typedef struct {
  WordKind kind;
  Text figures;     /* Digits and marks, with no sign. */
  DecimalMark mark; /* Of the figures, where the form leaves no doubt. */
  int64_t unit, extra, divisor;
  bool negative;
  Text out_of; /* WORDS_OUT_OF: the denominator. */
} WordForm;

/* The cell must be trimmed. False where it has none of the forms. */
bool word_form_parse(Text cell, WordForm *form);

/* Whether it is a time that ends in minutes or a larger unit. */
static inline bool word_form_lacks_seconds(const WordForm *form) {
  return form->kind == WORDS_TIME && form->unit > form->divisor;
}

/* Its number. Of "9 / 10" that is 9, which only the whole column can justify. */
Typed typed_word_form(Arena *arena, const WordForm *form, DecimalMark mark);

#endif
