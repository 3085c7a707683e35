/* The forms in which a column's numbers are written. Two forms in one column may mean two different scales.
 */
#ifndef PODIUM_TALLY_FAULTS_FORMS_H
#define PODIUM_TALLY_FAULTS_FORMS_H

#include "tally/warning_log.h"

/* Notes a cell that a NODE_READ of a column took for a number or, under number(), passed over as text. */
void forms_note(WarningLog *log, const Node *read, Cell cell, Line line, Typed typed);

/* Likewise for a cell that it took for a date. */
void forms_note_moment(WarningLog *log, const Node *read, Cell cell, Line line);

void forms_merge(WarningLog *log, Forms *forms, const Forms *other);

#endif
