/* Tracing which problems a value depends on, once it is put to use. Blank cells among them are noted for the
 * warning. The rest are errors: at once where the value is surely needed, and otherwise carried along with it
 * as Faults until that is known. Each call works out the node first. */
#ifndef PODIUM_TALLY_FAULTS_FAULTS_H
#define PODIUM_TALLY_FAULTS_FAULTS_H

#include "tally/evaluate/frame.h"

typedef struct Fault Fault;
struct Fault {
  Fault *next;
  Diagnostic error;
  Problem problem;
};

/* The first few, in line order, of one unit's. */
struct Faults {
  Fault *first;
  size_t unlisted;
  bool is_reported;
};

/* These copy what they add to `arena`, which shows a failure. `*faults` starts as NULL. */
void faults_add(Arena *arena, Faults **faults, Fault fault);
void faults_add_all(Arena *arena, Faults **faults, const Faults *more);

/* Makes it an error. One that has been raised before is not raised again. */
void fault_raise(WarningLog *log, const Fault *fault);

/* Makes them errors. Accepts NULL. */
void faults_raise(WarningLog *log, Faults *faults);

/* Reports what is wrong in the node's value, for the units marked in `needed`, or for all if that is NULL. */
bool faults_report(Frame *frame, const Node *node, const uint8_t *needed);

/* Gives them for each unit instead; `*faults` is NULL where there are none at all. */
bool faults_gather(Frame *frame, const Node *node, Faults ***faults);

/* For a value that other entries' values depend on. Its faults are errors, unless they are failed arithmetic
 * in an entry that turns out to be excluded. */
bool faults_report_across(Frame *frame, const Node *node);

/* Likewise for one fault of one unit. */
void fault_raise_across(Frame *frame, const Scope *scope, size_t unit, const Fault *fault);

/* Gives each unit of `result` the faults of the unit of a coarser node that `map` puts it in. */
bool faults_hand_down(Frame *frame, const Node *coarse, const uint32_t *map, size_t count, Result *result);

/* The vector, with a blank wherever there are faults. */
bool faults_blank_out(Arena *arena, Faults *const *faults, Vector *vector);

#endif
