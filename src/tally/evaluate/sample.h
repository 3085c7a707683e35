/* Nodes are worked out a column at a time, so in a chain of squares every unit would reach a great length
 * before the first passed the limit. A node that may grow huge is therefore tried on a few units first. */
#ifndef PODIUM_TALLY_EVALUATE_SAMPLE_H
#define PODIUM_TALLY_EVALUATE_SAMPLE_H

#include "tally/evaluate/frame.h"

/* Fails where the sample shows that the node's value is past the limit on digits. */
bool sample_try(Frame *frame, const Node *node);

#endif
