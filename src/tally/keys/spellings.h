/* Noting keys that were taken as one, though they are spelled differently. */
#ifndef PODIUM_TALLY_KEYS_SPELLINGS_H
#define PODIUM_TALLY_KEYS_SPELLINGS_H

#include "column/keys.h"
#include "tally/warning_log.h"

/* Notes a key that was taken for another, unless the two are spelled alike once they are tidy. */
void key_note_spelling(WarningLog *log, Cell key, Spelling spelling);

/* As keys_group, for keys that may have ids and have no `apart`. It notes each key that is spelled otherwise
 * than the first of its group. */
bool keys_group_and_note(WarningLog *log, Arena *arena, Keys keys, const uint64_t *rows, const Line *lines,
                         size_t threads, Grouping *grouping);

/* Only notes those, for keys that have been grouped. */
void keys_note_spellings(WarningLog *log, Keys keys, const Grouping *grouping, const Line *lines);

/* The same, for keys that name entries. */
void keys_note_entries_spellings(WarningLog *log, Keys keys, const Grouping *grouping, const Line *lines);

#endif
