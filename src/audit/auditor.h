/* An audit in the making. Each contest is looked over by one finder after another, and each thing that a
 * finder suspects comes with a trial: the contest as it would be with that put right. The trials are then all
 * run, by the engine that made the standings, and their outcomes say which findings could change a prize. */
#ifndef PODIUM_AUDIT_AUDITOR_H
#define PODIUM_AUDIT_AUDITOR_H

#include "audit/audit.h"
#include "audit/measures.h"

/* Numbers from 0 up, sorted into lists. Each list rises. */
typedef struct {
  uint32_t *starts, *items;
} Lists;

/* Number i goes to list `owners[i]`, unless that is NO_INDEX. NULL stands for list 0. */
bool lists_make(Arena *arena, const uint32_t *owners, size_t count, size_t list_count, Lists *lists);

static inline size_t lists_size(Lists lists, size_t list) {
  return lists.starts[list + 1] - lists.starts[list];
}
static inline const uint32_t *lists_items(Lists lists, size_t list) {
  return lists.items + lists.starts[list];
}

/* The commonest of these counts, 0 apart; the least, where several are as common. */
typedef struct {
  size_t count;
  bool prevails; /* Two in three have it. */
} Usual;

Usual usual_count(Arena *arena, const uint32_t *counts, size_t size);

/* For qsort. */
int indexes_compare(const void *a, const void *b);

/* Another value for one node in one row. Row NO_INDEX is the one that the trial adds. */
typedef struct {
  const Node *node;
  uint32_t row;
  Number value;
} Edit;

/* Rows are those of the tally's frame. A zeroed Trial changes nothing. */
typedef struct {
  uint32_t contest;
  const Plan *plan; /* A variant, or NULL for the rules themselves. */
  const uint32_t *dropped;
  size_t dropped_count;
  const Edit *edits; /* Those of one node stand together. */
  size_t edit_count;
  const uint32_t *blanked; /* A PlanColumn that is emptied, or NULL. */
  const uint32_t *added;   /* NULL, or two rows: a copy of the first is added, with the second's judge. */
  const uint32_t *merged;  /* NULL, or two entries: the first takes the second's rows. */
  bool spares;             /* It excludes no entry that the standings do not. */
  TrialOutcome outcome;
} Trial;

/* A finding that waits for its trials. Of two, the first that changes a place is reported. */
typedef struct {
  Finding finding;
  Trial *trials[2];
  Text suppositions[2]; /* What each trial supposes: "Without Ivo". */
  const char *either;   /* What is said for two trials that change nothing. */
  bool needs_change;    /* It is no finding unless the trial changes a place. */
  TrialOutcome *report; /* Where the outcome is wanted too, or NULL. */
} PendingFinding;

typedef struct {
  Audit *audit;
  const Standings *standings;
  const Plan *plan;
  const Frame *frame; /* The tally's. Others may be reading it, so nothing more is worked out in it. */
  Arena arena;        /* Lasts until the trials have been run. */
  Arena scratch;      /* Lasts for one finder. */
  Buffer draft;       /* The next message. */

  Measures measures;
  const Plan *bare, *by_mean, *with_stand_ins; /* The last two are NULL where they do not apply. */
  const Node **stand_ins;
  Lists entry_rows, contest_rows;
  uint32_t *judge_of_row; /* NULL without `judge`; NO_INDEX where it is blank. */
  uint32_t **judge_rows;  /* For each contest, the first row of each judge. */

  PendingFinding *pending_findings;
  size_t pending_count;
  Trial **trials;
  size_t trial_count;
} Auditor;

static inline uint32_t auditor_entry(const Auditor *auditor, size_t row) {
  return auditor->frame->entry_of_row ? auditor->frame->entry_of_row[row] : (uint32_t)row;
}

/* An entry's number within its contest, from 0 for the winner. */
static inline uint32_t auditor_seat(const Auditor *auditor, const ContestAudit *contest, uint32_t entry) {
  return auditor->audit->positions[entry] - (uint32_t)contest->span.start;
}

static inline uint32_t auditor_contest_number(const Auditor *auditor, const ContestAudit *contest) {
  return (uint32_t)(contest - auditor->audit->contests);
}

/* Adds a suspicion, with the draft as its message and copies of the finding's lists. The result lasts until
 * the next call. NULL when memory has run out. */
PendingFinding *auditor_suspect(Auditor *auditor, const ContestAudit *contest, Finding finding);

/* Gives it a trial, with the draft as what that supposes. The trial's lists are copied. Accepts NULL. */
bool auditor_try(Auditor *auditor, PendingFinding *pending, Trial trial);

/* A copy of the draft, which is emptied. */
Text auditor_take_draft(Auditor *auditor);

/* ---- marks.c ---- */

bool auditor_find_judges(Auditor *auditor);
bool auditor_gather_marks(Auditor *auditor, ContestAudit *contest);

/* What the row's marks in this scope are for. */
uint32_t auditor_item(const Auditor *auditor, const Scope *items, uint32_t row);

/* The first mark after `at` that is of another item. */
size_t marking_item_end(const Marking *marking, size_t at);

/* ---- trials.c ---- */

bool auditor_run_trials(Auditor *auditor);

/* ---- leaders.c ---- */

/* The position after the last that has one of the first three places. */
size_t leaders_end(const Ranking *ranking, ContestSpan span);

/* Twice the place of each of them. */
uint32_t *leaders_number(Arena *arena, const Ranking *ranking, ContestSpan span);

/* Lists the first three places. `entries` renumbers the ranking's, unless it is NULL. */
bool outcome_fill(Arena *arena, const Ranking *ranking, ContestSpan span, const uint32_t *entries,
                  TrialOutcome *outcome);

/* ---- The finders, each in a file of its own ---- */

typedef bool Finder(Auditor *auditor, ContestAudit *contest);

Finder find_repeats, find_similar_entries, find_similar_judges, find_missing_marks, find_outliers,
    find_unequal_marks, find_ties, find_margins, find_decisive_judges, find_unnamed_judges, find_calibration,
    find_separate_panels;

bool find_similar_contests(Auditor *auditor);

/* judges.c: for each seat and then each judge, the first of those to which marks link it, however
 * indirectly. That is the best seat of its panel, unless it is a judge with no marks. */
const uint32_t *auditor_link_panels(Auditor *auditor, const ContestAudit *contest);

/* ---- basis.c ---- */

bool auditor_list_omissions(Auditor *auditor);
bool auditor_list_fingerprints(Auditor *auditor);

#endif
