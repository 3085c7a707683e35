/* Which of the first rows names the columns, in any format. */
#ifndef PODIUM_READ_TABLE_HEADER_H
#define PODIUM_READ_TABLE_HEADER_H

#include "read/records.h"
#include "read/sheet.h"

enum { HEADER_SEARCH_ROWS = 100, MOST_HEADER_ROWS = 3 };

/* The first rows that are not empty. */
typedef struct {
  Record rows[HEADER_SEARCH_ROWS];
  size_t count;
} TopRows;

typedef struct {
  size_t row;
  size_t held;    /* How many of the wanted names it holds. */
  bool holds_all; /* There are wanted names, and it holds them all. */
  size_t further; /* How many rows below it belong to the header too. */
} HeaderChoice;

typedef struct {
  Names names;                   /* Up to the last column that has a heading. */
  uint64_t line;                 /* Without a header row, the first row's. */
  Record rows[MOST_HEADER_ROWS]; /* As they were typed, blanks at their ends included. */
  size_t row_count;              /* 0 without a header row. */
  size_t cell_count;             /* Of the longest. */
} Header;

/* There must be a row. Where the options say which row it is, the caller has passed over those above. */
bool header_choose(const TopRows *top, const SheetRequest *request, HeaderChoice *choice);

/* Copies the chosen rows into the request's arena, and records a doubt where the choice may have cost a row
 * of data. */
bool header_adopt(Header *header, const TopRows *top, HeaderChoice choice, const SheetRequest *request);

/* Names the columns A, B, C… */
bool header_make_up(Header *header, size_t width, uint64_t line, Arena *arena);

/* Whether the cell is that row's heading of that column again. */
bool header_row_has(const Record *row, size_t position, Text cell);

/* Whether the record is any of the header's rows again. */
bool header_is_repeated(const Header *header, const Record *record);

/* Records that there is no row to be the header, and returns false. */
bool header_fail_no_rows(const SheetRequest *request);

/* Empty past the record's end. */
static inline Text record_text(const Record *record, size_t position) {
  return cell_text(position < record->count ? record->cells[position] : cell_blank());
}

bool record_is_number_at(const Record *record, size_t position);
bool record_holds_number(const Record *record);
size_t record_filled_cells(const Record *record);

/* The number of cells up to the last filled one. */
size_t record_extent(const Record *record);

bool record_is_utf8(const Record *record);

#endif
