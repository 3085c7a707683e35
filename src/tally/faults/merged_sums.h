/* A workbook's number that is merged down stands in each of its rows. That is right for a bib, a weight or a
 * score that several entries share. But where one entry's sum adds it twice, it may be a bonus that should
 * count once. */
#ifndef PODIUM_TALLY_FAULTS_MERGED_SUMS_H
#define PODIUM_TALLY_FAULTS_MERGED_SUMS_H

#include "read/sheet.h"
#include "rules/plan/plan.h"

/* Reads a workbook's tab as sheet_read does, and records a stop for the first such number in each column. */
bool merged_sums_read(Sheet *sheet, const SheetReading *reading, const Plan *plan, Diagnostics *diagnostics);

#endif
