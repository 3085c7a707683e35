/* Doubts: what podium cannot settle by itself. Where the two readings can give different places it stops, and
 * where it has got the matter right it warns. doubt_table.h lists them, with their cures. */
#ifndef PODIUM_RULES_DOUBTS_H
#define PODIUM_RULES_DOUBTS_H

#include "base/diagnostics.h"

typedef enum {
#define DOUBT(name, ...) DOUBT_##name,
#include "rules/doubt_table.h"
#undef DOUBT
  DOUBT_COUNT,
} Doubt;

/* The doubts that the rules accept with `allow`, a bit for each. */
typedef uint64_t DoubtSet;

static inline bool doubt_is_in(DoubtSet set, Doubt doubt) { return set >> doubt & 1; }

const char *doubt_code(Doubt doubt);

/* False for one that lies between two readings, or that has no reading at all. */
bool doubt_can_be_allowed(Doubt doubt);

/* What fills the slots of a doubt's cures. An empty one is missing. Two slots are left empty where their fact
 * is missing: {in} is " in COLUMN", and {for} is " for LOOKUP". */
typedef struct {
  Text cell, other;  /* {cell} and {other} are written as text in quotes. */
  Text column, name; /* {column} and {name} are written as names, in backticks if need be. */
  Text value, rule;  /* {value} and {rule} are parts of a statement already. */
  Text lookup;       /* The lookup whose file it concerns. */
  bool in_lookup;    /* The column is that lookup's, so {column} names both, and `treat` does not reach it. */
} Facts;

/* Those of DOUBT_TIE_REFUSED, where one more criterion would settle it. */
static inline Facts facts_of_tie(void) { return (Facts){.rule = text_of("lowest lot(\"SEED\")")}; }

/* A diagnostic with its code and its cures. Its message is the caller's to free, and NULL if memory ran out.
 */
Diagnostic doubt_describe(Doubt doubt, Location at, Facts facts, const char *message);

/* Records a stop, unless `allowed` has the doubt. Returns whether the work may go on as if nothing were
 * amiss. Where the data is at fault it may go on in any case, to find the other errors. */
bool doubt_stop(Diagnostics *diagnostics, DoubtSet allowed, Doubt doubt, Location at, Facts facts,
                const char *format, ...) PRINTF_LIKE(6, 7);

/* Records a warning, as diagnostics_warn does. Those that the rules allow are dropped at the end. */
Diagnostic *doubt_warn(Diagnostics *diagnostics, Doubt doubt, Location at, Facts facts, const char *format,
                       ...) PRINTF_LIKE(5, 6);

#endif
