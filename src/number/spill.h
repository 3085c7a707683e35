/* One group's sum, least or greatest value, once it has outgrown its word. */
#ifndef PODIUM_NUMBER_SPILL_H
#define PODIUM_NUMBER_SPILL_H

#include "number/bounded/terms.h"
#include "number/decimal.h"
#include "number/totals.h"

/* A sum is that of `decimals`, `rest`, the terms and the parts. A least or a greatest
 * value is `rest` or the one part. */
struct Spill {
  Decimal decimals;
  mpq_t rest;
  TermList *terms;
  Number *parts; /* It holds those that are bounded. */
  size_t part_count, part_capacity;
  bool has_rest;
  bool is_inexact; /* Such values are added with all their digits, so that their order has no say. */
};

void spill_init(Spill *spill);
void spill_free(Spill *spill);

/* The value is not blank. */
bool spill_add(Spill *spill, TotalKind kind, Number value);

/* The other keeps its value, and may now share its terms. */
bool spill_merge(Spill *spill, TotalKind kind, Spill *other);

/* A short sum is worked out, and a long one is bounded. Blank where it is too long, and where the arena
 * fails. */
Number spill_finish(Spill *spill, TotalKind kind, Arena *arena);

/* As totals_terms. */
size_t spill_terms(Spill *spill, TotalKind kind, Arena *arena, Number terms[2]);

#endif
