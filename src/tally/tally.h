/* A tally: sheets in, scores out. The plan is made when the first sheet's header is known. */
#ifndef PODIUM_TALLY_TALLY_H
#define PODIUM_TALLY_TALLY_H

#include "read/series.h"
#include "read/table/batcher.h"
#include "rules/plan/sharing.h"
#include "tally/gather/evidence.h"
#include "tally/gather/gatherer.h"
#include "tally/gather/side_notes.h"
#include "tally/intake/summary_rows.h"

typedef struct Tally Tally;

/* Gives a lookup's bytes and what messages call them, which must last until the tally's call returns. */
typedef bool TableOpener(Tally *tally, const Lookup *lookup, Source *source, const char **name);

/* Adds to the error for rules with no criterion. It may read the sheet. */
typedef bool Advisor(Tally *tally, Sheet *sheet, Diagnostic *failure);

/* What a tally has of the sheet. See partial/partial.h. */
typedef enum {
  ROLE_WHOLE,
  ROLE_PART,      /* Some parts, and it will be saved. */
  ROLE_SHARD,     /* One shard of the rows, which it will work through. */
  ROLE_OF_SCORES, /* What all the shards hand on. */
} TallyRole;

typedef struct {
  SheetOptions sheet;
  size_t threads;
  TallyRole role;
  size_t part, shard, shard_count;
  bool is_frame; /* The rows are one data frame's, in whatever format and however many parts. */

  bool takes_fingerprints;
  bool keeps_rows; /* Whatever the plan needs; with their cells as they were, and the inputs' fingerprints. */
  bool audits;     /* A tie that the rules refuse is only a warning. */
  bool gives_details;  /* The results page is the organiser's, and not the public's. */
  bool gives_feedback; /* The plan also reads the comments, and who sent each row. */
  Pruner *prune;       /* NULL keeps the entries that `top` will not print. */
  TableOpener *open_table;
  void *table_context;
  Advisor *advise; /* May be NULL. */
  podium_progress_fn *progress;
  void *progress_context;
} TallyOptions;

typedef struct {
  WarningLog log;
  Arena scratch;
} Worker;

/* Start it zeroed, with `rules` and `options` set. It must not move. */
struct Tally {
  const Rules *rules;
  TallyOptions options;
  Arena arena;
  Diagnostics diagnostics;
  Plan plan;
  Sharing sharing;
  TallyContext context;
  Worker *workers;
  Gatherer *gatherer;
  Evidence named, all; /* For explaining the entries that were asked for, and for explaining every one. */
  SummaryRows summary_rows;
  SideNotes side_notes; /* Only for an audit. */
  /* While the sheet may yet be small, its rows as they were before `where`. Some doubts need a second look.
   */
  RowShares small_sheet;
  _Atomic uint64_t small_sheet_bytes;
  uint64_t rows_read;
  Batcher *batcher; /* For rows that are added one by one. */
  Record added;     /* The number of the last such row, and how many cells their header had. */

  /* Set by tally_finish. */
  Frame frame; /* Has no plan where each row was an entry and none was kept. */
  Scores scores;
};

bool tally_read(Tally *tally, Source source, const char *name);

/* Opens the first sheet that tally_read would, for a look at it. Where several fit, it takes the first. */
bool tally_open_sheet(Tally *tally, Series *series, Sheet **sheet);

/* Makes the plan for that sheet, and reads the lookups but no row. */
bool tally_make_plan(Tally *tally, Series *series);

/* Makes a new tally keep what the other does. */
bool tally_keep_as(Tally *tally, const Tally *other);

/* Whether it has begun, and keeps its rows for another tally to work through. */
static inline bool tally_sends_rows(const Tally *tally) {
  return tally->gatherer && tally->options.role == ROLE_PART &&
         (tally->options.shard_count > 0 || !tally->sharing.merges);
}

/* The first row, and the first after each tally_read, is a header. */
bool tally_add_row(Tally *tally, const Cell *cells, size_t count);

/* Afterwards, all that has been noted is in the first worker's notes. */
bool tally_finish(Tally *tally);

/* Whether the finished tally has all its rows in `small_sheet`. */
bool tally_is_small(const Tally *tally);

static inline WarningLog *tally_log(Tally *tally) { return &tally->workers[0].log; }

/* Brings the workers' errors and warnings together in `tally->diagnostics`. */
void tally_collect_diagnostics(Tally *tally);

void tally_free(Tally *tally);

#endif
