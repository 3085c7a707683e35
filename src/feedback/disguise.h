/* Taking from a veiled working what would still tell who the judges are: their names, and their order.
 *
 * Judges are numbered in the order of the marks that they gave this entry, and then of their comments. So the
 * order follows from what is on the page, and tells nothing of the sheet or of another entry's page. Rows
 * with no known judge are put in order in the same way, within their round. Matches stay as the sheet has
 * them. */
#ifndef PODIUM_FEEDBACK_DISGUISE_H
#define PODIUM_FEEDBACK_DISGUISE_H

#include "explain/explanation.h"

typedef struct DisguisedSheet DisguisedSheet;

typedef struct {
  const DisguisedSheet *of;
  const WorksheetRow *row;
  size_t judge; /* From 1; 0 where it has none. */
  size_t turn;  /* Of its round, or of the match. */
} DisguisedRow;

struct DisguisedSheet {
  const Worksheet *sheet;
  DisguisedRow *rows;
  bool has_judges;
  size_t *columns, column_count; /* Those of the worksheet that may be shown. */
  size_t *comments, comment_count;
};

/* Whether it has a column for each judge. */
bool worksheet_has_marks(const Worksheet *sheet, const Veil *veil);

/* Gives one for each of the working's sheets, or NULL when memory has run out. Judges' columns are renamed
 * and put in order in the working itself. */
const DisguisedSheet *working_disguise(Working *working, Arena *arena, const Plan *plan, const Veil *veil);

#endif
