/* A table laid out for a terminal. Every row is measured, the columns are fitted to the width, and the rows
 * are then given again to be printed, so only one is held at a time.
 *
 * To save room, headings wrap; then series are shortened and text wraps; then the last columns move beneath
 * their row. Nothing but a series ever loses a character. */
#ifndef PODIUM_WRITE_TEXT_COLUMNS_H
#define PODIUM_WRITE_TEXT_COLUMNS_H

#include "write/document.h"
#include "write/text/wrap.h"

typedef struct {
  size_t whole, decimals; /* The widest figures, before their point and from it. */
  size_t text;            /* The widest of the other cells. */
  size_t text_least;      /* What those can be narrowed to. */
  bool has_more_than_notes;
  size_t heading;
  size_t heading_least[2]; /* With its words whole, and with them broken at their joints. */
  size_t width;
  Buffer shown; /* The cell in hand, with its control characters made visible. */
  Text rest;    /* What is left of that to print. */
} TextColumn;

typedef struct {
  const Destination *destination;
  const DocumentCell *headings;
  TextColumn *columns;
  size_t count;
  size_t beside; /* This many stand side by side. The others go beneath the row. */
  Buffer beneath;
} Columns;

/* `headings` must outlast the columns. Whether it succeeds or not, call columns_free. */
bool columns_init(Columns *columns, const Destination *destination, const DocumentCell *headings,
                  size_t count);
void columns_free(Columns *columns);

void columns_measure(Columns *columns, const DocumentCell *row);
void columns_fit(Columns *columns);

/* These make `out` fail if memory has run out at any step. */
void columns_print_headings(Buffer *out, Columns *columns);

/* The first `inked` cells are set in `ink`. */
void columns_print_row(Buffer *out, Columns *columns, const DocumentCell *row, Ink ink, size_t inked);

#endif
