#include "tally/gather/side_notes.h"

#include <stdlib.h>

enum { MOST_SIDE_COLUMNS = 64 };

static bool choose_columns(SideNotes *notes, Arena *arena, const PlanSheet *sheet) {
  bool *is_taken = arena_zeroed(arena, sheet->header->count, sizeof *is_taken);
  notes->columns = arena_array(arena, MOST_SIDE_COLUMNS, sizeof(SideColumn));
  if (arena->failed) return false;
  for (size_t c = 0; c < sheet->column_count; c++) {
    const PlanColumn *column = &sheet->columns[c];
    is_taken[column->position] |=
        column->is_numeric || column->is_key || column->beside_vs || c >= sheet->row_width;
  }
  for (uint32_t at = 0; at < sheet->header->count && notes->column_count < MOST_SIDE_COLUMNS; at++)
    if (!is_taken[at] && !name_is_no_heading(sheet->header->names[at]))
      notes->columns[notes->column_count++] =
          (SideColumn){at, sheet->header->names[at], sheet->header->folded[at], NULL};
  return true;
}

bool side_notes_start(SideNotes *notes, Arena *arena, const Plan *plan, const LookupTable *tables) {
  notes->lookups = arena_zeroed(arena, plan->sheet_count - 1, sizeof(LookupUse));
  for (size_t i = 0; notes->lookups && i + 1 < plan->sheet_count; i++)
    notes->lookups[i].is_named = arena_zeroed(arena, tables[i].count, sizeof(atomic_bool));
  return !arena->failed && choose_columns(notes, arena, &plan->sheets[0]);
}

/* Only where one column names the entry as it stands, and no `where` may have meant to leave it out. */
static bool take_empty_lines(SideNotes *notes, Arena *arena, const Plan *plan, const Input *input,
                             Preview *preview) {
  const Node *key = plan->keys[plan->key_count - 1].node;
  const PlanColumn *names = key->kind == NODE_READ && key->sheet == 0 ? node_column(plan, key) : NULL;
  if (plan->stacked_count == 0 || plan->where || plan->key_count != plan->contest_key_count + 1 || !names ||
      names->kind != COLUMN_OF_SHEET || names->treatment_count > 0)
    return true;
  for (size_t row = 0; row < preview_row_count(preview); row++) {
    size_t blanks = 0;
    while (blanks < plan->stacked_count &&
           cell_is_blank(preview_cell(preview, row, input->columns[plan->stacked[blanks]].position)))
      blanks++;
    Cell name = preview_cell(preview, row, input->columns[key->column].position);
    if (blanks < plan->stacked_count || cell_is_blank(name)) continue;
    EmptyLine *empty = arena_push(arena, &notes->empty_lines, &notes->empty_line_count, sizeof *empty);
    if (!empty) return false;
    *empty = (EmptyLine){line_of(input->index, preview_line(preview, row)), cell_keep(arena, name)};
  }
  return true;
}

bool side_notes_take_preview(SideNotes *notes, Arena *arena, const Plan *plan, const Input *input,
                             const Names *header, Preview *preview) {
  size_t count = notes->column_count > 0 ? preview_row_count(preview) : 0;
  for (SideColumn *column = notes->columns; column < notes->columns + notes->column_count; column++) {
    NameMatch match = names_find(header, plan->sheets[0].header, column->position);
    for (size_t row = 0, kept = notes->line_count; row < count; row++) {
      Cell *cell = arena_push(arena, &column->cells, &kept, sizeof *cell);
      if (!cell) return false;
      *cell = match.verdict == NAME_FOUND ? cell_keep(arena, preview_cell(preview, row, match.index))
                                          : cell_blank();
    }
  }
  for (size_t row = 0; row < count; row++) {
    Line *line = arena_push(arena, &notes->lines, &notes->line_count, sizeof *line);
    if (!line) return false;
    *line = line_of(input->index, preview_line(preview, row));
  }
  return take_empty_lines(notes, arena, plan, input, preview) && !arena->failed;
}

uint64_t key_number_bit(Cell key) {
  enum { BITS = 64 };
  Text text = cell_text(key);
  size_t at = 0;
  while (at < text.size && !ascii_is_digit(text.bytes[at])) at++;
  if (at == text.size) return 0;
  unsigned number = 0;
  for (; at < text.size && ascii_is_digit(text.bytes[at]) && number < BITS; at++)
    number = 10 * number + (unsigned)(text.bytes[at] - '0');
  return number < BITS ? (uint64_t)1 << number : 0;
}

static bool take_keys(LookupUse *use, Frame *frame, const Node *match) {
  Cell **parts = arena_array(frame->arena, match->inputs.count, sizeof(Cell *));
  uint32_t *found = arena_array(frame->arena, frame->rows.count, sizeof *found);
  if (!parts || !found) return false;
  for (size_t k = 0; k < match->inputs.count; k++) {
    if (!frame_evaluate(frame, match->inputs.items[k])) return false;
    parts[k] = frame_vector(frame, match->inputs.items[k])->cells;
  }
  Keys keys = {frame->rows.count, parts, match->inputs.count, .exact = frame->plan->rules->names_exact};
  if (!keys_find(&frame->context->tables[match->sheet - 1].index, keys, found)) return false;
  uint64_t numbers = 0;
  for (size_t row = 0; row < keys.count; row++) {
    if (found[row] == NO_INDEX && keys_blank_at(parts, keys.part_count, row)) continue;
    atomic_bool *flag = found[row] == NO_INDEX ? &use->has_strangers : &use->is_named[found[row]];
    if (!atomic_load_explicit(flag, memory_order_relaxed)) *flag = true;
    for (size_t k = 0; found[row] == NO_INDEX && k < keys.part_count; k++)
      numbers |= key_number_bit(parts[k][row]);
  }
  use->strangers_numbers |= numbers;
  return true;
}

bool side_notes_take_keys(SideNotes *notes, Frame *frame) {
  for (size_t sheet = 1; sheet < frame->plan->sheet_count; sheet++) {
    const Node *match = frame->plan->sheets[sheet].match;
    if (match && match->is_local && !take_keys(&notes->lookups[sheet - 1], frame, match)) return false;
  }
  return true;
}

static int compare_lines(const void *left, const void *right) {
  Line a = *(const Line *)left;
  Line b = *(const Line *)right;
  return (a > b) - (a < b);
}

Cell side_notes_cell(const SideNotes *notes, const SideColumn *column, Line line) {
  if (notes->line_count == 0) return cell_blank();
  const Line *found = bsearch(&line, notes->lines, notes->line_count, sizeof line, compare_lines);
  return found ? column->cells[found - notes->lines] : cell_blank();
}
