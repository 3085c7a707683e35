/* What a column's name suggests. Each name has been through fold_name. */
#ifndef PODIUM_TALLY_COLUMN_HINTS_H
#define PODIUM_TALLY_COLUMN_HINTS_H

#include "base/text.h"

/* Team, player or the like. */
bool column_names_an_entry(Text folded_name);

bool column_names_a_judge(Text folded_name);

/* Round, race or the like: one of the times that an entry competes. */
bool column_names_a_round(Text folded_name);

/* Penalty, bonus or the like, which is left blank where there is none. */
bool column_names_an_adjustment(Text folded_name);

#endif
