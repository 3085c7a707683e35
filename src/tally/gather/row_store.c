#include "tally/gather/row_store.h"

#include "base/platform/threads.h"

#include <assert.h>

static const size_t ITEM_SIZES[STORED_ARRAYS] = {sizeof(Line), sizeof(uint64_t), 1, 1, sizeof(uint64_t)};

static bool add_zeros(Array *array, size_t count, size_t size) {
  void *added = array_add(array, NULL, count, size);
  return added && memset(added, 0, count * size);
}

/* An array that some batches lack stands for zeros there, and takes no room until one has it. */
static bool add_optional(Array *array, size_t held, const void *items, size_t count, size_t size) {
  if (!items) return !array->items || add_zeros(array, count, size);
  return add_zeros(array, held - array->count, size) && array_add(array, items, count, size);
}

static bool make_columns(RowStore *store, size_t column_count) {
  if (!store->columns) store->columns = memory_zeroed(column_count, sizeof(VectorStore));
  if (!store->ids) store->ids = memory_zeroed(column_count, sizeof(Array));
  store->column_count = store->columns && store->ids ? column_count : 0;
  return store->columns && store->ids;
}

/* The arrays of ids are numbered after the others. */
static Array *array_at(RowStore *store, size_t array) {
  return array < STORED_ARRAYS ? &store->arrays[array] : &store->ids[array - STORED_ARRAYS];
}

static size_t item_size(size_t array) { return array < STORED_ARRAYS ? ITEM_SIZES[array] : sizeof(uint32_t); }

bool row_store_spell_out(RowStore *store) {
  size_t count = store->stretches.row_count;
  if (count == 0) return true;
  uint64_t *numbers = array_add(&store->arrays[STORED_NUMBERS], NULL, count, sizeof *numbers);
  Line *lines = array_add(&store->arrays[STORED_LINES], NULL, count, sizeof *lines);
  bool ok = numbers && lines && stretches_spell_out(&store->stretches, 1, numbers, lines);
  stretches_free(&store->stretches);
  return ok;
}

bool row_store_add(RowStore *store, Arena *arena, const Rows *rows) {
  if (!make_columns(store, rows->column_count)) return false;
  for (size_t c = 0; c < rows->column_count; c++) {
    if (rows_ids(rows, c)) {
      if (!array_add(&store->ids[c], rows->ids[c].ids, rows->count, sizeof(uint32_t))) return false;
      continue;
    }
    Vector column = vector_of_cells(rows->columns[c], rows->count);
    if (rows_parsed(rows, c)) column.numbers = rows->parsed[c];
    if (!vector_store_add(&store->columns[c], arena, &column)) return false;
  }
  bool stretches = !store->arrays[STORED_NUMBERS].items && stretches_suit(rows);
  if (stretches ? !stretches_add(&store->stretches, rows) : !row_store_spell_out(store)) return false;
  const void *items[STORED_ARRAYS] = {stretches ? NULL : rows->lines, stretches ? NULL : rows->numbers,
                                      rows->sides, rows->presence, rows->blocks};
  for (size_t a = 0; a < STORED_ARRAYS; a++)
    if (!add_optional(&store->arrays[a], store->count, items[a], rows->count, ITEM_SIZES[a])) return false;
  store->count += rows->count;
  store->has_error_cells |= rows->has_error_cells;
  return true;
}

bool row_store_view(const RowStore *store, Arena *arena, Rows *rows) {
  const Array *arrays = store->arrays;
  size_t width = store->column_count;
  *rows = (Rows){store->count,
                 arena_array(arena, width, sizeof(Cell *)),
                 width,
                 arrays[STORED_LINES].items,
                 arrays[STORED_NUMBERS].items,
                 arrays[STORED_SIDES].items,
                 arrays[STORED_PRESENCE].items,
                 arrays[STORED_BLOCKS].items,
                 store->has_error_cells,
                 arena_zeroed(arena, width, sizeof(Numbers)),
                 arena_zeroed(arena, width, sizeof(TextIds))};
  for (size_t c = 0; !arena->failed && c < width; c++) {
    Vector column = vector_store_view(&store->columns[c]);
    rows->ids[c].ids = store->ids[c].items;
    rows->columns[c] = column.cells;
    if (store->columns[c].numbers.array) rows->parsed[c] = column.numbers;
  }
  return !arena->failed &&
         (store->stretches.row_count == 0 || stretches_give(&store->stretches, arena, 1, rows));
}

/* ---- Thinning ---- */

/* The first `still` are where they should be. */
static void keep_items(Array *array, size_t size, const uint32_t *kept, size_t still, size_t count) {
  if (!array->items) return;
  array_pick((char *)array->items + still * size, array->items, size, kept + still, count - still);
  array->count = count;
}

bool row_store_keep(RowStore *store, const uint32_t *kept, size_t count) {
  Numbers blanks = numbers_constant(count, number_blank());
  size_t still = 0;
  while (still < count && kept[still] == still) still++;
  for (size_t a = 0; a < STORED_ARRAYS + store->column_count; a++)
    keep_items(array_at(store, a), item_size(a), kept, still, count);
  for (VectorStore *column = store->columns; column < store->columns + store->column_count; column++) {
    if (!column->cells.items) continue;
    keep_items(&column->cells, sizeof(Cell), kept, still, count);
    number_store_free(&column->numbers);
    if (!number_store_add(&column->numbers, NULL, &blanks)) return false;
  }
  store->count = count;
  return true;
}

bool row_store_move_text(RowStore *store, Arena *arena) {
  for (size_t c = 0; c < store->column_count; c++) {
    const Array *cells = &store->columns[c].cells;
    if (cells->items && !cells_keep(arena, cells->items, cells->count, cells->items)) return false;
  }
  return true;
}

/* ---- Joining. Each thread takes an array at a time, so that few are ever held twice. ---- */

/* Rows that follow one another both in their store and in the input. */
typedef struct {
  RowStore *store;
  size_t from, count;
} Run;

static uint64_t number_at(const RowStore *store, size_t row) {
  if (row >= store->count) return UINT64_MAX;
  return store->stretches.row_count > 0 ? stretches_number_at(&store->stretches, row)
                                        : ((const uint64_t *)store->arrays[STORED_NUMBERS].items)[row];
}

/* The first row, from `low` on, that has this number or a later one. */
static size_t first_reaching(const RowStore *store, size_t low, uint64_t number) {
  for (size_t high = store->count; low < high;) {
    size_t middle = low + (high - low) / 2;
    if (number_at(store, middle) < number)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* `taken` starts as 0 for each store. */
static bool find_runs(RowStore *stores, size_t count, size_t *taken, Array *runs) {
  for (;;) {
    size_t first = 0;
    uint64_t next = UINT64_MAX;
    for (size_t i = 1; i < count; i++) {
      uint64_t ours = number_at(&stores[i], taken[i]);
      uint64_t least = number_at(&stores[first], taken[first]);
      next = uint64_min(next, uint64_max(ours, least));
      if (ours < least) first = i;
    }
    Run run = {&stores[first], taken[first],
               first_reaching(&stores[first], taken[first], next) - taken[first]};
    assert(run.count > 0 || run.from == run.store->count); /* No two stores have one row. */
    if (run.count == 0) return true;
    taken[first] += run.count;
    if (!array_add(runs, &run, 1, sizeof run)) return false;
  }
}

typedef struct {
  RowStore *stores;
  size_t store_count;
  const Run *runs;
  size_t run_count, row_count;
} Joining;

static bool join_column(const Joining *joining, size_t column) {
  VectorStore joined = {0};
  bool ok = true;
  for (const Run *run = joining->runs; ok && run < joining->runs + joining->run_count; run++) {
    Vector all = vector_store_view(&run->store->columns[column]);
    if (all.numbers.count == 0) break; /* The column has ids. */
    Vector part = {numbers_slice(&all.numbers, run->from, run->count),
                   all.cells ? all.cells + run->from : NULL};
    ok = vector_store_add(&joined, NULL, &part);
  }
  for (size_t i = 0; i < joining->store_count; i++) vector_store_free(&joining->stores[i].columns[column]);
  joining->stores[0].columns[column] = joined;
  return ok;
}

/* The first store's array grows, and is filled from its end, so that its own items move before they are
 * overwritten. */
static bool join_array(const Joining *joining, size_t array) {
  size_t size = item_size(array);
  bool is_used = false;
  for (size_t i = 0; i < joining->store_count; i++)
    is_used |= array_at(&joining->stores[i], array)->count > 0;
  if (!is_used) return true;
  Array *ours = array_at(joining->stores, array);
  char *joined = memory_resize(ours->items, joining->row_count, size);
  if (!joined) return false;
  ours->items = joined;
  for (size_t i = joining->run_count, at = joining->row_count; i-- > 0;) {
    Run run = joining->runs[i];
    const Array *from = array_at(run.store, array);
    at -= run.count;
    if (from->count > 0)
      memmove(joined + at * size, (const char *)from->items + run.from * size, run.count * size);
    else
      memset(joined + at * size, 0, run.count * size);
  }
  ours->count = ours->capacity = joining->row_count;
  for (size_t i = 1; i < joining->store_count; i++) array_free(array_at(&joining->stores[i], array));
  return true;
}

static bool join_one(void *context, size_t job, size_t thread) {
  (void)thread;
  const Joining *joining = context;
  size_t column_count = joining->stores->column_count;
  return job < column_count ? join_column(joining, job) : join_array(joining, job - column_count);
}

/* They stay stretches only if every store has its rows so. */
static bool join_stretches(const Joining *joining) {
  size_t stretched = 0;
  for (size_t i = 0; i < joining->store_count; i++) stretched += joining->stores[i].stretches.row_count;
  bool ok = true;
  if (stretched < joining->row_count) {
    for (size_t i = 0; ok && i < joining->store_count; i++) ok = row_store_spell_out(&joining->stores[i]);
    return ok;
  }
  Stretches joined = {0};
  for (const Run *run = joining->runs; ok && run < joining->runs + joining->run_count; run++)
    ok = stretches_copy(&joined, &run->store->stretches, run->from, run->count);
  stretches_free(&joining->stores->stretches);
  joining->stores->stretches = joined;
  return ok;
}

static bool join_runs(RowStore *stores, size_t count, const Array *runs) {
  Joining joining = {stores, count, runs->items, runs->count, 0};
  size_t column_count = joining.runs->store->column_count;
  for (size_t i = 0; i < count; i++) {
    joining.row_count += stores[i].count;
    stores->has_error_cells |= stores[i].has_error_cells;
    if (!make_columns(&stores[i], column_count)) return false;
  }
  stores->count = joining.row_count;
  return joining.row_count <= INT32_MAX && join_stretches(&joining) &&
         threads_run(size_min(count, threads_range_count(joining.row_count)),
                     STORED_ARRAYS + 2 * column_count, join_one, &joining);
}

bool row_stores_join(RowStore *stores, size_t count) {
  Array runs = {0};
  size_t *taken = memory_zeroed(count, sizeof *taken);
  bool ok = taken && find_runs(stores, count, taken, &runs);
  if (ok && runs.count == 1) {
    RowStore *only = ((Run *)runs.items)->store;
    RowStore first = stores[0];
    stores[0] = *only;
    *only = first;
  }
  ok = ok && (runs.count <= 1 || join_runs(stores, count, &runs));
  for (size_t i = 1; i < count; i++) row_store_free(&stores[i]);
  memory_free(taken);
  array_free(&runs);
  return ok;
}

/* ---- The end ---- */

bool row_store_hand_over(RowStore *store, Arena *arena, size_t column_count, size_t threads, Rows *rows) {
  *rows = (Rows){store->count,
                 arena_array(arena, column_count, sizeof(Cell *)),
                 column_count,
                 array_hand_over(&store->arrays[STORED_LINES], arena),
                 array_hand_over(&store->arrays[STORED_NUMBERS], arena),
                 array_hand_over(&store->arrays[STORED_SIDES], arena),
                 array_hand_over(&store->arrays[STORED_PRESENCE], arena),
                 array_hand_over(&store->arrays[STORED_BLOCKS], arena),
                 store->has_error_cells,
                 arena_zeroed(arena, column_count, sizeof(Numbers)),
                 arena_zeroed(arena, column_count, sizeof(TextIds))};
  for (size_t c = 0; !arena->failed && c < column_count; c++) {
    if (store->ids) rows->ids[c].ids = array_hand_over(&store->ids[c], arena);
    Vector column = vector_of_cells(arena_array(arena, 0, sizeof(Cell)), 0);
    /* A column with no plain number has all its cells, whether it was parsed or not. */
    bool has_numbers = store->columns && store->columns[c].numbers.array;
    if (store->columns) (void)vector_store_hand_over(&store->columns[c], arena, &column);
    rows->columns[c] = column.cells;
    if (has_numbers) rows->parsed[c] = column.numbers;
  }
  bool ok = store->stretches.row_count == 0 || stretches_give(&store->stretches, arena, threads, rows);
  row_store_free(store);
  return ok && !arena->failed;
}

void row_store_free(RowStore *store) {
  for (size_t c = 0; c < store->column_count; c++) {
    vector_store_free(&store->columns[c]);
    array_free(&store->ids[c]);
  }
  memory_free(store->columns);
  memory_free(store->ids);
  stretches_free(&store->stretches);
  for (size_t a = 0; a < STORED_ARRAYS; a++) array_free(&store->arrays[a]);
  *store = (RowStore){0};
}
