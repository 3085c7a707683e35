/* Fetching cells, and reading them as what they are used for. */
#include "number/read/parse.h"
#include "tally/evaluate/evaluate.h"
#include "tally/faults/forms.h"
#include "tally/keys/raw_keys.h"

bool evaluate_column(Frame *frame, const Node *node, size_t count, Result *result) {
  Cell **cells = &frame->rows.columns[node->column];
  const TextIds *ids = rows_ids(&frame->rows, node->column);
  if (ids && !*cells) *cells = text_ids_gather(frame->arena, ids, NULL, count);
  result->vector.cells = *cells;
  return true;
}

bool evaluate_key(Frame *frame, const Node *node, size_t count, Result *result) {
  const Entries *entries = &frame->entries;
  Cell *cells = entries->keys[node->variant];
  bool is_per_contest = (size_t)node->variant < frame->plan->contest_key_count && entries->contest;
  result->vector.cells =
      is_per_contest ? array_gather(frame->arena, cells, sizeof(Cell), entries->contest, count) : cells;
  return true;
}

static void note_spellings(Frame *frame, const Node *match, Keys keys, const uint32_t *found) {
  const LookupTable *table = &frame->context->tables[match->sheet - 1];
  const Line *lines = frame->units[match->scope->id].lines;
  for (size_t k = 0; !keys.exact && k < keys.part_count; k++) {
    const Cell *theirs = table->columns[frame->plan->sheets[match->sheet].keys[k]];
    for (size_t i = 0; i < keys.count; i++)
      if (found[i] != NO_INDEX && !cell_equal(keys.parts[k][i], theirs[found[i]]))
        key_note_spelling(frame->log, keys.parts[k][i],
                          (Spelling){lines[i], table->lines[found[i]], cell_text(theirs[found[i]]), false});
  }
}

/* The rows of a batch, of a shard, or that `once` chooses among may be gone by the time that a doubt asks
 * which keys found no match. */
static bool note_matches(Frame *frame, const Node *match, Cell **parts, const uint32_t *found) {
  const Rows *rows = &frame->rows;
  atomic_bool *matched = frame->context->tables[match->sheet - 1].matched;
  HashTable *unmatched = &frame->log->unmatched[match->sheet - 1];
  uint32_t *picked = arena_array(frame->arena, rows->count, sizeof *picked);
  size_t count = 0;
  for (uint32_t i = 0; picked && i < rows->count; i++) {
    if (found[i] == NO_INDEX)
      picked[count++] = i;
    else if (!atomic_load_explicit(&matched[found[i]], memory_order_relaxed))
      matched[found[i]] = true;
  }
  if (count == 0 || unmatched->count > MOST_UNMATCHED_KEYS) return picked;
  KeyRows keys =
      key_rows_gather(frame->arena, &(KeyRows){rows->count, parts, rows->numbers, rows->lines, NULL},
                      match->inputs.count, picked, count);
  return !frame->arena->failed && raw_keys_add(unmatched, frame->arena, &keys, match->inputs.count);
}

bool evaluate_match(Frame *frame, const Node *node, size_t count, Result *result) {
  Cell **parts = arena_array(frame->arena, node->inputs.count, sizeof(Cell *));
  uint32_t *found = arena_array(frame->arena, count, sizeof *found);
  int64_t *rows = arena_array(frame->arena, count, sizeof *rows);
  if (!parts || !found || !rows) return false;
  for (size_t i = 0; i < node->inputs.count; i++) parts[i] = input_vector(frame, node, i)->cells;
  Keys keys = {count, parts, node->inputs.count, .exact = frame->plan->rules->names_exact};
  if (!keys_find(&frame->context->tables[node->sheet - 1].index, keys, found)) return false;
  note_spellings(frame, node, keys, found);
  bool rows_may_go = frame->input || context_is_shard(frame->context) || frame->plan->once_by;
  if (rows_may_go && node->scope->kind == SCOPE_ROW && frame_has_cells(frame) &&
      !frame->plan->rules->lookups[node->sheet - 1].is_roster && !note_matches(frame, node, parts, found))
    return false;
  for (size_t i = 0; i < count; i++) rows[i] = found[i] == NO_INDEX ? SCALED_BLANK : found[i];
  result->vector.numbers = numbers_of_scaled(rows, count, 0);
  return true;
}

bool evaluate_table_cell(Frame *frame, const Node *node, size_t count, Result *result) {
  const LookupTable *table = &frame->context->tables[node->sheet - 1];
  Cell *cells = arena_array(frame->arena, count, sizeof *cells);
  Line *lines = arena_array(frame->arena, count, sizeof *lines);
  for (size_t i = 0; cells && lines && i < count; i++) {
    int64_t row = 0;
    bool matches = number_to_whole(numbers_get(input_numbers(frame, node, 0), i), &row);
    cells[i] = matches ? table->columns[node->column][row] : cell_blank();
    lines[i] = matches ? table->lines[row] : frame->units[node->scope->id].lines[i];
  }
  result->vector.cells = cells;
  result->lines = lines;
  return true;
}

static const Line *cell_lines(const Frame *frame, const Node *read) {
  const Line *lines = frame->results[read->inputs.items[0]->id].lines;
  return lines ? lines : frame->units[read->scope->id].lines;
}

Line cell_line(const Frame *frame, const Node *read, size_t unit) { return cell_lines(frame, read)[unit]; }

/* Many rows, on any thread, may see one cell of a lookup. */
static bool claim_in_table(const Frame *frame, const Node *read, Line line) {
  const LookupTable *table = &frame->context->tables[read->sheet - 1];
  size_t low = 0;
  for (size_t high = table->count; high - low > 1;) {
    size_t middle = (low + high) / 2;
    *(table->lines[middle] <= line ? &low : &high) = middle;
  }
  return !atomic_exchange(&table->noted[low * frame->plan->sheets[read->sheet].column_count + read->column],
                          true);
}

bool cell_claim(Frame *frame, const Node *read, size_t unit) {
  Line line = cell_line(frame, read, unit);
  if (read->sheet > 0 && context_sheet(frame->context, line) == read->sheet)
    return claim_in_table(frame, read, line);
  Cell *cells = input_vector(frame, read, 0)->cells;
  if (cells[unit].noted) return false;
  cells[unit].noted = true;
  const Rows *rows = &frame->rows;
  if (rows->sides && read->inputs.items[0]->kind == NODE_COLUMN) {
    size_t twin = rows->sides[unit] ? unit - 1 : unit + 1;
    if (twin < rows->count && rows->numbers[twin] == rows->numbers[unit]) cells[twin].noted = true;
  }
  return true;
}

/* ---- Reading ---- */

/* The decimal mark that all these cells share; MARK_OPEN leaves each to be read by its own input's. */
static DecimalMark shared_mark(const Frame *frame, const Node *node) {
  const TallyContext *context = frame->context;
  if (node->column == NO_INDEX) return MARK_OPEN;
  if (node->sheet > 0) return context->inputs[node->sheet - 1]->columns[node->column].mark;
  if (frame->input) return frame->input->columns[node->column].mark;
  DecimalMark mark = context->inputs[context->input_count - 1]->columns[node->column].mark;
  for (size_t i = frame->plan->sheet_count - 1; i < context->input_count; i++)
    if (context->inputs[i]->columns[node->column].mark != mark) return MARK_OPEN;
  return mark;
}

static Typed read_typed(const Frame *frame, const Node *node, Cell cell, Line line) {
  return context_read_cell(frame->context, frame->arena,
                           context_column(frame->context, node->sheet, node->column, line), line, cell);
}

static Problem blank_problem(const Frame *frame, const Node *node, Cell cell, Line line) {
  const PlanColumn *column = node_column(frame->plan, node);
  bool is_absent = context_sheet(frame->context, line) != node->sheet;
  return !column || column->allows_blank || cell.noted || (is_absent && (node->is_quiet || node->sheet == 0))
             ? PROBLEM_NONE
             : PROBLEM_BLANK;
}

Typed cell_typed(const Frame *frame, const Node *read, size_t unit) {
  return read_typed(frame, read, input_vector(frame, read, 0)->cells[unit], cell_line(frame, read, unit));
}

static void note_form(Frame *frame, const Node *node, Cell cell, Line line, Typed typed) {
  if (typed.is_time) frame->log->formats[node->id] = FORMAT_TIME;
  if (node->column != NO_INDEX) forms_note(frame->log, node, cell, line, typed);
}

static Problem read_date(Frame *frame, const Node *node, Cell cell, Line line, Number *value) {
  DateVerdict verdict =
      date_read(frame->arena, cell_text(cell), reading_date_style((Reading)node->variant), value);
  if (verdict == DATE_OK) frame->log->formats[node->id] = FORMAT_DATE;
  if (verdict == DATE_OK && node->column != NO_INDEX) forms_note_moment(frame->log, node, cell, line);
  return verdict == DATE_OK ? PROBLEM_NONE : PROBLEM_BAD_CELL;
}

static Problem read_odd_cell(Frame *frame, const Node *node, Cell cell, Line line, Number *value) {
  *value = number_blank();
  if (cell.kind == CELL_ERROR) return PROBLEM_BAD_CELL;
  Typed typed = cell.size > 0 ? read_typed(frame, node, cell, line) : (Typed){.verdict = TYPED_BLANK};
  if (node->variant == READ_ANY || node->variant == READ_SHOWN) {
    const PlanColumn *column = node_column(frame->plan, node);
    /* "1 - Otters" is a name, unless the rules use its column as numbers. */
    if (!typed.is_word_form || (column && column->is_numeric)) *value = typed.value;
    return PROBLEM_NONE;
  }
  if (typed.verdict == TYPED_BLANK)
    return node->variant == READ_LENIENT ? PROBLEM_NONE : blank_problem(frame, node, cell, line);
  if (node->variant == READ_MOMENT && typed.verdict == TYPED_NUMBER &&
      number_compare(typed.value, number_whole(FEWEST_SECONDS_OF_A_DATE)) >= 0) {
    *value = typed.value;
    return PROBLEM_NONE;
  }
  if (node->variant >= READ_DATE || (node->variant == READ_ORDERED && typed.verdict == TYPED_TEXT))
    return read_date(frame, node, cell, line, value);
  *value = typed.value;
  if (typed.verdict == TYPED_TOO_LONG) return PROBLEM_LONG_CELL;
  bool is_text = typed.verdict == TYPED_TEXT || typed.verdict == TYPED_BRACKETED;
  if (typed.verdict == TYPED_NUMBER || (is_text && node->variant == READ_LENIENT))
    note_form(frame, node, cell, line, typed);
  return typed.verdict == TYPED_NUMBER || (is_text && node->variant == READ_LENIENT) ? PROBLEM_NONE
                                                                                     : PROBLEM_BAD_CELL;
}

/* The cells that were read quickly are all bare numbers, so only the first of them can be news. But what a
 * program wrote and is at most 1 may be a share, of which the first above 0 is the only news. `cells` is NULL
 * for a batch's parsed column. */
static void note_bare(Frame *frame, const Node *node, const Cell *cells, const Numbers *numbers) {
  const Example *bare = &frame->log->columns[node->sheet][node->column].forms.examples[FORM_BARE];
  const Example *positive = &frame->log->columns[node->sheet][node->column].forms.examples[FORM_NO_PLUS];
  bool may_be_shares = numbers_all_at_most_one(numbers);
  const Line *lines = cell_lines(frame, node);
  bool in_order = node->sheet == 0 && frame->input;
  frame->log->columns[node->sheet][node->column].forms.has_number = true;
  for (size_t i = 0; !numbers_all_zero(numbers) && i < numbers->count &&
                     !(in_order && bare->line != 0 && bare->line < lines[i]);
       i++) {
    bool is_plain = !cells || cells[i].kind == CELL_PLAIN;
    bool is_old_share = may_be_shares && is_plain && positive->line != 0 && positive->line < lines[i];
    if (is_old_share && !cells) return;
    if (is_old_share) continue;
    Number value = numbers_get(numbers, i);
    if (number_is_blank(value) || (bare->line != 0 && lines[i] > bare->line) ||
        (is_plain && number_sign(value) <= 0))
      continue;
    forms_note(frame->log, node, cells ? cells[i] : cell_of_number(frame->arena, value), lines[i],
               (Typed){.verdict = TYPED_NUMBER, .value = value});
  }
}

/* A batch's column may be read by several nodes, as by a `check` on its rows and a criterion on its entries.
 * Where it is all plain numbers, it is parsed once. */
struct PlainColumn {
  const Cell *cells;
  Numbers numbers;
};

static PlainColumn *plain_column(Frame *frame, const Node *node) {
  if (!frame->input || node->sheet > 0 || node->column >= frame->rows.column_count) return NULL;
  if (!frame->plain_columns)
    frame->plain_columns = arena_zeroed(frame->arena, frame->rows.column_count, sizeof(PlainColumn));
  return frame->plain_columns ? &frame->plain_columns[node->column] : NULL;
}

/* Reads the plain numbers, and lists the cells that are left in `odd`. */
static bool parse_plain(Frame *frame, const Node *node, const Cell *cells, size_t count, Numbers *numbers,
                        uint32_t *odd, size_t *odd_count) {
  PlainColumn *known = plain_column(frame, node);
  *odd_count = 0;
  if (known && known->cells == cells && known->numbers.count == count)
    *numbers = known->numbers;
  else if (!(frame->context->is_portable ? numbers_parse_portably : numbers_parse)(
               frame->arena, cells, count, shared_mark(frame, node), numbers, odd, odd_count))
    return false;
  if (known && *odd_count == 0) *known = (PlainColumn){cells, *numbers};
  if (*odd_count < count && node->column != NO_INDEX && !node->has_text)
    note_bare(frame, node, cells, numbers);
  return true;
}

/* The same, for a column that came parsed from its reader, or was parsed as its rows went by. */
static void take_parsed(Frame *frame, const Node *node, Numbers *numbers, uint32_t *odd, size_t *odd_count) {
  *numbers = frame->rows.parsed[node->column];
  *odd_count = 0;
  for (uint32_t i = 0; numbers->has_blank && i < numbers->count; i++)
    if (numbers_blank_at(numbers, i)) odd[(*odd_count)++] = i;
  if (frame->input && *odd_count < numbers->count) note_bare(frame, node, NULL, numbers);
}

bool frame_parse_rows(Frame *frame, Rows *rows) {
  const PlanSheet *sheet = &frame->plan->sheets[0];
  *rows = frame->rows;
  rows->columns = arena_copy(frame->arena, rows->columns, rows->column_count, sizeof(Cell *));
  rows->parsed = arena_zeroed(frame->arena, rows->column_count, sizeof(Numbers));
  uint32_t *odd = arena_array(frame->arena, rows->count, sizeof *odd);
  for (size_t c = 0; !frame->arena->failed && c < sheet->row_width; c++) {
    size_t odd_count = 0;
    if (!sheet->columns[c].parsed_by) continue;
    if (rows_parsed(&frame->rows, c)) {
      take_parsed(frame, sheet->columns[c].parsed_by, &rows->parsed[c], odd, &odd_count);
      continue;
    }
    if (!parse_plain(frame, sheet->columns[c].parsed_by, rows->columns[c], rows->count, &rows->parsed[c], odd,
                     &odd_count))
      return false;
    Cell *left = odd_count > 0 ? arena_array(frame->arena, rows->count, sizeof *left) : NULL;
    for (size_t i = 0; left && i < rows->count; i++) left[i] = cell_blank();
    for (size_t i = 0; left && i < odd_count; i++) left[odd[i]] = rows->columns[c][odd[i]];
    rows->columns[c] = left;
  }
  return !frame->arena->failed;
}

enum { RECENT_BITS = 10 };

/* For each of these cells, the position among them of one that is read just alike: an earlier one, or itself.
 * Words such as "win" come again and again, and each takes long to tell from a number. */
static const uint32_t *find_alike(Arena *arena, const Cell *cells, const Line *lines, const uint32_t *indexes,
                                  size_t count) {
  uint32_t *alike = arena_array(arena, count, sizeof *alike);
  if (!alike || count == 0) return alike;
  uint32_t recent[1 << RECENT_BITS] = {0};
  for (uint32_t i = 0; i < count; i++) {
    Cell cell = cells[indexes[i]];
    Cell head = {.bytes = cell.bytes, .size = (uint32_t)size_min(cell.size, CELL_BLOCK)};
    uint32_t *last =
        &recent[(cell_word(head, 0) + 31 * cell_word(head, 1)) * 0x9E3779B97F4A7C15U >> (64 - RECENT_BITS)];
    uint32_t other = indexes[*last];
    if (!cell_equal(cell, cells[other]) || cell.kind != cells[other].kind ||
        line_input(lines[indexes[i]]) != line_input(lines[other]))
      *last = i;
    alike[i] = *last;
  }
  return alike;
}

static bool read_numbers(Frame *frame, const Node *node, const Cell *cells, size_t count, Result *result) {
  Arena *arena = frame->arena;
  Numbers *numbers = &result->vector.numbers;
  size_t odd_count = count;
  uint32_t *odd =
      node->variant >= READ_DATE ? array_of_indexes(arena, count) : arena_array(arena, count, sizeof *odd);
  if (!odd) return false;
  if (node->inputs.items[0]->kind == NODE_COLUMN && rows_parsed(&frame->rows, node->column))
    take_parsed(frame, node, numbers, odd, &odd_count);
  else if (node->variant < READ_DATE && !parse_plain(frame, node, cells, count, numbers, odd, &odd_count))
    return false;
  Number *values = arena_array(arena, odd_count, sizeof *values);
  const Line *lines = cell_lines(frame, node);
  /* Any other reading notes something of each cell. */
  bool notes_nothing = node->variant == READ_ANY || node->variant == READ_SHOWN;
  const uint32_t *alike = notes_nothing ? find_alike(arena, cells, lines, odd, odd_count) : NULL;
  for (size_t i = 0; values && i < odd_count; i++) {
    if (alike && alike[i] != i && cells[odd[i]].kind != CELL_ERROR) {
      values[i] = values[alike[i]];
      continue;
    }
    Problem problem = read_odd_cell(frame, node, cells[odd[i]], lines[odd[i]], &values[i]);
    if (problem != PROBLEM_NONE && !result_mark(frame, result, odd[i], problem)) return false;
  }
  return values && numbers_patch(arena, numbers, odd, values, odd_count);
}

/* Whether printing the number loses nothing of the cell but the conventions of its sheet. */
static bool is_quantity(Cell cell) {
  Text text = cell_text(cell);
  size_t at = text.bytes[0] == '-';
  bool is_padded = text.bytes[at] == '0' && at + 1 < text.size && ascii_is_digit(text.bytes[at + 1]);
  for (size_t i = 0; i < text.size; i++)
    if (ascii_lower(text.bytes[i]) == 'e' || text.bytes[i] == ':' || text.bytes[i] == '+' ||
        text.bytes[i] == '%' || text.bytes[i] == ' ')
      return false;
  return !is_padded;
}

/* Whether a shown cell is a code, an address or a list, which only looks like a number. */
static bool is_shown_as_typed(const Frame *frame, const Node *node, Cell cell, Line line) {
  enum { POINTS_OF_AN_ADDRESS = 3 };
  Typed typed = read_typed(frame, node, cell, line);
  if (!is_quantity(cell) || typed.currency.size > 0 || typed.is_word_form) return true;
  const PlanColumn *column = node_column(frame->plan, node);
  const InputColumn *spelling = context_column(frame->context, node->sheet, node->column, line);
  size_t points = 0;
  for (size_t i = 0; i < cell.size; i++) points += cell.bytes[i] == '.';
  return !(column && column->is_numeric) &&
         (points >= POINTS_OF_AN_ADDRESS || (spelling && spelling->has_text));
}

/* A shown number keeps its own spelling where that is plain, so that version 1.10 does not become 1.1. */
static bool is_spelled_plainly(Frame *frame, Cell cell, Number number) {
  Buffer *printed = &frame->log->scratch;
  printed->size = 0;
  number_print(printed, number, 0);
  if (printed->size > cell.size ||
      !text_equal(buffer_text(printed), text_slice(cell_text(cell), 0, printed->size)))
    return false;
  bool has_point = printed->size > 0 && memchr(printed->bytes, '.', printed->size);
  for (size_t i = printed->size; i < cell.size; i++)
    if (cell.bytes[i] != (i == printed->size && !has_point ? '.' : '0')) return false;
  return cell.bytes[cell.size - 1] != '.';
}

/* N/A is a blank only in a number's place: elsewhere NA may be Namibia. */
static bool is_numbers_place(const Frame *frame, const Node *node, Line line) {
  const PlanColumn *column = node_column(frame->plan, node);
  const InputColumn *spelling = context_column(frame->context, node->sheet, node->column, line);
  return column && (column->is_numeric ||
                    (node->variant == READ_ANY && spelling && spelling->has_numbers && !spelling->has_text));
}

/* Gives READ_ANY and READ_SHOWN their text side. */
static bool keep_text(Frame *frame, const Node *node, const Cell *cells, size_t count, Result *result) {
  Cell *texts = arena_copy(frame->arena, cells, count, sizeof *texts);
  uint32_t *numeric = node->variant == READ_SHOWN ? array_of_indexes(frame->arena, count) : NULL;
  const Line *lines = cell_lines(frame, node);
  bool may_mean_blank = false;
  for (size_t i = 0; texts && (numeric || result->vector.numbers.has_blank) && i < count; i++) {
    if (i == 0 || line_input(lines[i]) != line_input(lines[i - 1]))
      may_mean_blank = is_numbers_place(frame, node, lines[i]);
    Number number = numbers_get(&result->vector.numbers, i);
    if (number_is_blank(number)) {
      if (cell_is_blank(cells[i]) ||
          (may_mean_blank && read_typed(frame, node, cells[i], lines[i]).verdict == TYPED_BLANK))
        texts[i] = cell_blank();
    } else if (numeric && !is_spelled_plainly(frame, cells[i], number)) {
      if (is_shown_as_typed(frame, node, cells[i], lines[i]))
        numeric[i] = NO_INDEX;
      else
        texts[i] = cell_blank();
    }
  }
  result->vector.cells = texts;
  return !numeric ||
         numbers_gather(frame->arena, &result->vector.numbers, numeric, count, &result->vector.numbers);
}

bool evaluate_read(Frame *frame, const Node *node, size_t count, Result *result) {
  Cell *cells = input_vector(frame, node, 0)->cells;
  if (node->variant != READ_TEXT)
    return read_numbers(frame, node, cells, count, result) &&
           (!node->has_text || keep_text(frame, node, cells, count, result));
  result->vector.cells = cells;
  bool may_have_errors = node->inputs.items[0]->kind != NODE_KEY &&
                         (node->inputs.items[0]->kind != NODE_COLUMN || frame->rows.has_error_cells);
  for (size_t i = 0; may_have_errors && i < count; i++)
    if (cells[i].kind == CELL_ERROR && !result_mark(frame, result, i, PROBLEM_BAD_CELL)) return false;
  return true;
}
