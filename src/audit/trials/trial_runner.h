/* Where trials are run, one after another. */
#ifndef PODIUM_AUDIT_TRIALS_TRIAL_RUNNER_H
#define PODIUM_AUDIT_TRIALS_TRIAL_RUNNER_H

#include "audit/trials/shortcut.h"

/* One thread's. Between trials, its two maps hold NO_INDEX throughout. */
typedef struct {
  const Auditor *auditor;
  bool entries_interact;
  Arena kept; /* For the outcomes. */
  Arena arena;
  LookupTable *tables;           /* With their own record of the cells that have been reported. */
  uint32_t *entry_map, *row_map; /* From the tally's numbers to the trial's. */
  uint32_t *entries, *rows;      /* The other way. */
  size_t entry_count, row_count;
  /* These are made for the first shortcut, in `own`. */
  Arena own;
  TallyContext shortcut_context;
  WarningLog shortcut_log;
  Frame shortcut_frame;
} TrialRunner;

/* Its arrays come from `arena`. */
bool trial_runner_init(TrialRunner *runner, Arena *arena, const Auditor *auditor, bool entries_interact);

/* Frees all but `kept`. */
void trial_runner_free(TrialRunner *runner);

/* Sets the trial's outcome. False only when memory has run out. */
bool trial_runner_run(TrialRunner *runner, Trial *trial);

/* The same, for a trial that the shortcut accepts. It may leave the trial as not tried. */
bool trial_runner_take_shortcut(TrialRunner *runner, const Shortcut *shortcut, Trial *trial);

/* The best seat of the entries that the trial touches. */
size_t trial_runner_best_seat(TrialRunner *runner, const Trial *trial);

/* The entries that it would rank, and their rows. */
typedef struct {
  uint64_t entries, rows;
} TrialSize;

TrialSize trial_runner_measure(TrialRunner *runner, const Trial *trial);

#endif
