/* A replay works one entry's values out again from its own rows, by the tally's own code, in a frame of its
 * own in which everything on the way can be looked at. What depends on other entries is copied from the frame
 * that ranked them, which is only read. */
#ifndef PODIUM_EXPLAIN_REPLAY_H
#define PODIUM_EXPLAIN_REPLAY_H

#include "explain/explanation.h"
#include "tally/evaluate/subset.h"

/* It must not move. */
typedef struct {
  const Standings *standings;
  const Plan *plan;
  Arena *arena;
  WarningLog log;
  Frame frame; /* Its one entry is number 0. */
  Subset subset;
  const Veil *veil;      /* NULL where nothing is held back. */
  const Node *exclusion; /* The condition that took its place, if one did. */
  Buffer text;           /* The text being put together. */

  /* For each node. */
  bool *is_reached; /* The values that are explained need it, and it has been worked out. */
  bool *is_shown;   /* It gets a column or a step. */
} Replay;

/* Explains the criteria of a round `among tied`, or with none, all the others and any exclusion. */
bool working_make(Working *working, Arena *arena, const Standings *standings, uint32_t entry,
                  const Round *round, size_t most_rows);

/* Explains the veil's criteria, with every row. The tally must have kept those. */
bool working_make_veiled(Working *working, Arena *arena, const Standings *standings, uint32_t entry,
                         const Veil *veil);

/* The rows that hold the entry's, or NULL where they were not kept. */
const Evidence *evidence_for(const Standings *standings, uint32_t entry);

/* The value of a node that has been worked out. */
Shown replay_value(const Replay *replay, const Node *node, size_t unit);

/* The feed that offered a value of a list. */
static inline const Node *replay_feed(const Replay *replay, Origin origin) {
  return replay->plan->nodes[origin.feed];
}

/* Counts a line, and lists it while there are fewer than `most`. */
void lines_add(Lines *lines, Arena *arena, Line line, size_t most);

/* replay_sheets.c: a worksheet for each scope within the entry. */
bool replay_add_sheets(Replay *replay, Working *working, size_t most_rows);

/* Tells of each value of a cut's list, and whether the cut kept it. */
typedef void CutVisitor(void *context, Origin origin, Shown value, bool is_kept);
void replay_visit_cut(const Replay *replay, const Node *cut, CutVisitor *visit, void *context);

/* replay_steps.c: the entry's own values, and what each `let` stands for. `outputs` are those explained. */
bool replay_add_steps(Replay *replay, Working *working, const Output *outputs, size_t output_count);

/* ---- formula.c: nodes as the rules would write them ---- */

bool node_is_condition(const Node *node);

/* Whether its value is an operator's or a function's of other values of its own unit. */
static inline bool node_is_formula(const Node *node) { return node_is(node, TRAIT_FORMULA); }

/* Its name, or else what formula_print gives. */
void formula_print_label(Buffer *out, const Replay *replay, const Node *node);

/* What it stands for, in terms of other names. */
void formula_print(Buffer *out, const Replay *replay, const Node *node);

/* The same for a node of the entry's, with values in place of the names. */
void formula_print_values(Buffer *out, const Replay *replay, const Node *node);

/* The node as it stands inside another's formula, with names or with values. */
void formula_print_use(Buffer *out, const Replay *replay, const Node *node, bool with_values);

/* A value as it stands in a formula or a sentence: text has quotes. */
void formula_print_value(Buffer *out, Shown value);

#endif
