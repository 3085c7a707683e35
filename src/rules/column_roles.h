/* What a column's name says about the part that it plays. Each name has been through case_fold_name. */
#ifndef PODIUM_RULES_COLUMN_ROLES_H
#define PODIUM_RULES_COLUMN_ROLES_H

#include "base/text/text.h"

/* Whether the column is named like a judge, a voter, an e-mail address or a timestamp, and so tells who sent
 * a row or when.  */
bool column_names_a_sender(Text folded_name);

/* Team, player or the like. Name alone is not among them, since in a form it is mostly the sender's. */
bool column_names_an_entry(Text folded_name);

bool column_names_a_judge(Text folded_name);

/* Round, race or the like: one of the times that an entry competes. */
bool column_names_a_round(Text folded_name);
bool column_names_a_time(Text folded_name);
bool column_names_a_place(Text folded_name);

/* Penalty, bonus or the like, which is left blank where there is none. */
bool column_names_an_adjustment(Text folded_name);

/* Score, points or the like. */
bool column_names_a_score(Text folded_name);

#endif
