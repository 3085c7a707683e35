/* What one thread has seen that will become errors and warnings. Notes merge to the same in any order. */
#ifndef PODIUM_TALLY_WARNING_LOG_H
#define PODIUM_TALLY_WARNING_LOG_H

#include "tally/context.h"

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

typedef enum {
  FORM_BARE, /* No percentage. */
  FORM_PERCENT,
  FORM_CURRENCY,
  FORM_OTHER_CURRENCY,
  FORM_FULL_TIME, /* 32:04 */
  FORM_TIME_GAP,  /* +1:05 */
  FORM_NO_PLUS,   /* 59.3 */
  FORM_PLUS,      /* +13.04 */
  FORM_ZERO_TIME,
  FORM_TEXT,
  FORM_ZONED_MOMENT, /* 2026-03-01T10:00+01:00 */
  FORM_LOCAL_MOMENT, /* 2026-03-01 10:00 */
  FORM_COUNT,
} Form;

/* The first cell of each form, as forms.h notes them. */
typedef struct {
  Example examples[FORM_COUNT];
  bool has_number;
} Forms;

typedef struct {
  Sightings blanks;
  Sightings unmatched; /* A lookup's column: the rows that it had no match for. */
  bool has_blank_keys; /* Rows were grouped by it, and some have none. */
  Forms forms;
} ColumnNotes;

typedef enum {
  SIGHTING_NAMELESS,
  SIGHTING_SELF_MATCH,
  SIGHTING_TOTALS_ROW, /* One that was left out. */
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
/* A copy that lasts as long as the notes. */
Text notes_keep(Notes *notes, Text text);

typedef struct {
  Line line, first_line;
  Text first;
  bool names_entry;
} Spelling;

/* A key that was taken for one that is spelled another way. */
void notes_spelling(Notes *notes, Text variant, Spelling spelling);

void notes_merge(Notes *notes, Notes *other);

#endif
