/* Finding an entry by the name that someone typed. It is matched as keys are, with a space between the parts
 * of a name that has several. */
#ifndef PODIUM_TALLY_KEYS_ENTRY_QUERY_H
#define PODIUM_TALLY_KEYS_ENTRY_QUERY_H

#include "rules/plan/plan.h"

typedef struct {
  Text key;   /* As it is matched. */
  Text loose; /* By case_fold_key, even under `names exact`. */
} EntryQuery;

bool entry_query_init(EntryQuery *sought, Arena *arena, const Rules *rules, Text name);

/* Lists, in rising order, which of `count` names are one of those sought. `keys` has the cells of each of the
 * plan's keys. */
bool entry_query_find(const EntryQuery *sought, size_t query_count, const Plan *plan, Cell *const *keys,
                      size_t count, uint32_t *found, size_t *found_count);

/* The same for names that are only displayed, in which letter case never counts. */
bool entry_query_find_among(const EntryQuery *sought, Cell *names, size_t count, uint32_t *found,
                            size_t *found_count);

#endif
