/* Lookups and the roster. */
#ifndef PODIUM_TALLY_KEYS_LOOKUPS_H
#define PODIUM_TALLY_KEYS_LOOKUPS_H

#include "read/sheet.h"
#include "tally/evaluate/frame.h"

/* Reads the whole of a lookup's sheet into `context->tables`, in the arena. Its index is the caller's to
 * free.
 */
bool lookup_load(TallyContext *context, size_t lookup, Sheet *sheet, Arena *arena, Diagnostics *diagnostics);

/* Whether the roster, if it goes by one name, has this one. `scratch` is overwritten. */
bool roster_lists_name(const TallyContext *context, Text name, Buffer *scratch);

/* Reports each row whose entry the roster does not list. */
bool roster_check_rows(Frame *frame);

/* Likewise for the rows that `where` is about to leave out only because the roster has nothing for them. */
bool roster_check_left_out(Frame *frame);

/* Key rows of the entries that the roster lists and the sheet may lack. `found` has those of the sheet. */
bool roster_key_rows(WarningLog *log, Arena *arena, const KeyRows *found, KeyRows *missing);

#endif
