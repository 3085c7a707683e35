/* One cell of a sheet, as text. Use decides whether it is a number. */
#ifndef PODIUM_BASE_CELL_H
#define PODIUM_BASE_CELL_H

#include "base/arena.h"
#include "base/text.h"

typedef enum {
  CELL_TYPED, /* As a person spelled it: its column's decimal mark applies. */
  CELL_PLAIN, /* Spelled by a program: a decimal point, no thousands marks, times as 1:02.35, ISO dates. */
  CELL_ERROR, /* A workbook's #DIV/0!, or a formula with no saved value: an error where it is used. */
} CellKind;

/* Valid UTF-8 with no ASCII white space at its ends. `bytes` is never NULL, and MEMORY_PADDING bytes past
 * its end may be read. A blank cell has size 0. */
typedef struct {
  const char *bytes;
  uint32_t size;
  uint16_t kind;  /* A CellKind. */
  uint16_t noted; /* A warning or an error has counted this cell already. */
} Cell;

extern const char CELL_NOTHING[MEMORY_PADDING];

static inline Cell cell_blank(void) { return (Cell){.bytes = CELL_NOTHING}; }
static inline Text cell_text(Cell cell) { return (Text){cell.bytes, cell.size}; }

/* A cell with a copy of the text. When memory has run out it is blank, and the arena says so. */
Cell cell_new(Arena *arena, Text text, CellKind kind);

/* The same cell, with its text copied. */
Cell cell_keep(Arena *arena, Cell cell);

#endif
