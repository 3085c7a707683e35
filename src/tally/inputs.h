/* Opening a tally's inputs: its sheets, its lookups' files, and the rows that a program adds. tally.c does
 * what becomes of their rows. */
#ifndef PODIUM_TALLY_INPUTS_H
#define PODIUM_TALLY_INPUTS_H

#include "tally/tally.h"

/* ---- inputs.c ---- */

/* Opens the lookups' files, makes the plan from their headers and this one, and loads them. */
bool inputs_make_plan(Tally *tally, SheetHeader header);

/* Comes after the last input. */
bool inputs_finish(Tally *tally);

/* ---- tally.c ---- */

/* Says how an input with this header is to be read. The first call starts the tally. `sheet` may be NULL. */
bool tally_prepare_reading(Tally *tally, SheetHeader header, Sheet *sheet, SheetReading *reading);

/* Call it where the reading has stopped short. Returns false. */
bool tally_note_stop(Tally *tally);

#endif
