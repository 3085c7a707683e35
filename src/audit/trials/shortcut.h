/* Running a trial without going through the rows again.
 *
 * Most rules see the rows only through sums, counts, medians and the like, or counts of ballots. A trial then
 * starts from those as the standings have them, and allows for what it changes. The engine works out all that
 * follows, in a frame that has entries and no rows. So a trial costs as much as the rows that it changes,
 * however large the sheet. */
#ifndef PODIUM_AUDIT_TRIALS_SHORTCUT_H
#define PODIUM_AUDIT_TRIALS_SHORTCUT_H

#include "audit/auditor.h"

typedef struct Shortcut Shortcut;

/* It lives in the auditor's arena. NULL where the rules allow none, and when memory has run out. */
const Shortcut *shortcut_find(Auditor *auditor);

/* The bare plan, which may lack the last criteria. */
const Plan *shortcut_plan(const Shortcut *shortcut);

/* Trials with readouts, which go the long way before any takes the shortcut. */
Trial *const *shortcut_batches(const Shortcut *shortcut, size_t *count);

bool shortcut_accepts(const Shortcut *shortcut, const Trial *trial);

/* The entries that a trial ranks. */
typedef struct {
  const uint32_t *entries;
  size_t count;
  const uint32_t *map; /* From the tally's numbers to the trial's. */
} Picked;

typedef enum {
  SHORTCUT_TAKEN,
  SHORTCUT_CLOSED, /* This trial must go the long way after all. */
  SHORTCUT_FAILED, /* The frame's log or its arena says why. */
} ShortcutEnd;

/* Gives a frame of the shortcut's plan its entries and their totals. It may have served another trial. */
ShortcutEnd shortcut_fill(const Shortcut *shortcut, const Trial *trial, Picked picked, Frame *frame);

#endif
