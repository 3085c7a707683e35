/* The phrases that an audit's sentences are made of. */
#ifndef PODIUM_AUDIT_WORDS_H
#define PODIUM_AUDIT_WORDS_H

#include "audit/audit.h"
#include "write/document.h"

/* How many names or lines a sentence lists. */
enum { NAMES_SAID = 6 };

/* A long name is cut short. */
void say_name(Buffer *out, Text name);
void say_entry(Buffer *out, const Standings *standings, uint32_t entry);

/* "Ash, Birch and Cedar". */
void say_entries(Buffer *out, const Standings *standings, const uint32_t *entries, size_t count);

/* "Track: Climate", "the top 8" or "2nd place". */
void say_prize(Buffer *out, const Audit *audit, PrizeId prize);

/* "Best sound would go to Birch, not Ash". */
void say_changes(Buffer *out, const Audit *audit, const TrialOutcome *outcome);

/* What the rules aggregate is a "mark", or in a match a "result". */
static inline const char *mark_noun(const Audit *audit) {
  return audit->standings->plan->has_sides ? "result" : "mark";
}

/* What goes before item `index` of a list that is cut at NAMES_SAID, and what ends it: " and 4 more". */
void say_joiner(Buffer *out, size_t index, size_t count);
void say_rest(Buffer *out, size_t count);

/* "line 3", or "lines 3, 4 and 9". */
void say_lines(Buffer *out, const TallyContext *context, const Line *lines, size_t count);

/* The fewest places at which the leaders' different values look different. */
int outcome_places(const TrialOutcome *outcome, int least);

/* "1st Birch (14, up from 2nd), 2nd Ash (12, down from 1st)". */
void say_leaders(Buffer *out, const Audit *audit, const TrialOutcome *outcome);

#endif
