/* Keeping every column of a table in view, with no script. The page works out how wide a table must be, and
 * the stylesheet compares that with the room that there is. With a little too little, the type shrinks. With
 * less, each row wraps, and each cell carries its heading. */
#ifndef PODIUM_WRITE_HTML_FIT_H
#define PODIUM_WRITE_HTML_FIT_H

#include "write/document.h"

/* The widest of a column's cells, in characters. It starts zeroed. */
typedef struct {
  size_t units, decimals; /* Of a figure: before its point, and from there on. */
  size_t word, text;      /* Of any other cell. */
} ColumnSize;

void column_size_add(ColumnSize *size, DocumentCell cell);

/* In tenths of the type's size. */
typedef struct {
  size_t least;  /* With text and headings wrapped. */
  size_t wished; /* With each cell on one line. */
} Width;

/* Adds the column to the table's width. */
void width_add(Width *table, const ColumnSize *size, Text heading);

/* Opens the element that holds the table. The caller closes it with </div>. */
void fit_open(Buffer *out, Width table, const char *classes);

/* These write an attribute each: for a column's heading, and for a cell below it. */
void fit_add_least_width(Buffer *out, const ColumnSize *size, Text heading);
void fit_add_label(Buffer *out, Text heading);

/* The content of a cell. A figure is padded, so that the points of its column line up. */
void fit_add_cell(Buffer *out, DocumentCell cell, const ColumnSize *size);

#endif
