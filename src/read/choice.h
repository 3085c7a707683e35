/* Choosing among the named sheets of one file: a workbook's tabs, or the lists of rows in a JSON object. */
#ifndef PODIUM_READ_CHOICE_H
#define PODIUM_READ_CHOICE_H

#include "read/sheet.h"

typedef struct {
  Text name;
  bool is_hidden;
  bool fits; /* It has the rules' columns, and rows. */
  size_t
      merit; /* Where none fits, the first with the most is taken, so that a message can say what it lacks. */
} Candidate;

/* The numbers of the candidates that are to be read, in order. There is one at least. */
typedef struct {
  size_t *items;
  size_t count;
} Choice;

/* Whether the choice will go by `fits` and `merit`, and not by names alone. */
bool choice_needs_contents(const SheetOptions *options);

/* Takes those that the options name, or else the one that fits. The choice is made in `arena`. */
bool choice_make(Choice *choice, Arena *arena, const Candidate *candidates, size_t count,
                 const SheetRequest *request);

#endif
