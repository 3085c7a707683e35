/* What one thread has seen that will become errors and warnings. Logs merge to the same in any order. */
#ifndef PODIUM_TALLY_WARNING_LOG_H
#define PODIUM_TALLY_WARNING_LOG_H

#include "tally/context.h"

/* A log stops taking a lookup's unmatched keys once it has more than this. */
enum { MOST_UNMATCHED_KEYS = 120000 };

/* How often something was seen, and the first few times. */
typedef struct {
  uint64_t count;
  Line lines[LINES_LISTED];
  Text samples[LINES_LISTED];
} Occurrences;

static inline size_t occurrences_listed(const Occurrences *occurrences) {
  return (size_t)uint64_min(occurrences->count, LINES_LISTED);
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
  Occurrences blanks;
  Occurrences unmatched;       /* A lookup's column: the rows that it had no match for. */
  bool has_blank_key, has_key; /* Where rows are grouped by it: some have none, and some have one. */
  Forms forms;
} ColumnLog;

typedef enum {
  OCCURRENCE_NAMELESS,
  OCCURRENCE_SELF_MATCH,
  OCCURRENCE_TOTALS_ROW, /* One that was left out. */
  OCCURRENCE_KINDS,
} OccurrenceKind;

typedef struct {
  const TallyContext *context;
  Diagnostics diagnostics;
  Arena arena;
  Buffer scratch;
  ColumnLog **columns;  /* For each sheet and column. */
  PrintFormat *formats; /* For each node: FORMAT_TIME where it read a time. */
  Occurrences occurrences[OCCURRENCE_KINDS];
  HashTable spellings;
  HashTable *unmatched; /* For each lookup, the rows' keys that it lacks, as raw_keys.h has them. */
  HashTable contests;   /* In a shard, each spelling of a contest, likewise. Only the first log has any. */
  HashTable raised;     /* The carried faults that have become errors. */
} WarningLog;

/* Whether it succeeds or not, call log_free. */
bool log_init(WarningLog *log, const TallyContext *context);
void log_free(WarningLog *log);

/* The calls that take notes leave any lack of memory to be found here. */
bool log_ok(const WarningLog *log);

/* Whether a sighting on this line would be listed. If not, it has now been counted. */
bool occurrences_admit(Occurrences *occurrences, Line line);

/* `sample` is copied. */
void log_occurrence(WarningLog *log, Occurrences *occurrences, Line line, Text sample);
/* A copy that lasts as long as the notes. */
Text log_keep(WarningLog *log, Text text);

typedef struct {
  Line line, first_line;
  Text first;
  bool names_entry;
} Spelling;

/* A key that was taken for one that is spelled another way. */
void log_spelling(WarningLog *log, Text variant, Spelling spelling);

void log_merge(WarningLog *log, WarningLog *other);

#endif
