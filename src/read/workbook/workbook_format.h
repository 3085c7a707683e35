/* What each kind of workbook provides: its list of sheets, and then one sheet's rows, into the grid. */
#ifndef PODIUM_READ_WORKBOOK_WORKBOOK_FORMAT_H
#define PODIUM_READ_WORKBOOK_WORKBOOK_FORMAT_H

#include "read/workbook/workbook.h"
#include "read/workbook/workbook_grid.h"

typedef struct {
  Zip *zip;
  Arena arena;
  WorkbookGrid grid;
  SheetTab *tabs;
  size_t tab_count;
} Book;

/* Each function that gives false or NULL has failed. */
typedef struct {
  const char *telltale; /* A part that only this kind has. */
  /* Lists the tabs, and gives what the other functions take as `reader`. */
  void *(*open)(Book *book);
  /* Tabs may be started in any order, and left before their end. */
  bool (*start)(void *reader, size_t tab);
  /* Puts the next row in the grid, or sets `ended`. */
  bool (*read_row)(void *reader, bool *ended);
  void (*close)(void *reader);
} WorkbookFormat;

extern const WorkbookFormat XLSX_FORMAT;
extern const WorkbookFormat ODS_FORMAT;

/* Copies the name, which may be NULL. */
SheetTab *book_add_tab(Book *book, const char *name, bool is_hidden);

#endif
