/* One cell of a sheet, as text. Use decides whether it is a number. */
#ifndef PODIUM_BASE_CELL_H
#define PODIUM_BASE_CELL_H

#include "base/arena.h"
#include "base/text/text.h"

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

/* Unlike a test of its size, this sees through no-break spaces. */
static inline bool cell_is_blank(Cell cell) {
  /* All white space past ASCII begins C2, or goes on with one of these. */
  uint8_t first = (uint8_t)cell.bytes[0];
  uint8_t second = (uint8_t)cell.bytes[1];
  bool may_be =
      (first == 0xC2) | ((first > 0xE0) & (((second | 1) == 0x81) | (second == 0x9A) | (second == 0xBB)));
  return cell.size == 0 || (may_be && text_trim(cell_text(cell)).size == 0);
}

/* Short cells are handled as one block of this size, with no branch on their length. */
enum { CELL_BLOCK = 32 };

/* Returns the end of the copy. It may write up to CELL_BLOCK bytes, whatever the cell's size. */
static inline char *cell_copy(char *into, Cell cell) {
  if (cell.size <= CELL_BLOCK)
    memcpy(into, cell.bytes, CELL_BLOCK);
  else
    memcpy(into, cell.bytes, cell.size);
  return into + cell.size;
}

/* CELL_BLOCK bytes of ones, then as many zeros. */
extern const uint64_t CELL_MASKS[2 * CELL_BLOCK / 8];

/* Word `i` of a cell no longer than CELL_BLOCK, with zeros past its end. */
static inline uint64_t cell_word(Cell cell, size_t i) {
  return load_word(cell.bytes + 8 * i) & load_word((const char *)CELL_MASKS + CELL_BLOCK - cell.size + 8 * i);
}

static inline bool cell_equal(Cell a, Cell b) {
  if (a.size != b.size || a.size > CELL_BLOCK / 2) return text_equal(cell_text(a), cell_text(b));
  return ((cell_word(a, 0) ^ cell_word(b, 0)) | (cell_word(a, 1) ^ cell_word(b, 1))) == 0;
}

/* Sixteen bytes, for which the compiler has vector instructions on any 64-bit processor. */
typedef uint8_t Sixteen __attribute__((vector_size(16)));

static inline Sixteen load_sixteen(const void *from) {
  Sixteen bytes;
  memcpy(&bytes, from, sizeof bytes);
  return bytes;
}

/* Whether any byte is set, of those that lie within a cell no longer than CELL_BLOCK. */
static inline bool cell_any_of(Cell cell, Sixteen first, Sixteen second) {
  const char *masks = (const char *)CELL_MASKS + CELL_BLOCK - cell.size;
  Sixteen both = (first & load_sixteen(masks)) | (second & load_sixteen(masks + sizeof first));
  uint64_t halves[2];
  memcpy(halves, &both, sizeof both);
  return (halves[0] | halves[1]) != 0;
}

static inline bool cell_is_ascii(Cell cell) {
  if (cell.size > CELL_BLOCK) return text_is_ascii(cell_text(cell));
  return !cell_any_of(cell, load_sixteen(cell.bytes) & 0x80,
                      load_sixteen(cell.bytes + sizeof(Sixteen)) & 0x80);
}

/* Call it for each `i` of a loop over these of the cells, which are scattered in memory. */
static inline void cells_look_ahead(const Cell *cells, const uint32_t *indexes, size_t i, size_t count) {
  if (i + 2 * (size_t)PREFETCH_DISTANCE < count) prefetch(&cells[indexes[i + 2 * (size_t)PREFETCH_DISTANCE]]);
  if (i + PREFETCH_DISTANCE >= count) return;
  const char *bytes = cells[indexes[i + PREFETCH_DISTANCE]].bytes;
  prefetch(bytes);
  prefetch(bytes + CELL_BLOCK - 1);
}

/* A cell with a copy of the text. When memory has run out it is blank, and the arena says so. */
Cell cell_new(Arena *arena, Text text, CellKind kind);

/* The same cell, with its text copied. */
Cell cell_keep(Arena *arena, Cell cell);

/* The same for many. `kept` may be `cells`. */
bool cells_keep(Arena *arena, const Cell *cells, size_t count, Cell *kept);

#endif
