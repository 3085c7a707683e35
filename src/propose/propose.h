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

typedef struct {
  ContestKind kind;
  Buffer rules; /* Each statement is one line. */
  bool has_criterion;
} Proposal;

/* Reads the top of the sheet. Of `rules`, only `read` and `layout` count. Whether it succeeds or not, free
 * the proposal's rules. */
bool propose(Proposal *proposal, Sheet *sheet, const Rules *rules, ContestKind kind);

#endif
