/* Earlier standings, read back from a file that podium wrote: each row's keys and its place. */
#ifndef PODIUM_SINCE_EARLIER_H
#define PODIUM_SINCE_EARLIER_H

#include "rank/standings.h"

typedef struct {
  uint32_t half_place; /* Twice the place, or 0 where it had none. */
  bool leads_another;  /* Its `decided_by` is filled, so some entry came after it. */
  uint64_t line;
} EarlierRow;

/* Start it zeroed, with `diagnostics` set, and free its arena. */
typedef struct {
  Diagnostics *diagnostics;
  const char *encoding; /* NULL to detect it. */
  Arena arena;
  Location at; /* The file and its tab, with names that last as long as the arena. */
  EarlierRow *rows;
  size_t count;
  Cell **keys; /* For each of today's PlanKeys, a cell for each row. */
  bool has_deciders;
  bool encoding_is_guessed; /* The file is not Unicode. This is set even where the reading fails. */
} Earlier;

/* Fails unless the file is standings with the plan's contest and entry columns. */
bool earlier_read(Earlier *earlier, const Plan *plan, Source source, const char *name);

/* Records why the file cannot serve, and returns false. A `line` of 0 stands for the whole file. */
bool earlier_refuse(const Earlier *earlier, uint64_t line, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
