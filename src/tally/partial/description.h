/* What the reading of a part leaves behind: its first header, its inputs and their summary rows. */
#ifndef PODIUM_TALLY_PARTIAL_DESCRIPTION_H
#define PODIUM_TALLY_PARTIAL_DESCRIPTION_H

#include "tally/partial/values.h"
#include "tally/tally.h"

void save_description(Buffer *out, const Tally *tally);

/* Adds the loader's one part to the tally, which makes its plan if this is the first. */
bool load_description(Loader *loader, Tally *tally);

/* Fails where the parts have read their numbers in ways that one tally would not have mixed. `have_parsed`
 * says that they have done more with their cells than to send them. */
bool parts_read_alike(Tally *tally, bool have_parsed);

#endif
