/* What the checks have to go by, and the words that their messages share.
 *
 * Every check can see the standings and the notes that were taken as the rows went by. Those of a small sheet
 * can also see its rows again, and ask which values were needed. That second look is worked out when a check
 * first asks for it, so a check asks only once it has cause. */
#ifndef PODIUM_DOUBTS_INQUIRY_H
#define PODIUM_DOUBTS_INQUIRY_H

#include "base/text/display.h"
#include "rank/standings.h"

/* Rows, with their values and which of those were needed. */
typedef struct {
  Frame frame;
  uint8_t **needed; /* For each node, a flag for each unit; NULL where none is needed. */
  bool skips_tests; /* A value that is only compared does not count as needed. */
} Look;

typedef struct {
  Tally *tally;
  const Standings *standings;
  const Plan *plan;
  const TallyContext *context;
  const Entries *entries;
  WarningLog *log;
  Diagnostics *diagnostics;
  Doubt doubt; /* The one that is being checked. */
  Arena arena;
  Buffer text;    /* Words in the making, for inquiry_take. */
  Buffer scratch; /* For folding keys. */
  bool failed;

  WarningLog second_log; /* What the second look notes has been noted already, and is forgotten. */
  Look *all_rows, *counted, *ranked_values;
  Scores counted_scores; /* Of the entries of `counted`. */
  ColumnLog **needed_forms;
} Inquiry;

void inquiry_init(Inquiry *inquiry, Tally *tally, const Standings *standings);
bool inquiry_ok(const Inquiry *inquiry);
void inquiry_free(Inquiry *inquiry);

/* Records the present doubt as a stop, or as a warning with the sightings' lines. `occurrences` may be NULL.
 */
void inquiry_stop(Inquiry *inquiry, Location at, Facts facts, const char *format, ...) PRINTF_LIKE(4, 5);
void inquiry_warn(Inquiry *inquiry, Location at, const Occurrences *occurrences, Facts facts,
                  const char *format, ...) PRINTF_LIKE(5, 6);

/* ---- second_look.c. Each gives NULL where the sheet is not small, and after a failure. ---- */

/* The rows as they were before `where`, with no entries. Only what `where` needs is marked as needed. */
Look *inquiry_all_rows(Inquiry *inquiry);

/* The rows that counted, with their entries. What only an excluded entry needs is not marked as needed. */
Look *inquiry_counted(Inquiry *inquiry);

/* The same, but only the values that go into a criterion are marked, and not those that a condition tests. */
Look *inquiry_ranked_values(Inquiry *inquiry);

/* Whether a row of inquiry_all_rows came through `where`. */
bool inquiry_row_passes(const Inquiry *inquiry, size_t row);

/* Whether a unit of inquiry_counted belongs to an excluded entry. */
bool inquiry_is_excluded(const Inquiry *inquiry, const Scope *scope, size_t unit);

/* The forms of a column's cells that were needed; for a sheet that is not small, of all that were read. */
const Forms *inquiry_needed_forms(Inquiry *inquiry, size_t sheet, uint32_t column);

static inline bool look_needs(const Look *look, const Node *node, size_t unit) {
  return look->needed[node->id] && look->needed[node->id][unit];
}

/* Whether the node takes a column's cells for numbers. */
static inline bool node_reads_numbers(const Node *node) {
  return node->kind == NODE_READ && node->column != NO_INDEX && !node->has_text && node->variant < READ_DATE;
}

/* The folded heading of one of the plan's columns. */
static inline Text inquiry_heading(const Inquiry *inquiry, size_t sheet, uint32_t column) {
  return inquiry->plan->sheets[sheet].columns[column].folded;
}

/* ---- Words. Each lasts as long as the inquiry, and ends in NUL. ---- */

/* What is in `inquiry->text`, which is then empty. */
Text inquiry_take(Inquiry *inquiry);
Cell inquiry_take_cell(Inquiry *inquiry);

/* Adds one part of a key to `inquiry->text`, as key_strip_all leaves it. */
void inquiry_add_stripped_key(Inquiry *inquiry, Cell part);

Text words_format(Inquiry *inquiry, const char *format, ...) PRINTF_LIKE(2, 3);

/* The text as a statement must write it. */
Text words_in_quotes(Inquiry *inquiry, Text text);
Text words_of_column(Inquiry *inquiry, size_t sheet, uint32_t column);

/* The condition that holds for that entry of the standings alone. */
Text words_of_condition(Inquiry *inquiry, size_t entry);

/* These are for messages. An entry's name comes in quotes. */
const char *words_of_entry(Inquiry *inquiry, const Entries *entries, size_t entry);
const char *words_of_line(Inquiry *inquiry, Line line, Line beside);

/* "a (line 3), b (line 9) and 4 more", or "lines 3 and 9" where there are no samples. */
const char *words_of_occurrences(Inquiry *inquiry, const Occurrences *occurrences);

/* The name of the first column of the main sheet that passes the test and is no key; empty if there is none.
 */
Text inquiry_find_heading(const Inquiry *inquiry, bool (*test)(Text folded_name));

/* A flag for each node: whether one of these outputs needs it. */
const bool *inquiry_reached_from(Inquiry *inquiry, size_t first_output, size_t output_count);

#endif
