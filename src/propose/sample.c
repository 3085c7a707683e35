#include "propose/sample.h"

#include "base/text/case_fold.h"
#include "number/read/date.h"
#include "number/read/word_form.h"

#include <math.h>
#include <stdlib.h>

/* A wide sheet gets fewer rows, so that the time is the same for any. */
enum { MOST_ROWS = 20000, MOST_CELLS = 100000, FEWEST_ROWS = 20, BATCH_ROWS = 64 };

typedef struct {
  Sample *sample;
  size_t most_rows;
} Sampler;

static bool take_batch(void *context, size_t thread, Batch *batch) {
  (void)thread;
  Sampler *sampler = context;
  Sample *sample = sampler->sample;
  size_t count = size_min(batch->count, sampler->most_rows - sample->row_count);
  for (size_t c = 0; c < sample->columns.count; c++)
    if (!cells_keep(&sample->arena, batch->columns[c], count,
                    sample->columns.items[c]->cells + sample->row_count))
      return false;
  sample->row_count += count;
  sample->is_partial = sample->row_count == sampler->most_rows;
  return !sample->is_partial;
}

static void count_cell(Sample *sample, SampleColumn *column, size_t row, Typed typed) {
  column->filled++;
  if (typed.verdict != TYPED_NUMBER) {
    Number seconds;
    column->dates +=
        date_read(&sample->arena, cell_text(column->cells[row]), DATE_ANY_CLEAR, &seconds) != DATE_NOT_A_DATE;
    return;
  }
  double value = column->values[row] = number_approximate(typed.value);
  column->least = column->numbers > 0 ? fmin(column->least, value) : value;
  column->most = column->numbers > 0 ? fmax(column->most, value) : value;
  column->numbers++;
  column->times += typed.is_time;
  column->amounts += typed.currency.size > 0;
}

static bool survey(Sample *sample, SampleColumn *column, Buffer *folded) {
  Arena *arena = &sample->arena;
  column->ids = arena_array(arena, sample->row_count, sizeof *column->ids);
  column->values = arena_array(arena, sample->row_count, sizeof *column->values);
  for (size_t row = 0; !arena->failed && row < sample->row_count; row++) {
    Text text = cell_text(column->cells[row]);
    Typed typed = typed_number(arena, text, MARK_OPEN);
    if (typed.verdict == TYPED_AMBIGUOUS) typed = typed_number(arena, text, MARK_POINT);
    WordForm form;
    if (typed.verdict == TYPED_TEXT && word_form_parse(text, &form) && form.kind == WORDS_OUT_OF)
      typed = typed_word_form(arena, &form, MARK_POINT);
    column->ids[row] = NO_INDEX;
    column->values[row] = NAN;
    if (typed.verdict == TYPED_BLANK) continue;
    count_cell(sample, column, row, typed);
    folded->size = 0;
    case_fold_key(folded, text);
    Cell key = cell_new(arena, buffer_text(folded), CELL_TYPED);
    if (folded->failed || !hash_table_add(&sample->keys, &key, 1, &column->ids[row])) return false;
  }
  if (arena->failed) return false;
  column->distinct = sample_combinations(sample, column, NULL, NULL) - (column->filled < sample->row_count);
  return !arena->failed;
}

bool sample_read(Sample *sample, Sheet *sheet) {
  *sample = (Sample){0};
  hash_table_init(&sample->keys, 0);
  const Names *header = sheet_header(sheet);
  Sampler sampler = {sample, size_min(size_max(MOST_CELLS / (header->count + 1), FEWEST_ROWS), MOST_ROWS)};
  SampleColumn *columns = arena_zeroed(&sample->arena, header->count, sizeof *columns);
  size_t *positions = arena_array(&sample->arena, header->count, sizeof *positions);
  for (size_t at = 0; !sample->arena.failed && at < header->count; at++) {
    if (header->names[at].size == 0 || names_find(header, header, at).verdict != NAME_FOUND ||
        sheet_column_is_lacking(sheet, at))
      continue;
    columns[at] = (SampleColumn){header->names[at], header->folded[at], at, .scale = NO_SCALE,
                                 .cells = arena_array(&sample->arena, sampler.most_rows, sizeof(Cell))};
    positions[sample->columns.count] = at;
    sample_list(sample, &sample->columns, &columns[at]);
  }
  uint64_t rows_read = 0;
  SheetReading reading = {positions,  sample->columns.count, BATCH_ROWS, 1, take_batch, &sampler,
                          &rows_read, .preview = NULL};
  bool ok = !sample->arena.failed && (sheet_read(sheet, &reading) || sample->is_partial);
  Buffer folded = {0};
  for (size_t c = 0; ok && c < sample->columns.count; c++)
    ok = survey(sample, sample->columns.items[c], &folded);
  buffer_free(&folded);
  return ok;
}

void sample_free(Sample *sample) {
  hash_table_free(&sample->keys);
  arena_free(&sample->arena);
}

void sample_list(Sample *sample, SampleColumns *list, SampleColumn *column) {
  SampleColumn **slot = arena_push(&sample->arena, &list->items, &list->count, sizeof(SampleColumn *));
  if (slot) *slot = column;
}

SampleColumns sample_with_role(Sample *sample, ColumnRole role) {
  SampleColumns list = {0};
  for (size_t c = 0; c < sample->columns.count; c++)
    if (sample->columns.items[c]->role == role) sample_list(sample, &list, sample->columns.items[c]);
  return list;
}

SampleColumn *sample_find(const Sample *sample, ColumnRole role, Heading sort) {
  for (size_t c = 0; c < sample->columns.count; c++)
    if (sample->columns.items[c]->role == role && column_is(sample->columns.items[c], sort))
      return sample->columns.items[c];
  return NULL;
}

SampleColumn *sample_find_key(const Sample *sample, Heading sort) {
  SampleColumn *name = sample_find(sample, HOLDS_NAME, sort);
  return name ? name : sample_find(sample, HOLDS_LABEL, sort);
}

typedef struct {
  uint32_t ids[3];
} Combination;

static int compare_combinations(const void *a, const void *b) { return memcmp(a, b, sizeof(Combination)); }

size_t sample_combinations(Sample *sample, const SampleColumn *a, const SampleColumn *b,
                           const SampleColumn *c) {
  Combination *rows = arena_array(&sample->arena, sample->row_count, sizeof *rows);
  if (!rows || sample->row_count == 0) return 0;
  for (size_t row = 0; row < sample->row_count; row++)
    rows[row] = (Combination){{a ? a->ids[row] : 0, b ? b->ids[row] : 0, c ? c->ids[row] : 0}};
  qsort(rows, sample->row_count, sizeof *rows, compare_combinations);
  size_t count = 1;
  for (size_t row = 1; row < sample->row_count; row++)
    count += compare_combinations(&rows[row - 1], &rows[row]) != 0;
  return count;
}

bool *sample_ids_in(Sample *sample, const SampleColumn *column) {
  bool *is_held = arena_zeroed(&sample->arena, sample->keys.count, sizeof *is_held);
  for (size_t row = 0; is_held && row < sample->row_count; row++)
    if (column->ids[row] != NO_INDEX) is_held[column->ids[row]] = true;
  return is_held;
}

Text sample_key(const Sample *sample, const SampleColumn *column, size_t row) {
  return column->ids[row] == NO_INDEX ? text_of("")
                                      : cell_text(hash_table_key(&sample->keys, column->ids[row]));
}
