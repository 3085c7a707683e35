/* An event as the three files that podium ranks. The board, the checks, the feedback and the organiser's
 * download are all made from these, so they cannot disagree. */
#ifndef PODIUM_SERVER_EXPORT_H
#define PODIUM_SERVER_EXPORT_H

#include "data/sql.h"

/* Zeroed, it is empty. Unless the Sql has failed, each file that has been read has bytes. */
typedef struct {
  Bytes rules, sheet, roster;
  size_t row_count, first_field;         /* The sheet's, without the header. Columns count from 0. */
  size_t cards_awaited, entries_awaited; /* As protocol.ts's Awaited has them. */
} Export;

/* As the step :at left the event. */
void export_read(Export *export, Sql *sql);

/* Only the cards of the step :at, and their entries. */
void export_read_step(Export *export, Sql *sql);

void export_free(Export *export);

void export_write_awaited(const Export *export, Bytes *out);

#endif
