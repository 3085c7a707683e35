#include "base/cell.h"

const char CELL_NOTHING[MEMORY_PADDING] = {0};
const uint64_t CELL_MASKS[2 * CELL_BLOCK / 8] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};

Cell cell_new(Arena *arena, Text text, CellKind kind) {
  char *bytes = text.size > 0 ? arena_bytes(arena, text.size) : NULL;
  if (!bytes) return cell_blank();
  memcpy(bytes, text.bytes, text.size);
  return (Cell){.bytes = bytes, .size = (uint32_t)text.size, .kind = (uint16_t)kind};
}

Cell cell_keep(Arena *arena, Cell cell) {
  Cell copy = cell_new(arena, cell_text(cell), (CellKind)cell.kind);
  copy.noted = cell.noted;
  return copy;
}

bool cells_keep(Arena *arena, const Cell *cells, size_t count, Cell *kept) {
  size_t total = 0;
  for (size_t i = 0; i < count; i++) total += cells[i].size;
  char *bytes = arena_bytes(arena, total + CELL_BLOCK);
  for (size_t i = 0; bytes && i < count; i++) {
    const Cell cell = cells[i];
    kept[i] = (Cell){bytes, cell.size, cell.kind, cell.noted};
    bytes = cell_copy(bytes, cell);
  }
  return bytes;
}
