/* Working some entries of one contest out again, in a frame of their own. Explanations do that to see the
 * values on the way, and audits to try a change. The frame that ranked them, `whole`, is only read. */
#ifndef PODIUM_TALLY_EVALUATE_SUBSET_H
#define PODIUM_TALLY_EVALUATE_SUBSET_H

#include "tally/evaluate/frame.h"

/* Where a frame's units stand in the whole. */
typedef struct {
  const Frame *whole;      /* It has no plan where each row was an entry and none was kept. */
  const uint32_t *entries; /* For each of the frame's. */
  const uint32_t *rows;    /* Likewise, where the whole kept its rows. */
} Subset;

/* Gives a frame that has its rows these of the entries, which are all of one contest. */
bool frame_pick_entries(Frame *frame, const Entries *all, uint32_t contest, const uint32_t *picked,
                        size_t count, uint32_t *entry_of_row);

/* The unit of the whole that each of the frame's is. NULL after a failure. The scope is no pool. */
const uint32_t *subset_units(const Subset *subset, Frame *frame, const Scope *scope);

typedef bool NodeTest(const Node *node);

/* Gives the frame the whole's values of the nodes that pass the test, and does not work those out again. */
bool subset_keep_values(const Subset *subset, Frame *frame, NodeTest *test);

/* Works out the node, and gives its values for the caller to change. NULL after a failure. No node that needs
 * it may have been worked out yet. */
Number *frame_begin_override(Frame *frame, const Node *node);

/* Puts those in its place. */
bool frame_end_override(Frame *frame, const Node *node, const Number *values);

#endif
