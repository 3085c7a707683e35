/* Which values of a plan are the marks, and the plans by which an audit ranks again. */
#ifndef PODIUM_AUDIT_MEASURES_H
#define PODIUM_AUDIT_MEASURES_H

#include "rules/plan/plan.h"

/* A mark for each row. */
typedef struct {
  const Node *value;
  const Node *feed; /* By which the aggregate takes it; NULL for what calibrate or zscore takes. */
  uint32_t judge;   /* Where the judges are columns; otherwise NO_INDEX. */
} MarkSource;

/* An expression that the first criterion aggregates. */
typedef struct {
  Span span;
  MarkSource *sources; /* Several for a range of columns. */
  size_t source_count;
  const Scope *items;     /* What a panel marks: each entry, or each of its groups or rows. */
  const Node *correction; /* The call of calibrate or zscore that takes it, if any. */
  bool is_summed;         /* Each further mark adds to it. */
} Measure;

typedef struct {
  Measure *items;
  size_t count;
  /* With a `judge` statement, what else is aggregated, by a later criterion or by a prize's. */
  Measure *others;
  size_t other_count;
  uint32_t *judge_columns; /* The PlanColumn of each judge, where the judges are columns. */
  size_t judge_column_count;
  /* For each node: an aggregate in a criterion, or in a prize's, is made from it. Where the first criterion
   * has no aggregate, its columns count too. */
  const bool *is_marked;
} Measures;

bool measures_find(Arena *arena, const Plan *plan, Measures *measures);

/* ---- variants.c. A variant shares the plan's nodes, and adds its own. NULL when memory has run out.
 * ---- */

/* The rules without what cannot move a place or a prize: `check`, `show` and `top`. */
const Plan *variant_bare(Arena *arena, const Plan *plan);

static inline void nodes_mark(Nodes nodes, bool *marks) {
  for (size_t i = 0; i < nodes.count; i++)
    if (nodes.items[i]) marks[nodes.items[i]->id] = true;
}

/* Whether the bare plan works out this output, early or for a prize. */
bool variant_uses_output(const Plan *plan, size_t output);

/* Marks the nodes that those outputs need. */
bool *variant_needs(Arena *arena, const Plan *plan);

/* The first criterion with a mean for each of its sums. Also NULL where it is not a total, to which each
 * further mark adds. */
const Plan *variant_by_mean(Arena *arena, const Plan *plan);

/* The first criterion takes its marks from nodes that have no value until a trial gives them one.
 * `*stand_ins` gets, for the id of each source's value, its stand-in. */
const Plan *variant_with_stand_ins(Arena *arena, const Plan *plan, const Measures *measures,
                                   const Node ***stand_ins);

#endif
