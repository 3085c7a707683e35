/* Aggregates that keep one of their values. A group's word points to its Pick. */
#ifndef PODIUM_FUNCTIONS_PICKS_H
#define PODIUM_FUNCTIONS_PICKS_H

#include "functions/aggregate.h"

typedef struct Pick Pick;
struct Pick {
  Number number, key;
  Cell cell;
  char *storage; /* For its text, which `last` replaces again and again. */
  size_t room;
  uint64_t row, line;
  Pick *rival; /* Another value that is worth keeping, or NULL. */
};

/* Makes `*pick`, which may be NULL, a copy of the value. Its rival stays. */
bool pick_keep(Arena *arena, Pick **pick, const Pick *value);

/* Decides whether the value takes the place of `*held`, which is not NULL. */
typedef bool PickRule(Aggregate *aggregate, Pick **held, const Pick *value);

/* The operations of such an aggregate, by its rule. */
bool picks_update(Aggregate *aggregate, StateSlots slots, const AggregateInput *input, PickRule *rule,
                  bool takes_blanks);
bool picks_merge(Aggregate *aggregate, StateSlots slots, const Merge *merge, PickRule *rule);
bool picks_finish(Aggregate *aggregate, StateSlots slots, Call *call);
bool picks_save(const Aggregate *aggregate, StateSlots slots, Arena *scratch, ValueSink *take, void *context);

#endif
