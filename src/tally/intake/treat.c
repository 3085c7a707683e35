/* `treat`: replacing cells as they are read. */
#include "base/text/case_fold.h"
#include "tally/intake/intake.h"

typedef struct {
  WarningLog *log;
  Arena *arena;
  const Input *input;
  uint32_t column;
  Cell cell;
  bool is_read;
  Typed typed;
} Candidate;

static const Typed *as_number(Candidate *candidate) {
  if (!candidate->is_read)
    candidate->typed = context_read_cell(candidate->log->context, candidate->arena,
                                         &candidate->input->columns[candidate->column],
                                         line_of(candidate->input->index, 0), candidate->cell);
  candidate->is_read = true;
  return &candidate->typed;
}

static bool matches(Candidate *candidate, const PlanColumn *column, const Expr *from) {
  Cell cell = candidate->cell;
  if (from->kind == EXPR_TEXT)
    return cell.size > 0 && case_fold_same(&candidate->log->scratch, cell_text(cell), from->text);
  if (from->kind == EXPR_NUMBER)
    return as_number(candidate)->verdict == TYPED_NUMBER &&
           number_compare(candidate->typed.value, from->number) == 0;
  return cell_is_blank(cell) || (column->is_numeric && !ascii_is_digit(cell.bytes[0]) &&
                                 as_number(candidate)->verdict == TYPED_BLANK);
}

bool treat_column(WarningLog *log, Arena *arena, const Input *input, uint32_t column, Cell *cells,
                  size_t count) {
  const PlanColumn *treated = &log->context->plan->sheets[0].columns[column];
  for (size_t i = 0; i < count; i++) {
    Candidate candidate = {log, arena, input, column, cells[i], .is_read = false};
    size_t t = 0;
    while (t < treated->treatment_count && !matches(&candidate, treated, treated->treatments[t].from)) t++;
    if (t < treated->treatment_count) cells[i] = treated->treatments[t].to;
  }
  return !arena->failed && log_ok(log);
}
