/* What feedback must not tell: who the judges and the other entries are, a lookup's cells that the public
 * page lacks, and the conditions of `exclude`. */
#ifndef PODIUM_FEEDBACK_SECRETS_H
#define PODIUM_FEEDBACK_SECRETS_H

#include "explain/veil.h"
#include "feedback/name_cover.h"
#include "write/grid.h"

typedef struct {
  NameCover names;
  bool knows_judges;
  Veil veil;
  const bool *judge_columns; /* For each column of the main sheet. */
} Secrets;

/* `grid` is that of a public view, whose labels are covered further. Its tally has kept the rows. `secrets`
 * has its names ready to add to. */
bool secrets_find(Secrets *secrets, Arena *arena, Grid *grid);

/* Makes the entry's names its own, where it shares them with another, as one in a second contest does. */
void secrets_claim_names(Secrets *secrets, const Standings *standings, uint32_t entry);

#endif
