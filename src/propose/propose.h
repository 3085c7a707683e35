/* Rules for a sheet that came without any, from its headings and its first rows. */
#ifndef PODIUM_PROPOSE_PROPOSE_H
#define PODIUM_PROPOSE_PROPOSE_H

#include "read/sheet.h"
#include "rules/rules.h"

typedef enum {
  KIND_PANEL,
  KIND_LEAGUE,
  KIND_RACE,
  KIND_BALLOT,
  KIND_TOTALS,
  KIND_FORMULA,
  KIND_ANY,
} ContestKind;

extern const char *const KIND_NAMES[KIND_ANY];

/* What the tabs that are read together stand for. */
typedef enum { TABS_ONE, TABS_JUDGES, TABS_ROUNDS, TABS_UNCLEAR } TabsMeaning;

/* Zeroed, it is for a sheet that stands alone. */
typedef struct {
  TabsMeaning meaning;
  bool has_rival; /* A tab of another shape has scores too. */
  Text *names;    /* For a `read sheet`. There are none where the rules need no new one. */
  size_t count;
} Tabs;

typedef struct {
  ContestKind kind;
  Buffer rules; /* Each statement is one line. */
  bool has_criterion;
} Proposal;

/* Reads the top of the sheet. Of `rules`, only `read`, `layout` and `judge judge = sheet()` count. Whether it
 * succeeds or not, free the proposal's rules. */
bool propose(Proposal *proposal, Sheet *sheet, const Rules *rules, ContestKind kind, Tabs tabs);

#endif
