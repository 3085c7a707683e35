/* Rules that libpodium proposes for a sheet. */
#ifndef PODIUM_PROPOSE_H
#define PODIUM_PROPOSE_H

#include "podium.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A later release may add fields at the end, and may propose other rules for the same sheet. */
typedef struct podium_proposal {
  const char *kind;  /* "panel", "league", "race", "ballot", "totals" or "formula". */
  const char *rules; /* A whole rules file. It has no `rank by` where the sheet does not say what counts. */
} podium_proposal;

/* Proposes rules from the top of the sheet that podium_tally_preview would show, and like that call leaves
 * the tally as it was. They keep the `read` statements of the tally's rules. `kind` is NULL for podium to
 * choose; a kind for which the sheet lacks the columns gives "formula". The proposal is yours. */
PODIUM_API podium_proposal *podium_tally_propose(podium_tally *tally, podium_input *input, const char *kind,
                                                 podium_error *error);
PODIUM_API void podium_proposal_free(podium_proposal *proposal);

#ifdef __cplusplus
}
#endif

#endif
