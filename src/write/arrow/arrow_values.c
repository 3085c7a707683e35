#include "write/arrow/arrow_values.h"

#include "base/platform/threads.h"
#include "number/fixed.h"

#include <stdio.h>

enum { DAY_SECONDS = 86400, MICROSECONDS = 6, NANOSECONDS = 9 };

/* A range of rows has whole bytes of the bitmap, so threads share none. */
_Static_assert(RANGE_ITEMS % 8 == 0, "ranges must not share a byte");

typedef struct {
  const Grid *grid;
  const GridColumn *column;
  size_t count, threads;
  ArrowValues *values;
  atomic_size_t null_count;
  Number *numbers;
  Buffer *texts; /* For each range of rows. */
  int64_t *ends; /* Of each row's text, in its range's. */
} Making;

static void mark_valid(const Making *making, size_t row) {
  ((uint8_t *)making->values->buffers[0])[row / 8] |= (uint8_t)(1 << row % 8);
}

static void *start_values(const Making *making, const char *format, size_t count, size_t size) {
  ArrowValues *values = making->values;
  (void)snprintf(values->format, sizeof values->format, "%s", format);
  values->buffer_count = 2;
  return values->buffers[1] = memory_array(count, size);
}

/* ---- Text ---- */

static bool print_range(void *context, size_t from, size_t to) {
  Making *making = context;
  Buffer text = {0};
  size_t nulls = 0;
  const Standings *standings = making->grid->standings;
  const Ordering *ordering = &standings->ranking.ordering;
  Role role = making->column->role;
  size_t key = role == ROLE_ENTRY ? making->column->index : standings->plan->contest_key_count;
  for (size_t row = from; row < to; row++) {
    size_t start = text.size;
    size_t position = standings_position(standings, row);
    if (role == ROLE_ENTRY || role == ROLE_WHY)
      cells_look_ahead(standings->scores->entries.keys[key], ordering->order, position, ordering->count);
    grid_print(&text, making->grid, making->column, position);
    making->ends[row] = (int64_t)text.size;
    if (text.size > start) mark_valid(making, row);
    nulls += text.size == start;
  }
  making->null_count += nulls;
  making->texts[from / RANGE_ITEMS] = text;
  return !text.failed;
}

static bool join_texts(Making *making) {
  uint64_t total = 0;
  for (size_t i = 0; i < threads_range_count(making->count); i++) total += making->texts[i].size;
  bool is_large = total > INT32_MAX;
  void *offsets = start_values(making, is_large ? "U" : "u", making->count + 1,
                               is_large ? sizeof(int64_t) : sizeof(int32_t));
  char *bytes = making->values->buffers[making->values->buffer_count++] = memory_array((size_t)total, 1);
  if (!offsets || !bytes) return false;
  memset(offsets, 0, sizeof(int32_t) << is_large);
  for (size_t from = 0, start = 0; from < making->count; from += RANGE_ITEMS) {
    Buffer *text = &making->texts[from / RANGE_ITEMS];
    for (size_t row = from; row < size_min(from + RANGE_ITEMS, making->count); row++) {
      int64_t end = (int64_t)start + making->ends[row];
      if (is_large)
        ((int64_t *)offsets)[row + 1] = end;
      else
        ((int32_t *)offsets)[row + 1] = (int32_t)end;
    }
    if (text->size > 0) memcpy(bytes + start, text->bytes, text->size);
    start += text->size;
    buffer_free(text);
  }
  return true;
}

static bool make_texts(Making *making) {
  size_t ranges = threads_range_count(making->count);
  making->texts = memory_zeroed(ranges, sizeof(Buffer));
  making->ends = memory_array(making->count, sizeof(int64_t));
  bool ok = making->texts && making->ends &&
            threads_share(making->threads, making->count, print_range, making) && join_texts(making);
  for (size_t i = 0; making->texts && i < ranges; i++) buffer_free(&making->texts[i]);
  memory_free(making->texts);
  memory_free(making->ends);
  return ok;
}

/* ---- Numbers ---- */

static bool fetch_range(void *context, size_t from, size_t to) {
  Making *making = context;
  size_t nulls = 0;
  for (size_t row = from; row < to; row++)
    making->numbers[row] =
        grid_number(making->grid, making->column, standings_position(making->grid->standings, row));
  for (size_t row = from; row < to; row++) {
    bool is_null = number_is_blank(making->numbers[row]);
    if (is_null)
      making->numbers[row] = number_whole(0);
    else
      mark_valid(making, row);
    nulls += is_null;
  }
  making->null_count += nulls;
  return true;
}

/* The fewest places at which every number is exact, or -1 where that is more than `most`. */
static int find_scale(const Making *making, int most) {
  int scale = 0;
  for (size_t row = 0; row < making->count; row++)
    for (Fixed fixed = 0; !number_to_fixed(making->numbers[row], scale, &fixed);)
      if (++scale > most) return -1;
  return scale;
}

/* This and the next give false where a number does not fit. Those that are not exact are rounded. */
static bool fill_int64(const Making *making, int scale, Arena *arena, int64_t *values) {
  for (size_t row = 0; row < making->count; row++) {
    Number number = making->numbers[row];
    Fixed fixed = 0;
    if (!number_to_fixed(number, scale, &fixed)) {
      arena_reset(arena);
      (void)number_round(arena, number, scale, ROUND_HALF_AWAY, &number);
      if (number_is_blank(number) || !number_to_fixed(number, scale, &fixed)) return false;
    }
    if (fixed < -INT64_MAX || fixed > INT64_MAX) return false;
    values[row] = (int64_t)fixed;
  }
  return true;
}

static bool fill_decimals(const Making *making, int scale, char *values) {
  for (size_t row = 0; row < making->count; row++) {
    Fixed fixed = 0;
    if (!number_to_fixed(making->numbers[row], scale, &fixed)) return false;
    memcpy(values + row * sizeof fixed, &fixed, sizeof fixed);
  }
  return true;
}

static bool fill_doubles(void *context, size_t from, size_t to) {
  const Making *making = context;
  double *values = making->values->buffers[1];
  for (size_t row = from; row < to; row++) values[row] = number_nearest_double(making->numbers[row]);
  return true;
}

/* Each of these leaves the column without values where they do not fit its type. */

static bool keep_if(const Making *making, bool fits) {
  if (fits) return true;
  memory_free(making->values->buffers[1]);
  making->values->buffers[1] = NULL;
  return true;
}

static bool try_int64(const Making *making, const char *format, int scale) {
  if (making->values->buffers[1]) return true;
  Arena arena = {0};
  int64_t *values = start_values(making, format, making->count, sizeof *values);
  bool ok = values && keep_if(making, fill_int64(making, scale, &arena, values)) && !arena.failed;
  arena_free(&arena);
  return ok;
}

static bool try_days(const Making *making) {
  int32_t *days = start_values(making, "tdD", making->count, sizeof *days);
  bool fits = days;
  for (size_t row = 0; fits && row < making->count; row++) {
    int64_t seconds = 0;
    fits = number_to_whole(making->numbers[row], &seconds) && seconds % DAY_SECONDS == 0 &&
           seconds / DAY_SECONDS >= INT32_MIN && seconds / DAY_SECONDS <= INT32_MAX;
    days[row] = fits ? (int32_t)(seconds / DAY_SECONDS) : 0;
  }
  return days && keep_if(making, fits);
}

static bool try_decimals(const Making *making, int scale) {
  if (making->values->buffers[1]) return true;
  char format[sizeof making->values->format];
  (void)snprintf(format, sizeof format, "d:%d,%u", FIXED_DIGITS, (uint8_t)scale);
  char *values = start_values(making, format, making->count, sizeof(Fixed));
  return values && keep_if(making, fill_decimals(making, scale, values));
}

static bool try_times(const Making *making) {
  bool is_date = making->column->format == FORMAT_DATE;
  return (!is_date || try_days(making)) &&
         (find_scale(making, MICROSECONDS) >= 0 ||
          try_int64(making, is_date ? "tsn:UTC" : "tDn", NANOSECONDS)) &&
         try_int64(making, is_date ? "tsu:UTC" : "tDu", MICROSECONDS);
}

static bool fill_numbers(Making *making) {
  if (making->column->format != FORMAT_PLAIN && !try_times(making)) return false;
  int scale = making->values->buffers[1] ? -1 : find_scale(making, FIXED_DIGITS);
  if ((scale == 0 && !try_int64(making, "l", 0)) || (scale >= 0 && !try_decimals(making, scale)))
    return false;
  return making->values->buffers[1] || (start_values(making, "g", making->count, sizeof(double)) &&
                                        threads_share(making->threads, making->count, fill_doubles, making));
}

static bool make_numbers(Making *making) {
  making->numbers = memory_array(making->count, sizeof(Number));
  bool ok = making->numbers && threads_share(making->threads, making->count, fetch_range, making) &&
            fill_numbers(making);
  memory_free(making->numbers);
  return ok;
}

bool arrow_values_make(const Grid *grid, const GridColumn *column, ArrowValues *values) {
  const Standings *standings = grid->standings;
  Making making = {grid, column, standings->row_count, standings->tally->context.threads, .values = values};
  values->buffers[0] = memory_zeroed(making.count / 8 + 1, 1);
  bool ok = values->buffers[0] && (grid_holds_numbers(grid, column) ? make_numbers : make_texts)(&making);
  values->null_count = (int64_t)making.null_count;
  return ok;
}
