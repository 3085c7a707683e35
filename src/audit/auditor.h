/* An audit in the making. Each contest is looked over by one finder after another, and each thing that a
 * finder suspects comes with a trial: the contest as it would be with that put right. The trials are then all
 * run, by the engine that made the standings, and their outcomes say which faults could change a prize.
 * Further trials, without each judge and after calibration, say which prizes are close. */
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

/* Another value for one node in one row, or for that row's entry. Row NO_INDEX is the one that the trial
 * adds. */
typedef struct {
  const Node *node;
  uint32_t row;
  Number value;
} Edit;

/* A row of the frame takes the cells of one that `once` left out, which is among the frame's OnceRivals. */
typedef struct {
  uint32_t row, rival;
} Swap;

/* Values to be read off a trial: those of some nodes, for the entry of each of some ids. */
typedef struct {
  Nodes nodes;
  const uint32_t *ids;
  size_t id_count;
  const uint32_t *entries; /* For each id. */
  Number *values;          /* For each id, and then each node. One that cannot be had is left as it is. */
} Readout;

/* Rows are those of the tally's frame. A zeroed Trial changes nothing. */
typedef struct {
  uint32_t contest;
  size_t number;    /* Among the auditor's. */
  const Plan *plan; /* A variant, or NULL for the rules themselves. */
  const uint32_t *dropped;
  size_t dropped_count;
  const Edit *edits;
  size_t edit_count;
  const Swap *swaps;
  size_t swap_count;
  const uint32_t *parted; /* Rows of one entry, which become another entry of the same name. */
  size_t parted_count;
  const uint32_t *added;  /* NULL, or two rows: a copy of the first is added, with the second's judge. */
  const uint32_t *merged; /* NULL, or two entries: the first takes the second's rows. */
  bool drops_judge;       /* The dropped rows are all those of one judge. */
  /* It measures closeness. So it excludes no entry that the standings do not, and an amount that follows the
   * marks is no change. */
  bool is_probe;
  const Readout *readout; /* NULL, or what it is for, in place of an outcome. */
  TrialOutcome outcome;
  TrialOutcome *report; /* Where the outcome is wanted too, or NULL. */
} Trial;

/* What matches.c makes of a match whose sides have met before, for repeats.c to go by. */
typedef enum { REMATCH_UNKNOWN, REMATCH_OF_NEXT_CYCLE, REMATCH_IS_COPY } Rematch;

/* A finding that waits for its trials. Of two, the first that changes a prize is reported. */
typedef struct {
  Finding finding;
  Trial *trials[2];
  Text suppositions[2]; /* What each trial supposes: "Without line 7". */
  const char *either;   /* What is said for two trials that change nothing. */
  bool needs_change;    /* It is no finding unless the trial changes a prize. */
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
  const bool *needed;                          /* For each node: a place or a prize may depend on it. */
  bool counts_ballots;
  bool prizes_use_places; /* As with `where place() > 3`. */
  const Node **stand_ins;
  Lists entry_rows, contest_rows;
  bool *is_mistyped;      /* For each row: a cell that goes into its marks is off the scale. */
  bool *has_blank_told;   /* For each row: a missing mark in it has been reported. */
  uint8_t *rematches;     /* For each row, a Rematch. */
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

/* Whether the next row is the other side of this one's match. */
static inline bool auditor_has_twin(const Auditor *auditor, size_t row) {
  const Rows *rows = &auditor->frame->rows;
  return rows->sides && row + 1 < rows->count && rows->numbers[row + 1] == rows->numbers[row];
}

/* The row of the other side of its match, or the row itself if there is none. */
static inline uint32_t auditor_other_side(const Auditor *auditor, uint32_t row) {
  return auditor_has_twin(auditor, row) ? row + 1 : row - (row > 0 && auditor_has_twin(auditor, row - 1));
}

/* Whether the rules have accepted this doubt with `allow`, which settles the like finding too. */
static inline bool auditor_allows(const Auditor *auditor, Doubt doubt) {
  return doubt_is_in(auditor->plan->rules->allowed, doubt);
}

/* An entry's number within its contest, from 0 for the winner. */
static inline uint32_t auditor_seat(const Auditor *auditor, const ContestAudit *contest, uint32_t entry) {
  return auditor->audit->positions[entry] - (uint32_t)contest->span.start;
}

static inline uint32_t auditor_contest_number(const Auditor *auditor, const ContestAudit *contest) {
  return (uint32_t)(contest - auditor->audit->contests);
}

static inline uint32_t auditor_entry_at(const Auditor *auditor, const ContestAudit *contest, size_t seat) {
  return standings_entry(auditor->standings, contest->span.start + seat);
}

/* Adds a suspicion, with the draft as its message and copies of the finding's lists. The result lasts until
 * the next call. NULL when memory has run out. `contest` is NULL for what concerns them all. */
PendingFinding *auditor_suspect(Auditor *auditor, const ContestAudit *contest, Finding finding);

/* A trial of the contest, with copies of its lists. NULL when memory has run out. */
Trial *auditor_keep_trial(Auditor *auditor, uint32_t contest, Trial trial);

/* The same, as one of the auditor's. */
Trial *auditor_add_trial(Auditor *auditor, uint32_t contest, Trial trial);

/* Gives a suspicion a trial, with the draft as what that supposes. Accepts NULL. */
bool auditor_try(Auditor *auditor, PendingFinding *pending, Trial trial);

/* Gives a suspicion about two rows a trial without each, the later first. A match goes with both its sides.
 */
bool auditor_try_without_either(Auditor *auditor, PendingFinding *pending, uint32_t earlier, uint32_t later);

/* A copy of the draft, which is emptied. */
Text auditor_take_draft(Auditor *auditor);

/* ---- marks.c ---- */

bool auditor_find_judges(Auditor *auditor);
bool auditor_gather_marks(Auditor *auditor, ContestAudit *contest);

/* Sets the marking's marks. */
bool auditor_list_marks(const Auditor *auditor, Arena *arena, size_t contest, const Measure *measure,
                        Marking *marking);

Text auditor_label(Auditor *auditor, const Measure *measure);

/* What the row's marks in this scope are for. */
uint32_t auditor_item(const Auditor *auditor, const Scope *items, uint32_t row);

/* How many judges gave a mark. */
size_t contest_count_judges(const ContestAudit *contest);

/* The first mark after `at` that is of another item. */
size_t marking_item_end(const Marking *marking, size_t at);

/* ---- trials.c ---- */

bool auditor_run_trials(Auditor *auditor, uint64_t allowance);

/* ---- leaders.c ---- */

/* The position after the last that has one of the first three places. */
size_t leaders_end(const Ranking *ranking, ContestSpan span);

/* Lists the first three places. `entries` renumbers the ranking's, unless it is NULL. */
bool outcome_fill(Arena *arena, const Ranking *ranking, ContestSpan span, const uint32_t *entries,
                  TrialOutcome *outcome);

/* ---- holdings.c ---- */

/* The contest as it stands, or as a trial has it. */
typedef struct {
  const Ranking *ranking;
  ContestSpan span;
  const Awards *awards;
  const uint32_t *entries; /* Renumbers the ranking's, unless it is NULL. */
} Ranked;

/* NULL when memory has run out. */
Holding *holdings_list(Arena *arena, const Audit *audit, Ranked ranked, size_t *count);

/* Gives the trial's outcome its changes, and its kind. */
bool holdings_compare(Arena *arena, const Audit *audit, const Holding *holdings, size_t count, Trial *trial);

/* The award's fields that lie in a contest. They are numbered in a row. */
void award_fields_in(const Award *award, const Entries *entries, uint32_t contest, uint32_t *from,
                     uint32_t *to);

/* ---- The finders, each in a file of its own ---- */

typedef bool Finder(Auditor *auditor, ContestAudit *contest);

Finder find_repeats, find_matches_twice, find_similar_entries, find_namesakes, find_similar_judges,
    find_unjudged_entries, find_missing_marks, find_marks_off_scale, find_outliers, find_unequal_marks,
    find_ties, find_margins, find_unnamed_judges, find_separate_panels;

/* These look at all the contests together. */
bool find_similar_contests(Auditor *auditor);
bool find_older_rows_kept(Auditor *auditor);
bool find_empty_lines(Auditor *auditor);
bool find_unmatched_lookups(Auditor *auditor);

/* matches.c: whether a column with this heading says when a row's result came about, as Week does. */
bool heading_names_occasion(Text folded);

/* outliers.c: begins the draft, as in "Ivo gave Ash 70 for pitch on line 4". The label may be empty. */
void outlier_say(Auditor *auditor, const ContestAudit *contest, const Mark *mark, Text label,
                 PrintFormat format);

/* outliers.c: ends that sentence, and tries the value that may have been meant. */
bool outlier_suspect(Auditor *auditor, const ContestAudit *contest, const Mark *mark, Number meant,
                     PrintFormat format);

/* probes.c: the trials that measure closeness. */
Finder probe_without_judges, probe_calibration;

/* closeness.c: once those have been run. */
Finder find_closeness;

/* ties.c: whether the tie at this position is a fault in the cut of `top`, or one that the rules refuse. */
bool tie_of_places_is_fault(const Auditor *auditor, const ContestAudit *contest, size_t position);

/* ties.c: whether a tie is a fault in this field of an award. */
bool tie_of_award_is_fault(const Auditor *auditor, const Award *award, uint32_t field);

/* panels.c: for each seat and then each judge, the first of those to which marks link it, however
 * indirectly. That is the best seat of its panel, unless it is a judge with no marks. */
const uint32_t *auditor_link_panels(Auditor *auditor, const ContestAudit *contest);

/* ---- basis.c ---- */

bool auditor_list_omissions(Auditor *auditor);
bool auditor_list_fingerprints(Auditor *auditor);

#endif
