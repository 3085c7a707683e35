/* Where an entry stands on each of its values, among the placed entries of its contest. */
#ifndef PODIUM_FEEDBACK_FIELD_H
#define PODIUM_FEEDBACK_FIELD_H

#include "explain/veil.h"
#include "write/grid.h"

/* A column of the public page, or a column of marks in the sheet. */
typedef struct {
  Text label;
  const GridColumn *column; /* NULL for marks. */
  PrintFormat format;
  Number *values;   /* For each entry. Of marks, it is their mean. */
  Number *sorted;   /* At each contest's first position, those of its placed entries, rising. */
  uint32_t *counts; /* For each contest, how many those are. */
} Yardstick;

typedef struct {
  Yardstick *items; /* The public page's come first. */
  size_t count;
  bool has_means; /* Some entry has several marks in a column. */
} Yardsticks;

bool field_measure(Yardsticks *field, Arena *arena, const Grid *grid, const Veil *veil);

typedef struct {
  Number median; /* Blank where the entries are so few that it would give another's value away. */
  size_t below, above, count; /* The count has the entry itself in it, if it has a place. */
} FieldStanding;

/* The entry has a value. */
FieldStanding field_standing(const Yardstick *yardstick, Arena *arena, const Standings *standings,
                             uint32_t entry);

#endif
