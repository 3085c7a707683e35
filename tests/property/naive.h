/* What criteria mean, worked out as plainly as can be with GMP, and with none of the engine. */
#ifndef PODIUM_TESTS_NAIVE_H
#define PODIUM_TESTS_NAIVE_H

#include "chance.h"

#include <gmp.h>

enum { MOST_NAMES = 7, MOST_LINES = 14, MOST_ROWS = 2 * MOST_LINES, ROUNDS = 3, HEAP_SIZE = 1 << 16 };

/* NULL is blank. */
typedef mpq_srcptr Value;

typedef struct {
  mpq_t *values;
  size_t used;
} Heap;

/* One line of the sheet, or one side of it. */
typedef struct {
  int contest, entry, name, rival, round;
  Value x, y, a, b;
} Row;

/* Who is compared, and by which rows: a contest, or the entries that are tied. */
typedef struct {
  Heap *heap;
  uint32_t entries; /* A bit for each. */
  Row rows[MOST_ROWS];
  size_t row_count;
} Field;

typedef struct {
  Value values[2 * MOST_ROWS];
  int keys[2 * MOST_ROWS];
  size_t count;
  bool only_blanks;
} Pile;

/* A criterion is OUTER(AGGREGATE(CUT(SOURCE, n) [by round])). */
typedef enum { PLAIN, THIRDS, FILTERED, RANGE, PER_ROUND, ROUND_PLACE, BEHIND, RIVAL_TOTAL, SOURCES } Source;
typedef enum { UNCUT, LARGEST, SMALLEST, DROP_LARGEST, DROP_SMALLEST, TRIM, DISTINCT, CUTS } Cutting;
typedef enum { SUM, MEAN, MEDIAN, MIN, MAX, COUNT, COUNTBACK, FIRST, LAST, AGGREGATES } Aggregate;
typedef enum { BARE, PLACE, AVERAGE_PLACE, ABOVE_MEAN, OUTERS } Outer;

typedef struct {
  Source source;
  Cutting cut;
  size_t n;
  Aggregate aggregate;
  Outer outer;
  bool by_round, lowest;
} Criterion;

static inline bool has_entry(uint32_t entries, int entry) { return entries >> entry & 1; }

static inline mpq_ptr fresh(Heap *heap) {
  assert_true(heap->used < HEAP_SIZE);
  return heap->values[heap->used++];
}

static inline Value fraction(Heap *heap, size_t above, size_t under) {
  mpq_ptr value = fresh(heap);
  mpq_set_ui(value, above, under);
  mpq_canonicalize(value);
  return value;
}

static inline Value work(Heap *heap, void (*operation)(mpq_ptr, mpq_srcptr, mpq_srcptr), Value a, Value b) {
  if (!a || !b) return NULL;
  mpq_ptr value = fresh(heap);
  operation(value, a, b);
  return value;
}

/* Negative where `a` is better. A blank is worse than any value. */
static inline int compare_values(Value a, Value b, bool lowest) {
  if (!a || !b) return !a - !b;
  return lowest ? mpq_cmp(a, b) : mpq_cmp(b, a);
}

/* ---- Piles ---- */

static inline void offer(Pile *pile, Value value, int key) {
  pile->only_blanks = !value && pile->count == 0;
  pile->keys[pile->count] = key;
  pile->values[pile->count] = value;
  pile->count += value != NULL;
}

/* Negative where item `i` of `a` is better than item `k` of `b`. */
static inline int compare_items(const Pile *a, size_t i, const Pile *b, size_t k, bool lowest) {
  return a->keys[i] != b->keys[k] ? b->keys[k] - a->keys[i]
                                  : compare_values(a->values[i], b->values[k], lowest);
}

/* The greatest key first, and then the best value. */
static inline void sort_pile(Pile *pile, bool lowest) {
  for (size_t i = 0; i < pile->count; i++) {
    for (size_t k = i + 1; k < pile->count; k++) {
      if (compare_items(pile, i, pile, k, lowest) <= 0) continue;
      Value value = pile->values[i];
      int key = pile->keys[i];
      pile->values[i] = pile->values[k], pile->keys[i] = pile->keys[k];
      pile->values[k] = value, pile->keys[k] = key;
    }
  }
}

static inline Pile cut_pile(Pile pile, Cutting cut, size_t n) {
  if (cut == UNCUT) return pile;
  sort_pile(&pile, cut == SMALLEST || cut == DROP_SMALLEST);
  Pile kept = {.only_blanks = pile.only_blanks};
  for (size_t i = 0; i < pile.count; i++) {
    bool keeps = cut == DISTINCT ? i == 0 || !mpq_equal(pile.values[i], pile.values[i - 1])
                 : cut == TRIM   ? pile.count <= 2 * n || (i >= n && i + n < pile.count)
                                 : (i < n) == (cut == LARGEST || cut == SMALLEST);
    if (keeps) offer(&kept, pile.values[i], 0);
  }
  return kept;
}

static inline Value aggregate(Heap *heap, Pile pile, Aggregate kind) {
  size_t count = pile.count;
  if (kind == COUNT) return fraction(heap, count, 1);
  if (count == 0) return kind == SUM && !pile.only_blanks ? fraction(heap, 0, 1) : NULL;
  if (kind == FIRST || kind == LAST) {
    size_t chosen = 0;
    for (size_t i = 1; i < count; i++)
      if ((pile.keys[i] < pile.keys[chosen]) == (kind == FIRST)) chosen = i;
    return pile.values[chosen];
  }
  sort_pile(&pile, true);
  if (kind == MIN || kind == MAX) return pile.values[kind == MIN ? 0 : count - 1];
  if (kind == MEDIAN)
    return work(heap, mpq_div, work(heap, mpq_add, pile.values[(count - 1) / 2], pile.values[count / 2]),
                fraction(heap, 2, 1));
  mpq_ptr sum = fresh(heap);
  mpq_set_ui(sum, 0, 1);
  for (size_t i = 0; i < count; i++) mpq_add(sum, sum, pile.values[i]);
  return kind == SUM ? sum : work(heap, mpq_div, sum, fraction(heap, count, 1));
}

static inline Value place_in(Heap *heap, const Pile *pile, Value value, bool lowest, bool averages) {
  size_t better = 0;
  size_t level = 0;
  for (size_t i = 0; value && i < pile->count; i++) {
    better += compare_values(pile->values[i], value, lowest) < 0;
    level += compare_values(pile->values[i], value, lowest) == 0;
  }
  return value ? fraction(heap, 2 * better + 1 + (averages ? level : 1), 2) : NULL;
}

/* ---- Criteria ---- */

enum { ANY = -1 };

static inline Pile gather_x(const Field *field, int entry, int name, int round) {
  Pile pile = {0};
  for (const Row *row = field->rows; row < field->rows + field->row_count; row++)
    if ((entry == ANY || row->entry == entry) && (name == ANY || row->name == name) &&
        (round == ANY || row->round == round))
      offer(&pile, row->x, 0);
  return pile;
}

static inline Value value_of_row(const Field *field, const Row *row, Source source) {
  Heap *heap = field->heap;
  if (source == THIRDS) return work(heap, mpq_add, work(heap, mpq_div, row->x, fraction(heap, 3, 1)), row->y);
  if (source == PER_ROUND) return aggregate(heap, gather_x(field, row->entry, ANY, row->round), SUM);
  Pile others =
      source == RIVAL_TOTAL ? gather_x(field, ANY, row->rival, ANY) : gather_x(field, ANY, ANY, row->round);
  if (source == ROUND_PLACE) return place_in(heap, &others, row->x, true, false);
  if (source == BEHIND) return work(heap, mpq_sub, row->x, aggregate(heap, others, MAX));
  if (source == RIVAL_TOTAL) return others.count > 0 ? aggregate(heap, others, SUM) : NULL;
  return row->x;
}

static inline Pile pile_of(const Field *field, int entry, Criterion criterion) {
  Pile pile = {0};
  bool has_met[ROUNDS] = {0};
  for (const Row *row = field->rows; row < field->rows + field->row_count; row++) {
    if (row->entry != entry || (criterion.source == PER_ROUND && has_met[row->round]) ||
        (criterion.source == FILTERED && (!row->y || mpq_cmp_ui(row->y, 1, 1) <= 0)))
      continue;
    has_met[row->round] = true;
    int key = criterion.by_round ? row->round : 0;
    if (criterion.source == RANGE) offer(&pile, row->a, key);
    offer(&pile, criterion.source == RANGE ? row->b : value_of_row(field, row, criterion.source), key);
  }
  return cut_pile(pile, criterion.cut, criterion.n);
}

/* Each entry's result, as a pile: empty for a blank, and of one value unless it is a countback. */
static inline void evaluate(const Field *field, Criterion criterion, Pile results[MOST_LINES]) {
  Heap *heap = field->heap;
  Value values[MOST_LINES] = {0};
  Pile all = {0};
  for (int entry = 0; entry < MOST_LINES; entry++) {
    if (!has_entry(field->entries, entry)) continue;
    results[entry] = pile_of(field, entry, criterion);
    if (criterion.aggregate == COUNTBACK)
      sort_pile(&results[entry], criterion.lowest);
    else
      offer(&all, values[entry] = aggregate(heap, results[entry], criterion.aggregate), 0);
  }
  for (int entry = 0; criterion.aggregate != COUNTBACK && entry < MOST_LINES; entry++) {
    Value value = values[entry];
    if (value && criterion.outer == ABOVE_MEAN)
      value = work(heap, mpq_sub, value, aggregate(heap, all, MEAN));
    if (criterion.outer == PLACE || criterion.outer == AVERAGE_PLACE)
      value = place_in(heap, &all, value, false, criterion.outer == AVERAGE_PLACE);
    results[entry] = (Pile){0};
    offer(&results[entry], value, 0);
  }
}

/* Negative where `a` is better. */
static inline int compare_results(const Pile *a, const Pile *b, bool lowest) {
  for (size_t i = 0; i < a->count && i < b->count; i++)
    if (compare_items(a, i, b, i, lowest) != 0) return compare_items(a, i, b, i, lowest);
  return (int)b->count - (int)a->count;
}

#endif
