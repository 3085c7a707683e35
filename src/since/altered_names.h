/* What becomes of a name on its way through a CSV file and a spreadsheet. */
#ifndef PODIUM_SINCE_ALTERED_NAMES_H
#define PODIUM_SINCE_ALTERED_NAMES_H

#include "column/keys.h"
#include "since/earlier.h"

/* Takes the guard against formulas off the cells, and gives 007 its zeros back, unless today's column has the
 * name as it stands. Sets `any_known` to whether today's column has any of them afterwards. */
bool names_restore(Cell *cells, size_t count, Keys today, bool *any_known);

/* Fails where a row that matches no entry looks like an entry that matches no row, with its letters spoiled
 * by a wrong encoding. `entry_of` is NO_INDEX for such a row, and `row_of` for such an entry. */
bool names_check_not_garbled(const Earlier *earlier, const uint32_t *entry_of, const Standings *standings,
                             const uint32_t *row_of);

#endif
