#include "tally/gather/row_store.h"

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
  store->column_count = store->columns ? column_count : 0;
  return store->columns;
}

bool row_store_add(RowStore *store, Arena *arena, const Rows *rows) {
  if (!make_columns(store, rows->column_count)) return false;
  for (size_t c = 0; c < rows->column_count; c++) {
    Vector column = vector_of_cells(rows->columns[c], rows->count);
    if (rows_parsed(rows, c)) column.numbers = rows->parsed[c];
    if (!vector_store_add(&store->columns[c], arena, &column)) return false;
  }
  const void *items[STORED_ARRAYS] = {rows->lines, rows->numbers, rows->sides, rows->presence, rows->blocks};
  for (size_t a = 0; a < STORED_ARRAYS; a++)
    if (!add_optional(&store->arrays[a], store->count, items[a], rows->count, ITEM_SIZES[a])) return false;
  store->count += rows->count;
  store->has_error_cells |= rows->has_error_cells;
  return true;
}

/* ---- Joining. It goes an array at a time, so that only one is ever held twice. ---- */

/* Rows that follow one another both in their store and in the input. */
typedef struct {
  RowStore *store;
  size_t from, count;
} Run;

static uint64_t number_at(const RowStore *store, size_t row) {
  return row < store->count ? ((const uint64_t *)store->arrays[STORED_NUMBERS].items)[row] : UINT64_MAX;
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
    Run run = {&stores[first], taken[first], 0};
    while (number_at(run.store, run.from + run.count) < next) run.count++;
    assert(run.count > 0 || run.from == run.store->count); /* No two stores have one row. */
    if (run.count == 0) return true;
    taken[first] += run.count;
    if (!array_add(runs, &run, 1, sizeof run)) return false;
  }
}

static bool join_column(const Array *runs, size_t column, VectorStore *joined) {
  for (size_t i = 0; i < runs->count; i++) {
    Run run = ((const Run *)runs->items)[i];
    Vector all = vector_store_view(&run.store->columns[column]);
    Vector part = {numbers_slice(&all.numbers, run.from, run.count), all.cells ? all.cells + run.from : NULL};
    if (!vector_store_add(joined, NULL, &part)) return false;
  }
  return true;
}

static bool join_array(const Array *runs, size_t array, Array *joined) {
  size_t size = ITEM_SIZES[array];
  for (size_t i = 0, held = 0; i < runs->count; i++) {
    Run run = ((const Run *)runs->items)[i];
    const char *items = run.store->arrays[array].items;
    if (!add_optional(joined, held, items ? items + run.from * size : NULL, run.count, size)) return false;
    held += run.count;
  }
  return true;
}

static bool join_runs(RowStore *stores, size_t count, const Array *runs, RowStore *joined) {
  for (const RowStore *store = stores; store < stores + count; store++) {
    joined->count += store->count;
    joined->has_error_cells |= store->has_error_cells;
    if (store->columns && !make_columns(joined, store->column_count)) return false;
  }
  for (size_t c = 0; c < joined->column_count; c++) {
    if (!join_column(runs, c, &joined->columns[c])) return false;
    for (RowStore *store = stores; store < stores + count; store++)
      if (store->columns) vector_store_free(&store->columns[c]);
  }
  for (size_t a = 0; a < STORED_ARRAYS; a++) {
    if (!join_array(runs, a, &joined->arrays[a])) return false;
    for (RowStore *store = stores; store < stores + count; store++) array_free(&store->arrays[a]);
  }
  return true;
}

bool row_stores_join(RowStore *stores, size_t count) {
  Array runs = {0};
  RowStore joined = {0};
  size_t *taken = memory_zeroed(count, sizeof *taken);
  bool ok = taken && find_runs(stores, count, taken, &runs);
  if (ok && runs.count == 1) {
    RowStore *only = ((Run *)runs.items)->store;
    joined = *only;
    *only = (RowStore){0};
  } else {
    ok = ok && join_runs(stores, count, &runs, &joined);
  }
  for (size_t i = 0; i < count; i++) row_store_free(&stores[i]);
  stores[0] = joined;
  memory_free(taken);
  array_free(&runs);
  return ok;
}

/* ---- The end ---- */

bool row_store_hand_over(RowStore *store, Arena *arena, size_t column_count, Rows *rows) {
  *rows = (Rows){store->count,
                 arena_array(arena, column_count, sizeof(Cell *)),
                 column_count,
                 array_hand_over(&store->arrays[STORED_LINES], arena),
                 array_hand_over(&store->arrays[STORED_NUMBERS], arena),
                 array_hand_over(&store->arrays[STORED_SIDES], arena),
                 array_hand_over(&store->arrays[STORED_PRESENCE], arena),
                 array_hand_over(&store->arrays[STORED_BLOCKS], arena),
                 store->has_error_cells,
                 arena_zeroed(arena, column_count, sizeof(Numbers))};
  for (size_t c = 0; !arena->failed && c < column_count; c++) {
    Vector column = vector_of_cells(arena_array(arena, 0, sizeof(Cell)), 0);
    /* A column with no plain number has all its cells, whether it was parsed or not. */
    bool has_numbers = store->columns && store->columns[c].numbers.array;
    if (store->columns) (void)vector_store_hand_over(&store->columns[c], arena, &column);
    rows->columns[c] = column.cells;
    if (has_numbers) rows->parsed[c] = column.numbers;
  }
  row_store_free(store);
  return !arena->failed;
}

void row_store_free(RowStore *store) {
  for (size_t c = 0; c < store->column_count; c++) vector_store_free(&store->columns[c]);
  memory_free(store->columns);
  for (size_t a = 0; a < STORED_ARRAYS; a++) array_free(&store->arrays[a]);
  *store = (RowStore){0};
}
