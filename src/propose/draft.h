/* Rules as they are being written, with the columns that every kind of contest asks about.
 *
 * The app's questions, in web/src/rules, read each statement that is written here back as an answer. A new
 * form of statement needs its reader there. */
#ifndef PODIUM_PROPOSE_DRAFT_H
#define PODIUM_PROPOSE_DRAFT_H

#include "propose/propose.h"
#include "propose/sample.h"

/* Any of the columns may be NULL. */
typedef struct {
  Sample *sample;
  Proposal *proposal;
  ContestKind wanted;
  Tabs tabs;
  bool is_form; /* Its rows were sent by people who need not be entries. */
  SampleColumn *sent, *judge;
  SampleColumn *entry, *surname; /* With a surname, the entry is the first name. */
  SampleColumn *contest, *track; /* Categories that are ranked apart, and that have a prize each. */
} Draft;

/* cast.c: finds those columns. */
void draft_find_cast(Draft *draft);

/* Whether the entry is more than a last resort, such as the name of the one who sent a form. */
bool draft_has_entry(const Draft *draft);

/* For a sheet whose entries are in no single column, so that each row is one judge's. */
void draft_drop_entry(Draft *draft);

/* Each of these writes the rules and returns true, or writes nothing where the sheet has another shape.
 * The rules lack `rank by` where the shape is plain and the result is not. */
bool draft_league(Draft *draft);
bool draft_race(Draft *draft);
bool draft_ballot(Draft *draft);
bool draft_grid(Draft *draft);
bool draft_turned(Draft *draft);

/* For a sheet of any shape: a panel, totals or a formula. */
void draft_marks(Draft *draft);

/* The columns that count, without a total beside its parts. */
SampleColumns draft_choose_marks(Draft *draft);

/* Whether the sheet has a total that is the sum or the mean of these columns. */
bool draft_total_agrees(const Draft *draft, SampleColumns parts);

/* Whether it is their sum though some rows have gaps, so that a mean would give other places. */
bool draft_total_counts_attendance(const Draft *draft, SampleColumns parts);

/* alike.c: whether the sheet makes it plain that these marks add up to the result. */
bool draft_marks_are_alike(Draft *draft, SampleColumns marks);

/* direction.c: whether it makes it plain that the highest of them wins. */
bool draft_highest_wins(const Draft *draft, SampleColumns marks);

static inline bool column_adjusts(const SampleColumn *column) {
  return column_is(column, HEADING_PENALTY) || column_is(column, HEADING_BONUS);
}

/* grid.c: stacks the columns, and takes the entry from their headings. Any that lack its name are dropped. */
void draft_headings(Draft *draft, SampleColumns *columns);

/* Whether a proposal of this kind is sought, because it was asked for or because none was. */
static inline bool draft_may_be(const Draft *draft, ContestKind kind) {
  return draft->wanted == kind || draft->wanted == KIND_ANY;
}

/* Appends the form, with the name of the next column for each @, and its heading in quotes for each $. */
void draft_add(Draft *draft, const char *form, ...);

/* Appends the names with commas between them. A long run of neighbours becomes a range. */
void draft_add_columns(Draft *draft, SampleColumns columns);

/* Begins the statement `rank by`, which settles the kind. */
void draft_rank_by(Draft *draft, ContestKind kind);

/* Whole statements, each of which is left out where the sheet gives no cause for it. */
void draft_entry(Draft *draft);
void draft_stack(Draft *draft, SampleColumns columns);
void draft_scales(Draft *draft, SampleColumns marks);
void draft_prizes(Draft *draft);
void draft_comments(Draft *draft);

/* Writes a `treat` for each of the columns' words that has a number from 0 up: in the column that `in` names,
 * or with NULL in those columns. */
void draft_numbered_words(Draft *draft, SampleColumns columns, int (*number_of)(Text key), const char *in);

/* Ends a `once` statement: of a form that was sent twice the latest counts, and elsewhere podium asks. */
void draft_end_once(Draft *draft);

/* Appends each of the columns' words that passes the test, once, in quotes. Returns how many there were. */
size_t draft_add_words(Draft *draft, SampleColumns columns, bool (*passes)(Text key));

/* Writes a statement that treats such words as blank. */
void draft_blanks(Draft *draft, SampleColumns columns, bool (*passes)(Text key));

#endif
