/* The memory in which a thread lays out one batch after another. A zeroed BatchRoom is empty and ready. */
#ifndef PODIUM_READ_BATCH_ROOM_H
#define PODIUM_READ_BATCH_ROOM_H

#include "read/batch.h"

typedef struct {
  Cell **columns; /* The reader points them into `cells`. */
  Cell *cells;
  Line *lines;
  size_t cell_capacity, line_capacity;
} BatchRoom;

/* `column_count` must be the same in every call. */
bool batch_room_reserve(BatchRoom *room, size_t column_count, size_t rows);

void batch_room_free(BatchRoom *room);

#endif
