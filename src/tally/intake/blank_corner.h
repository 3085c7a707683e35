/* Where the rules do not say what is ranked, a first column with no heading is passed over as a margin. But
 * the corner above the names is often left blank too. */
#ifndef PODIUM_TALLY_INTAKE_BLANK_CORNER_H
#define PODIUM_TALLY_INTAKE_BLANK_CORNER_H

#include "read/table/preview_cells.h"
#include "tally/context.h"

/* Stops if that column holds words, and the one that was taken for the entries holds numbers. */
bool blank_corner_check(const Plan *plan, const Input *input, const Names *header, Preview *preview,
                        Diagnostics *diagnostics);

#endif
