/* Saving and loading what will become errors and warnings. */
#ifndef PODIUM_TALLY_PARTIAL_WIRE_NOTES_H
#define PODIUM_TALLY_PARTIAL_WIRE_NOTES_H

#include "tally/partial/wire/values.h"

/* The errors and the warnings. A tally that has a failure is never saved. */
void save_diagnostics(Buffer *out, const TallyContext *context, const Diagnostics *diagnostics);

/* Adds them. `arena` must outlast the diagnostics. Every part warns of the lookups, and that stands once. */
void load_diagnostics(Loader *loader, Arena *arena, Diagnostics *diagnostics);

/* Those of `count` units. `faults` may be NULL, and so may what is loaded. */
void save_faults(Buffer *out, const TallyContext *context, Faults *const *faults, size_t count);
Faults **load_faults(Loader *loader, Arena *arena, size_t count);

bool save_log(Buffer *out, const WarningLog *log);

/* Merges it into `log`. It lacks the blank cells of lookups, which load_lookup_marks notes. */
bool load_log(Loader *loader, WarningLog *log);

/* Which rows of the lookups have been matched, and which of their cells reported. */
void save_lookup_marks(Buffer *out, const TallyContext *context);

/* Follows the logs of the same tally, so that a cell which two tallies have reported counts once. */
bool load_lookup_marks(Loader *loader, WarningLog *log);

#endif
