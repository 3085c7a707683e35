/* A sheet may have a table for each division, one below another, each under its title. Read as one table, it
 * would rank the divisions together. */
#ifndef PODIUM_TALLY_INTAKE_TABLE_TITLES_H
#define PODIUM_TALLY_INTAKE_TABLE_TITLES_H

#include "read/table/preview_cells.h"
#include "tally/context.h"

/* Looks over an input that is about to be read, and records a stop at each title of such a table. */
bool table_titles_check(const TallyContext *context, const Input *input, const Names *header,
                        Preview *preview, Diagnostics *diagnostics);

#endif
