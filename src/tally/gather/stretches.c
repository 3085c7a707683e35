#include "tally/gather/stretches.h"

#include "base/platform/threads.h"

enum { ROWS_WORTH_A_STRETCH = 8 };

/* It ends where the next starts. */
typedef struct {
  size_t start;
  uint64_t number;
  Line line;
} RowStretch;

static bool follows(const Rows *rows, size_t i) {
  return rows->numbers[i] == rows->numbers[i - 1] + 1 && rows->lines[i] == rows->lines[i - 1] + 1;
}

bool stretches_suit(const Rows *rows) {
  size_t breaks = 0;
  for (size_t i = 1; i < rows->count; i++) breaks += !follows(rows, i);
  return breaks <= rows->count / ROWS_WORTH_A_STRETCH;
}

static bool extend(Stretches *stretches, uint64_t number, Line line, size_t count) {
  RowStretch more = {stretches->row_count, number, line};
  stretches->row_count += count;
  if (stretches->items.count > 0) {
    const RowStretch *last = (RowStretch *)stretches->items.items + stretches->items.count - 1;
    size_t size = more.start - last->start;
    if (number == last->number + size && line == last->line + size) return true;
  }
  return array_add(&stretches->items, &more, 1, sizeof more);
}

bool stretches_add(Stretches *stretches, const Rows *rows) {
  for (size_t from = 0, to = 0; from < rows->count; from = to) {
    for (to = from + 1; to < rows->count && follows(rows, to);) to++;
    if (!extend(stretches, rows->numbers[from], rows->lines[from], to - from)) return false;
  }
  return stretches->row_count <= INT32_MAX;
}

/* What is left of the row's stretch, from that row on. `*end` gets where it ends. */
static RowStretch stretch_from(const Stretches *stretches, size_t row, size_t *end) {
  const RowStretch *all = stretches->items.items;
  size_t low = 0;
  for (size_t high = stretches->items.count; high - low > 1;) {
    size_t middle = low + (high - low) / 2;
    *(all[middle].start <= row ? &low : &high) = middle;
  }
  *end = low + 1 < stretches->items.count ? all[low + 1].start : stretches->row_count;
  return (RowStretch){row, all[low].number + (row - all[low].start), all[low].line + (row - all[low].start)};
}

bool stretches_copy(Stretches *stretches, const Stretches *other, size_t from, size_t count) {
  for (size_t row = from, end = 0; row < from + count; row = end) {
    RowStretch stretch = stretch_from(other, row, &end);
    if (!extend(stretches, stretch.number, stretch.line, size_min(end, from + count) - row)) return false;
  }
  return true;
}

uint64_t stretches_number_at(const Stretches *stretches, size_t row) {
  return stretch_from(stretches, row, &(size_t){0}).number;
}

typedef struct {
  const Stretches *stretches;
  uint64_t *numbers;
  Line *lines; /* May be NULL. */
} Writing;

static bool write_range(void *context, size_t from, size_t to) {
  const Writing work = *(Writing *)context;
  for (size_t row = from, end = 0; row < to; row = end) {
    RowStretch stretch = stretch_from(work.stretches, row, &end);
    size_t count = size_min(end, to) - row;
    for (size_t i = 0; i < count; i++) work.numbers[row + i] = stretch.number + i;
    for (size_t i = 0; work.lines && i < count; i++) work.lines[row + i] = stretch.line + i;
  }
  return true;
}

bool stretches_spell_out(const Stretches *stretches, size_t threads, uint64_t *numbers, Line *lines) {
  return threads_share(threads, stretches->row_count, write_range, &(Writing){stretches, numbers, lines});
}

/* In a single stretch the lines are the numbers again, a little further on. */
bool stretches_give(const Stretches *stretches, Arena *arena, size_t threads, Rows *rows) {
  const RowStretch *first = stretches->items.items;
  Stretches longer = *stretches;
  bool shares = stretches->items.count == 1 && first->line - first->number < stretches->row_count;
  size_t lead = shares ? (size_t)(first->line - first->number) : stretches->row_count;
  rows->numbers = arena_array(arena, lead + stretches->row_count, sizeof(uint64_t));
  if (!rows->numbers) return false;
  rows->lines = rows->numbers + lead;
  if (shares) longer.row_count += lead;
  return stretches_spell_out(&longer, threads, rows->numbers, shares ? NULL : rows->lines);
}

void stretches_free(Stretches *stretches) {
  array_free(&stretches->items);
  stretches->row_count = 0;
}
