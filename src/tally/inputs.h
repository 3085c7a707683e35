/* Opening a tally's inputs: its sheets, its lookups' files, and the rows that a program adds. tally.c does
 * what becomes of their rows. */
#ifndef PODIUM_TALLY_INPUTS_H
#define PODIUM_TALLY_INPUTS_H

#include "tally/tally.h"

/* ---- inputs.c ---- */

/* Opens the lookups' files, makes the plan from their headers and this one, and loads them. */
bool inputs_make_plan(Tally *tally, SheetHeader header);

/* Adds an input of the main sheet that is not read from a source, for the caller to fill in. NULL after a
 * failure.
 */
Input *inputs_add_main(Tally *tally);

/* Delivers the rows that have been added one by one. More may follow. */
bool inputs_flush(Tally *tally);

/* Comes after the last input. */
bool inputs_finish(Tally *tally);

/* ---- tally.c ---- */

/* Makes the plan, and all that the rows will need. `sheet` may be NULL. */
bool tally_start(Tally *tally, SheetHeader header, Sheet *sheet);

size_t tally_batch_rows(const Tally *tally);

/* A BatchSink, whose context is the tally. */
bool tally_take_batch(void *context, size_t thread, Batch *batch);

/* The same for a shard's rows, which have been through intake and are from one input. */
bool tally_take_rows(Tally *tally, size_t thread, Arena *arena, const Rows *rows);

/* The step of tally_finish that ends the gatherer's work, and brings the logs together. */
bool tally_gather(Tally *tally);

/* Says how an input with this header is to be read. The first call starts the tally. `sheet` may be NULL. */
bool tally_prepare_reading(Tally *tally, SheetHeader header, Sheet *sheet, SheetReading *reading);

/* Call it where the reading has stopped short. Returns false. */
bool tally_note_stop(Tally *tally);

#endif
