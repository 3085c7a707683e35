#include "read/batch_room.h"

#include "base/memory.h"

bool batch_room_reserve(BatchRoom *room, size_t column_count, size_t rows) {
  if (!room->columns) room->columns = memory_array(column_count, sizeof(Cell *));
  return room->columns &&
         memory_grow(&room->cells, &room->cell_capacity, rows * column_count, sizeof(Cell)) &&
         memory_grow(&room->lines, &room->line_capacity, rows, sizeof(Line));
}

void batch_room_free(BatchRoom *room) {
  memory_free(room->columns);
  memory_free(room->cells);
  memory_free(room->lines);
}
