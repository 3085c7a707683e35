/* What one thread has seen that will become errors and warnings. Notes merge to the same in any order. */
#ifndef PODIUM_TALLY_NOTES_H
#define PODIUM_TALLY_NOTES_H

#include "tally/ground.h"

/* How often something was seen, and the first few times. */
typedef struct {
  uint64_t count;
  Line lines[LINES_LISTED];
  Text samples[LINES_LISTED];
} Sightings;

static inline size_t sightings_listed(const Sightings *sightings) {
  return size_min(sightings->count, LINES_LISTED);
}

/* The first cell of some kind. Its line is 0 until there is one. */
typedef struct {
  Line line;
  Text cell;
  Text sign; /* Of its currency. */
} Example;

typedef struct {
  Sightings blanks;
  Sightings unmatched;  /* A lookup's column: the rows that it had no match for. */
  Sightings blank_keys; /* The rows that were grouped by it, and have none. */
  Example bare, percent;
  Example currency, other_currency;
} ColumnNotes;

typedef enum {
  SIGHTING_SHORT_TRIM,
  SIGHTING_BLANK_CONTEST,
  SIGHTING_NAMELESS,
  SIGHTING_SELF_MATCH,
  SIGHTING_TOTALS_ROW,
  SIGHTING_SUBTOTAL,
  SIGHTING_NO_ROWS,
  SIGHTING_SEVERAL_ROWS,
  SIGHTING_KINDS,
} SightingKind;

typedef struct {
  const Ground *ground;
  Diagnostics diagnostics;
  Arena arena;
  Buffer scratch;
  ColumnNotes **columns; /* For each sheet and column. */
  Format *formats;       /* For each node: FORMAT_TIME where it read a time. */
  Sightings sightings[SIGHTING_KINDS];
  Table spellings;
  Table raised; /* The carried faults that have become errors. */
} Notes;

/* Whether it succeeds or not, call notes_free. */
bool notes_init(Notes *notes, const Ground *ground);
void notes_free(Notes *notes);

/* The calls that take notes leave any lack of memory to be found here. */
bool notes_ok(const Notes *notes);

/* Whether a sighting on this line would be listed. If not, it has now been counted. */
bool sightings_admit(Sightings *sightings, Line line);

/* `sample` is copied. */
void notes_sight(Notes *notes, Sightings *sightings, Line line, Text sample);
void notes_example(Notes *notes, Example *example, Line line, Text cell);
void notes_currency(Notes *notes, ColumnNotes *column, Example seen);

typedef struct {
  Line line, first_line;
  Text first;
} Spelling;

/* A key that was taken for one that is spelled another way. */
void notes_spelling(Notes *notes, Text variant, Spelling spelling);

void notes_merge(Notes *notes, Notes *other);

/* Turns all the notes into warnings. */
bool notes_warn(Notes *notes);

/* Warns of the sightings, with their lines. The message is taken from `notes->scratch`. */
void notes_warn_of(Notes *notes, const char *code, const Sightings *sightings);

/* Appends "a (line 3), b (line 9) and 4 more", or "lines 3 and 9" where there are no samples. */
void sightings_print(const Ground *ground, const Sightings *sightings, Buffer *out);

#endif
