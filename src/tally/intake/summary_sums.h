/* Whether the numbers of some rows sum up those of the others. */
#ifndef PODIUM_TALLY_INTAKE_SUMMARY_SUMS_H
#define PODIUM_TALLY_INTAKE_SUMMARY_SUMS_H

#include "read/table/preview_cells.h"
#include "read/table/summary_labels.h"
#include "tally/context.h"

/* The rows that a summary may be of. Rows that are themselves candidates are in none. */
typedef enum {
  SUMS_ALIKE, /* Those just above that have its contest, its entry or the like. */
  SUMS_ALIKE_BELOW,
  SUMS_ABOVE, /* Since the candidate before. */
  SUMS_ALL_ABOVE,
  SUMS_BELOW, /* Up to the next candidate. */
  SUMS_ALL,
  SUMMARY_BLOCK_COUNT,
} SummaryBlock;

/* A row with a summary's label. */
typedef struct {
  size_t row, position; /* Of the label, in the preview. */
  Text text;
  SummaryLabel label;
  bool names_entry;    /* The label stands where an entry's name would, or the row names no entry. */
  bool is_far_fetched; /* Its qualifier is nothing that the sheet knows of. */
  struct {
    size_t from, to;
  } blocks[SUMMARY_BLOCK_COUNT];

  /* Set by summary_sums_check. */
  size_t number_count;
  unsigned fits; /* A bit for each block that every number sums up. A maximum has all, or none if exceeded. */
  unsigned several; /* A bit for each block that has more than one number in a column. */
  bool exceeds_all; /* Some number of it is greater than any other row's. */
  bool is_extreme;  /* Each number of it is the greatest or the least of the other rows'. */
} SummaryCandidate;

/* One input, as it is looked over. */
typedef struct {
  const TallyContext *context;
  const Input *input;
  const Names *header;
  Preview *preview;
  Arena *arena;
} PreviewedSheet;

/* Goes by the columns that the rules use as numbers. A candidate with no number there goes by all the others.
 */
bool summary_sums_check(const PreviewedSheet *sheet, SummaryCandidate *candidates, size_t count);

/* Whether each number that the rules use in that row is the sum of three or more above it that are not 0. */
bool summary_sums_row_adds_up(const PreviewedSheet *sheet, const SummaryCandidate *candidates, size_t count,
                              size_t row);

#endif
