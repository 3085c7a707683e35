/* The results page as data: the same columns, cells, bars and honours, written as JSON. */
#ifndef PODIUM_PAGES_RESULTS_BOARD_H
#define PODIUM_PAGES_RESULTS_BOARD_H

#include "pages/honours.h"
#include "pages/results/bars.h"
#include "write/listing.h"

typedef struct {
  Listing listing; /* It stands for all the contests, so each row has a cell for every column. */
  Honours honours;
  BarScale *bars; /* For each contest. */
} Board;

/* Whether it succeeds or not, call board_free. The board must not move. */
bool board_make(Board *board, const Standings *standings, bool with_details);
void board_free(Board *board);

bool board_send(Board *board, const Destination *destination);
bool board_send_rows(Board *board, size_t from, size_t count, const Destination *destination);

/* False when memory has run out. */
bool board_find(const Board *board, Text text, size_t *rows, size_t most, size_t *count);

#endif
