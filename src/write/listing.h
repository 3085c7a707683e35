/* The standings as people read them, in a terminal, in Markdown or on a web page: contests have headings
 * instead of columns, a joint place is "=2", and a note ends each row. */
#ifndef PODIUM_WRITE_LISTING_H
#define PODIUM_WRITE_LISTING_H

#include "write/document.h"
#include "write/html/public_view.h"

typedef struct {
  Arena arena;
  Grid grid;
  GridColumn *columns; /* The place first. The notes come after the last of these. */
  size_t count;        /* With the notes, which are always last. */
  size_t naming_count; /* The place and the entry's parts. */
  bool with_why;
  const PublicView *public_view; /* NULL where nothing is held back. */
  DocumentCell *headings;        /* Each has the style that its column is expected to have. */
  DocumentCell *all_headings;    /* For each of the grid's columns. */
  bool *hides_values;            /* For each criterion: `hide` names it. */
  DocumentCell *cells;
  Buffer text;
} Listing;

/* Whether these succeed or not, call listing_free. */
bool listing_make(Listing *listing, const Standings *standings, bool with_why);

/* The same for anyone to read. Its notes tell nothing of an entry that `top` cuts off. */
bool listing_make_public(Listing *listing, const Standings *standings, bool with_why);

void listing_free(Listing *listing);

/* Leaves only the columns that this contest has. NO_INDEX stands for all the contests, as at first. */
void listing_narrow(Listing *listing, size_t contest);

/* These last until the next call of either. They are empty once memory has run out. */
const DocumentCell *listing_row(Listing *listing, size_t position);
Text listing_contest(Listing *listing, size_t contest); /* "week: 3"; empty where the rules have none. */

static inline bool listing_ok(const Listing *listing) { return !listing->text.failed; }

/* Whether any printed row of the contest has a note. */
bool listing_has_notes(const Listing *listing, size_t contest);

/* What is said of a contest with no rows to print. */
static inline const char *listing_why_empty(ContestSpan span) {
  return span.start < span.end ? "Nobody has a place." : "No entries.";
}

/* 1, 2 or 3 for gold, silver or bronze, and otherwise 0. */
static inline unsigned standings_medal(const Standings *standings, size_t position) {
  unsigned place = standings->half_places[position] / 2;
  return place <= 3 ? place : 0;
}

#endif
