#include "tally/intake/summary_sums.h"

enum { FEWEST_UNLABELLED_TERMS = 3, UNUSED_COLUMNS_CHECKED = 50 };

/* The sum and the count of a column's numbers above each row, and then of them all. */
typedef struct {
  Number *sums;
  uint32_t *counts, *rows; /* `rows` counts those with no number too. */
  uint32_t not_zero;
  Number least, greatest;
} Running;

static Typed read_cell(const PreviewedSheet *sheet, Arena *arena, const InputColumn *column, size_t row) {
  return context_read_cell(sheet->context, arena, column, line_of(sheet->input->index, 0),
                           preview_cell(sheet->preview, row, column->position));
}

static bool add_up(const PreviewedSheet *sheet, Arena *arena, const InputColumn *column,
                   const SummaryCandidate *candidates, size_t count, Running *running) {
  size_t rows = preview_row_count(sheet->preview);
  *running =
      (Running){arena_array(arena, rows + 1, sizeof(Number)), arena_zeroed(arena, rows + 1, sizeof(uint32_t)),
                .rows = arena_zeroed(arena, rows + 1, sizeof(uint32_t))};
  if (arena->failed) return false;
  running->sums[0] = number_whole(0);
  for (size_t row = 0, next = 0; row < rows; row++) {
    bool is_candidate = next < count && candidates[next].row == row;
    next += is_candidate;
    Number value = is_candidate ? number_blank() : read_cell(sheet, arena, column, row).value;
    bool is_number = !number_is_blank(value);
    running->sums[row + 1] =
        is_number ? number_work(arena, running->sums[row], '+', value) : running->sums[row];
    running->counts[row + 1] = running->counts[row] + is_number;
    running->rows[row + 1] = running->rows[row] + !is_candidate;
    running->not_zero += is_number && number_sign(value) != 0;
    if (is_number && (number_is_blank(running->greatest) || number_compare(value, running->greatest) > 0))
      running->greatest = value;
    if (is_number && (number_is_blank(running->least) || number_compare(value, running->least) < 0))
      running->least = value;
  }
  return !arena->failed;
}

/* Half of the last decimal that is written. A thousands mark is told from a decimal one by the column. */
static Number tolerance_of(Cell cell, const InputColumn *column, Typed typed) {
  int decimals = 0;
  for (size_t at = cell.size; at-- > 0;) {
    char c = cell.bytes[at];
    bool is_decimal_mark = c == '.' ? column->mark != MARK_COMMA || cell.kind == CELL_PLAIN
                                    : c == ',' && column->mark != MARK_POINT;
    if (is_decimal_mark) {
      while (at + 1 + (size_t)decimals < cell.size && ascii_is_digit(cell.bytes[at + 1 + (size_t)decimals]))
        decimals++;
      break;
    }
  }
  return number_decimal(5, (int)size_min((size_t)decimals + (typed.is_percent ? 3 : 1), LARGEST_SCALE));
}

static bool is_near(Arena *arena, Number written, Number sum, uint32_t divisor, Number tolerance) {
  Number error = number_abs(
      arena, number_work(arena, written, '-', number_work(arena, sum, '/', number_whole(divisor))));
  return !number_is_blank(error) && number_compare(error, tolerance) <= 0;
}

/* A row of totals may well have a mean in a column of percentages, and a blank may have been counted as 0. */
static void check_number(Arena *arena, SummaryCandidate *candidate, Number written, Number tolerance,
                         const Running *running, unsigned *by_mean_alone) {
  candidate->number_count++;
  int against_greatest = number_is_blank(running->greatest) ? 1 : number_compare(written, running->greatest);
  candidate->exceeds_all |= against_greatest > 0;
  candidate->is_extreme &=
      against_greatest == 0 || (against_greatest < 0 && number_compare(written, running->least) == 0);
  if (candidate->label.kind == LABEL_MAXIMUM) {
    if (against_greatest < 0) candidate->fits = 0;
    return;
  }
  for (SummaryBlock block = 0; block < SUMMARY_BLOCK_COUNT; block++) {
    size_t from = candidate->blocks[block].from;
    size_t to = candidate->blocks[block].to;
    Number sum = number_work(arena, running->sums[to], '-', running->sums[from]);
    uint32_t count = running->counts[to] - running->counts[from];
    uint32_t rows = running->rows[to] - running->rows[from];
    bool is_sum = rows > 0 && is_near(arena, written, sum, 1, tolerance);
    bool is_mean =
        is_near(arena, written, sum, count, tolerance) || is_near(arena, written, sum, rows, tolerance);
    if (is_sum) *by_mean_alone &= ~(1U << block);
    if (!is_mean && (!is_sum || candidate->label.kind != LABEL_TOTAL)) candidate->fits &= ~(1U << block);
    if (count > 1) candidate->several |= 1U << block;
  }
}

typedef struct {
  const PreviewedSheet *sheet;
  SummaryCandidate *candidates;
  size_t count;
  bool *is_settled;        /* For each candidate: no further column is to be checked. */
  unsigned *by_mean_alone; /* For each candidate, the blocks of which none of its numbers is the sum. */
} Checking;

static bool check_column(const Checking *checking, const InputColumn *column) {
  const PreviewedSheet *sheet = checking->sheet;
  Arena arena = {0};
  Running running = {0};
  bool ok = true;
  for (size_t i = 0; ok && i < checking->count; i++) {
    SummaryCandidate *candidate = &checking->candidates[i];
    Typed typed = read_cell(sheet, &arena, column, candidate->row);
    if (checking->is_settled[i] || typed.verdict != TYPED_NUMBER) continue;
    Number tolerance =
        tolerance_of(preview_cell(sheet->preview, candidate->row, column->position), column, typed);
    ok = running.sums || add_up(sheet, &arena, column, checking->candidates, checking->count, &running);
    if (ok) check_number(&arena, candidate, typed.value, tolerance, &running, &checking->by_mean_alone[i]);
  }
  ok = ok && !arena.failed;
  arena_free(&arena);
  return ok;
}

static bool is_score_column(const Plan *plan, size_t c) {
  const PlanColumn *column = &plan->sheets[0].columns[c];
  return column->kind == COLUMN_OF_SHEET && !column->is_key && (column->is_numeric || plan_stacks(plan, c));
}

static bool is_used(const PreviewedSheet *sheet, size_t position) {
  for (size_t c = 0; c < sheet->input->column_count; c++)
    if (sheet->input->columns[c].position == position) return true;
  return false;
}

bool summary_sums_check(const PreviewedSheet *sheet, SummaryCandidate *candidates, size_t count) {
  const PlanSheet *planned = &sheet->context->plan->sheets[0];
  Checking checking = {sheet, candidates, count, arena_zeroed(sheet->arena, count, sizeof(bool)),
                       arena_array(sheet->arena, count, sizeof(unsigned))};
  if (sheet->arena->failed) return false;
  for (size_t i = 0; i < count; i++) {
    candidates[i].fits = checking.by_mean_alone[i] = (1U << SUMMARY_BLOCK_COUNT) - 1;
    candidates[i].is_extreme = true;
  }
  for (size_t c = 0; c < planned->column_count; c++)
    if (is_score_column(sheet->context->plan, c) && !check_column(&checking, &sheet->input->columns[c]))
      return false;
  for (size_t i = 0; i < count; i++) checking.is_settled[i] = candidates[i].number_count > 0;
  for (uint32_t position = 0; position < size_min(sheet->header->count, UNUSED_COLUMNS_CHECKED); position++)
    if (!is_used(sheet, position) && !check_column(&checking, &(InputColumn){.position = position}))
      return false;
  /* A Total that is nowhere a sum may be a team in the middle of the field. */
  for (size_t i = 0; i < count; i++)
    if (candidates[i].label.kind == LABEL_TOTAL) candidates[i].fits &= ~checking.by_mean_alone[i];
  return true;
}

bool summary_sums_row_adds_up(const PreviewedSheet *sheet, const SummaryCandidate *candidates, size_t count,
                              size_t row) {
  const PlanSheet *planned = &sheet->context->plan->sheets[0];
  size_t sums = 0;
  bool adds_up = true;
  for (size_t c = 0; adds_up && c < planned->column_count; c++) {
    Arena arena = {0};
    Running running;
    const InputColumn *column = &sheet->input->columns[c];
    Number value = is_score_column(sheet->context->plan, c) ? read_cell(sheet, &arena, column, row).value
                                                            : number_blank();
    if (!number_is_blank(value) && add_up(sheet, &arena, column, candidates, count, &running)) {
      adds_up = !number_is_blank(running.sums[row]) && number_compare(running.sums[row], value) == 0;
      sums += running.not_zero > FEWEST_UNLABELLED_TERMS;
    }
    sheet->arena->failed |= arena.failed;
    arena_free(&arena);
  }
  return adds_up && sums > 0;
}
