/* The arguments of some aggregates over rows, and what a trial changes in their values. */
#ifndef PODIUM_AUDIT_TRIALS_TERMS_H
#define PODIUM_AUDIT_TRIALS_TERMS_H

#include "audit/auditor.h"

typedef struct {
  uint32_t aggregate; /* The caller's number for it. */
  const Node *feed;
} RowTerm;

/* Start it zeroed, add the aggregates, and then index it. */
typedef struct {
  RowTerm *items;
  size_t count;
  Lists of_node; /* For each node, the terms whose value it is. */
} Terms;

/* Whether each input of the node is a feed that needs only its own row, and has no key. */
bool terms_suit(const Node *aggregate);

/* Marks, in `is_indirect`, the nodes that a term's value or its condition is made from. */
bool terms_add(Arena *arena, Terms *terms, const Node *aggregate, uint32_t number, bool *is_indirect);
bool terms_index(Arena *arena, Terms *terms, const Plan *plan);

/* Whether the aggregate takes a value from this row. */
bool term_has_value(const Auditor *auditor, RowTerm term, uint32_t row);

typedef struct {
  uint32_t aggregate, entry;
  bool had_value;
  Number before; /* Blank for text, too. */
  Number after;  /* Blank where the value goes. */
} TermChange;

/* Of the trial's dropped rows and its edits. NULL when memory has run out. */
const TermChange *terms_list_changes(Arena *arena, const Terms *terms, const Auditor *auditor,
                                     const Trial *trial, size_t *count);

#endif
