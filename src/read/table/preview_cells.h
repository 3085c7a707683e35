/* What a Preview shows to whoever looks a sheet over. */
#ifndef PODIUM_READ_TABLE_PREVIEW_CELLS_H
#define PODIUM_READ_TABLE_PREVIEW_CELLS_H

#include "read/sheet.h"

/* A sheet is small up to both of these. Blank lines and those within a cell count as rows. */
enum { SMALL_SHEET_ROWS = 120000, SMALL_SHEET_BYTES = 64 << 20 };

/* A large sheet shows no rows. */
bool preview_is_large(const Preview *preview);
size_t preview_row_count(const Preview *preview);

/* The cell, trimmed. It lasts until the next call. */
Cell preview_cell(Preview *preview, size_t row, size_t position);

uint64_t preview_line(const Preview *preview, size_t row);

#endif
