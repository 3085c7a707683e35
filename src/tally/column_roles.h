/* What a column's name says about the part that it plays in a form's export. */
#ifndef PODIUM_TALLY_COLUMN_ROLES_H
#define PODIUM_TALLY_COLUMN_ROLES_H

#include "base/text.h"

/* Whether the column is named like a judge, a voter, an e-mail address or a timestamp, and so tells who sent
 * a row or when. The name has been through fold_name. */
bool column_names_a_sender(Text folded_name);

#endif
