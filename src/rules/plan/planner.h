/* Making a plan. bind.c ties names to columns, graph.c makes nodes and scopes, the files of lower/ turn
 * expressions into nodes, plan.c and plan_outputs.c do the statements, and schedule.c decides what must be
 * kept. */
#ifndef PODIUM_RULES_PLAN_PLANNER_H
#define PODIUM_RULES_PLAN_PLANNER_H

#include "base/hash_table.h"
#include "rules/plan/plan.h"

/* What a definition or a lookup became. It is kept for each way in which that is used. */
typedef struct {
  const Node *node;
  size_t range_width;
} Lowered;

typedef struct {
  Plan *plan;
  const Rules *rules;
  const SheetHeader *headers;
  Diagnostics *diagnostics;
  size_t **positions; /* For each sheet, the position of each wanted name. */
  uint32_t **columns; /* For each sheet and position, its PlanColumn or NO_INDEX. */
  HashTable nodes;    /* Numbers each different node. */
  HashTable lowered;  /* Its payload is a Lowered. */
  Buffer key;
  size_t work; /* Nodes asked for, which ranges multiply. */
  size_t aggregates, range_aggregates;
  size_t prizes_given; /* How many come before what is being planned. */
  /* While `show` and `prize` are planned, the nodes before this number are those that the standings depend
   * on. Otherwise 0. */
  size_t first_shown_node;
  bool has_planned_exclusions, is_planning_exclusions;
  bool is_planning_tie_breaks; /* Those of a run-off. */
  const Node *exclusion;       /* The node of the plan's `exclusion`, if any. */
} Planner;

/* Which column of its ranges an expression stands for. The first range that is met sets `width`. */
typedef struct {
  size_t index, width;
} RangeUse;

typedef struct {
  const Scope *scope; /* Where the value is needed. */
  const Scope *owner; /* What an aggregate written here gives a value for. */
  RangeUse *range;
  bool flipped; /* Take the other side of each `vs`. */
  bool beside_vs;
  bool is_quiet;
  bool wants_numbers; /* Under number(), whatever the reading. */
} LowerContext;

/* ---- bind.c ---- */

bool bind_names(Planner *planner);

/* The plan's column at this position, which is added if it is new. NO_INDEX when memory has run out. */
uint32_t bind_column(Planner *planner, size_t sheet, size_t position);

/* The positions that a name or a range covers. */
bool bind_span(Planner *planner, const Expr *expr, size_t *first, size_t *last);

/* Gives each used column its treatments, and says whether it allows blanks. */
bool bind_treatments(Planner *planner);

/* Fails if `treat` leaves no cell in the column equal to this literal. */
bool bind_check_untreated(Planner *planner, uint32_t column, const Expr *literal);

/* ---- graph.c. These pass a NULL input on as failure, unless they say otherwise. ---- */

/* Counts work, and fails once the rules have asked for more than any contest needs. */
bool graph_spend(Planner *planner, size_t work, Span span);

/* The node like `model`, which is made if there is none yet. Inputs may be NULL. */
const Node *graph_intern(Planner *planner, Node model, const Node *const *inputs, size_t count);

/* A node in the scope of its first input. */
const Node *graph_apply(Planner *planner, NodeKind kind, int variant, Span span, const Node *const *inputs,
                        size_t count);

const Node *graph_number(Planner *planner, const Scope *scope, Number number, Span span);
const Node *graph_text(Planner *planner, const Scope *scope, Text text, Span span);
const Node *graph_feed(Planner *planner, const Node *value);

/* A call in the scope of its first input. */
const Node *graph_call(Planner *planner, const Function *function, Span span, const Node *const *inputs,
                       size_t count);

/* Aggregates of feeds or lists. */
const Node *graph_aggregate(Planner *planner, const Function *function, const Scope *scope, Span span,
                            Nodes inputs);
const Node *graph_count(Planner *planner, const Scope *scope, Span span, Nodes inputs);

/* The node's value where it is needed: repeated for a finer scope, or the one value that rows must share. */
const Node *graph_move(Planner *planner, const Node *node, const Scope *scope, Span use);

/* Whether each unit of `fine` surely lies within one of `coarse`. */
bool scope_is_within(const Scope *fine, const Scope *coarse);

/* Says that a value for each group stands where a coarser one is needed. Returns false. */
bool graph_fail_on_scope(Planner *planner, Span use);

const Scope *graph_scope(Planner *planner, Scope model);
bool graph_push(Planner *planner, Nodes *nodes, const Node *node);

/* ---- lower.c ---- */

const Node *lower(Planner *planner, const Expr *expr, LowerContext context, Reading reading);
const Node *lower_column(Planner *planner, size_t sheet, size_t position, Span span, LowerContext context,
                         Reading reading);
const Node *lower_match(Planner *planner, size_t lookup, LowerContext context);

/* Adds a node for each column that the expression's ranges stand for, or just one. */
bool lower_each(Planner *planner, const Expr *expr, LowerContext context, Reading reading, Nodes *nodes);
bool lower_keys(Planner *planner, Exprs keys, LowerContext context, Nodes *nodes);

/* Each entry's cell of one of its keys. */
const Node *lower_key_cells(Planner *planner, uint32_t key, Span span);

/* The number of the contest or entry key that this is, or NO_INDEX. */
uint32_t lower_key_number(const Planner *planner, const Expr *name);

/* Whether all that the expression names are columns of lookups whose keys are the entry's. */
bool lower_is_looked_up_by_entry(const Planner *planner, const Expr *expr);

/* Likewise, or it is a constant. */
bool lower_is_the_entrys(const Planner *planner, const Expr *expr);

const Scope *lower_over(Planner *planner, Over over);

static inline LowerContext context_of(const Planner *planner, const Scope *scope) {
  return (LowerContext){.scope = scope, .owner = plan_entries(planner->plan)};
}
static inline LowerContext row_context(const Planner *planner) {
  return context_of(planner, plan_rows(planner->plan));
}
static inline LowerContext entry_context(const Planner *planner) {
  return context_of(planner, plan_entries(planner->plan));
}

/* ---- lower_comparison.c ---- */

/* A chain of comparisons, or an `in`. */
const Node *lower_comparisons(Planner *planner, const Expr *expr, LowerContext context);
const Node *lower_negation(Planner *planner, const Node *condition, Span span);

/* ---- lower_call.c, and lower_aggregate.c for the last three ---- */

const Node *lower_call(Planner *planner, const Expr *call, LowerContext context, Reading reading);

/* How the argument for this parameter is read, where the call's result is read as `reading`. */
Reading lower_reading(const Expr *call, const Parameter *parameter, Reading reading);

const Node *lower_feed(Planner *planner, const Expr *call, const Argument *from, LowerContext context,
                       Reading reading);
const Node *lower_aggregate(Planner *planner, const Expr *call, LowerContext context, Reading reading);
const Node *lower_overall(Planner *planner, const Expr *call, LowerContext context, Reading reading);

/* A criterion's value, or its list if it is a countback. */
const Node *lower_criterion(Planner *planner, const Expr *expr, Direction direction, LowerContext context);

/* Adds its NODE_CRITERION. */
bool lower_later_criterion(Planner *planner, const Expr *expr, Direction direction, LowerContext context,
                           Nodes *inputs);

/* ---- lower_ballots.c ---- */

const Node *lower_ballots(Planner *planner, const Expr *call, LowerContext context);
const Node *lower_rating(Planner *planner, const Expr *call, LowerContext context);

/* ---- plan.c, plan_outputs.c, safeguards.c, schedule.c and storage.c ---- */

/* The condition that a criterion's value is not blank, or that its list is not empty. */
const Node *plan_has_value(Planner *planner, const Node *value);

/* The condition that an entry has a place in the standings. The criteria and exclusions must be planned. */
const Node *plan_has_place(Planner *planner);

/* Sets `exclusion`. It may be called more than once. */
bool plan_exclusions(Planner *planner);

/* The criteria, exclusions, prizes and all that is printed. */
bool plan_outputs(Planner *planner);
bool plan_feedback(Planner *planner);

/* Fails where the standings would depend on themselves. All the statements must be planned. */
bool plan_check_stages(Planner *planner);

bool plan_add_output(Planner *planner, const Node *node, uint32_t *number);

/* Adds the values from which the tally can tell that the rules may not mean what they say. */
bool plan_safeguards(Planner *planner);

/* Accepts NULL. */
static inline void node_mark(bool *marks, const Node *node) {
  if (node) marks[node->id] = true;
}

static inline bool nodes_push(Arena *arena, Nodes *nodes, const Node *node) {
  const Node **slot = arena_push(arena, &nodes->items, &nodes->count, sizeof(Node *));
  if (slot) *slot = node;
  return slot;
}

bool plan_schedule(Plan *plan);

/* The last step of plan_schedule. */
bool plan_storage(Plan *plan);

#endif
