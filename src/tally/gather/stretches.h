/* The numbers and lines of kept rows. Mostly both rise by one from row to row, so a few stretches hold them.
 */
#ifndef PODIUM_TALLY_GATHER_STRETCHES_H
#define PODIUM_TALLY_GATHER_STRETCHES_H

#include "tally/gather/rows.h"

/* Zeroed, it is empty and ready. */
typedef struct {
  size_t row_count;
  Array items;
} Stretches;

/* False where the rows would take as little room one by one. */
bool stretches_suit(const Rows *rows);

bool stretches_add(Stretches *stretches, const Rows *rows);

/* Adds some of the rows of another. */
bool stretches_copy(Stretches *stretches, const Stretches *other, size_t from, size_t count);

uint64_t stretches_number_at(const Stretches *stretches, size_t row);

/* Writes out each row's number and line. */
bool stretches_spell_out(const Stretches *stretches, size_t threads, uint64_t *numbers, Line *lines);

/* The same, in the arena, as the `numbers` and `lines` of `rows`. The two may share their memory. */
bool stretches_give(const Stretches *stretches, Arena *arena, size_t threads, Rows *rows);

void stretches_free(Stretches *stretches);

#endif
