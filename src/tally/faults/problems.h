/* The words and the cures for a problem that has turned out to matter. Each call gives a diagnostic whose
 * message is the caller's to free, and NULL where memory has run out. */
#ifndef PODIUM_TALLY_FAULTS_PROBLEMS_H
#define PODIUM_TALLY_FAULTS_PROBLEMS_H

#include "tally/evaluate/frame.h"

Diagnostic problem_describe(Frame *frame, const Node *node, size_t unit, Problem problem, Location at);

/* cell_errors.c: says why a NODE_READ cannot read the unit's cell. */
Diagnostic cell_describe_problem(Frame *frame, const Node *read, size_t unit, Location at);

/* cell_errors.c: the first number in the text, as a statement must write it; empty if there is none. */
Text first_number_in(Arena *arena, Text text, DecimalMark mark);

/* Likewise, as a doubt with its cures. */
Diagnostic problem_with_cures(Doubt doubt, Location at, Facts facts, Buffer *message);

#endif
