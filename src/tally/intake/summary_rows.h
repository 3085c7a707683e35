/* Rows that sum others up: totals, averages and the marks that can be had. One that has a summary's label,
 * and whose numbers bear that out, is left out. One that only may be a summary is ranked, and stops the tally
 * if it turns out to count. */
#ifndef PODIUM_TALLY_INTAKE_SUMMARY_ROWS_H
#define PODIUM_TALLY_INTAKE_SUMMARY_ROWS_H

#include "column/vector.h"
#include "read/batch.h"
#include "read/table/preview_cells.h"
#include "tally/gather/rows.h"
#include "tally/warning_log.h"

typedef enum { SUSPECT_BY_LABEL, SUSPECT_BY_NUMBERS } SuspectKind;

typedef struct {
  SuspectKind kind;
  Line line;
  Text label;
  Text column; /* The heading above the label. */
  bool is_last;
  bool is_beside_entry; /* Another cell of its row names an entry, or the stacked headings do. */
} SuspectRow;

/* Zeroed, it is empty and ready. Both arrays are in the order of their lines. */
struct SummaryRows {
  Array left_out;  /* Of Line. */
  Array suspects;  /* Of SuspectRow. */
  bool is_unseen;  /* The input that is being read was too large to be looked over. */
  bool has_unseen; /* That, or an earlier one. */
};

/* summary_search.c: looks over an input that is about to be read. */
bool summary_rows_find(SummaryRows *summaries, WarningLog *log, const Input *input, const Names *header,
                       Preview *preview);

/* Takes those that are left out from a batch's rows. */
bool summary_rows_drop(const SummaryRows *summaries, Arena *arena, Rows *rows);

/* Of an input that was too large to be looked over, takes the last row if it has a summary's label. */
void summary_rows_drop_last(WarningLog *log, Batch *batch);

/* Whether the name is a label that says Total or Average, and no more. `scratch` is overwritten. */
bool name_is_a_summarys(Text name, Buffer *scratch);

void summary_rows_free(SummaryRows *summaries);

#endif
