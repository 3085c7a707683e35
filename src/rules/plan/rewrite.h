/* Plans that are made from another. Such a plan shares the other's nodes, under the same ids, and adds its
 * own after them. It is not scheduled, so it serves only for a frame that has all its rows. Its memory is the
 * arena's, and each call gives NULL or false when that has run out. */
#ifndef PODIUM_RULES_PLAN_REWRITE_H
#define PODIUM_RULES_PLAN_REWRITE_H

#include "rules/plan/plan.h"

/* The plan for the places and the prizes alone. What it only shows is left to a last stage that never comes.
 */
Plan *plan_for_result_alone(Arena *arena, const Plan *plan);

typedef struct {
  Arena *arena;
  const Plan *from;
  Node **nodes;
  size_t node_count;
  const Node *
      *instead; /* For each of the plan's nodes, what takes its place, or NULL. The caller sets these. */
} Rewriting;

bool rewriting_init(Rewriting *rewriting, Arena *arena, const Plan *plan);

/* The new node has its own copy of the inputs. */
Node *rewriting_add(Rewriting *rewriting, Node model);

/* Gives the plan in which the first criterion goes by the new nodes. Its other outputs stay as they were. */
const Plan *rewriting_finish(Rewriting *rewriting);

#endif
