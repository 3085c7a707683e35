#include "since/earlier.h"

#include "base/text/case_fold.h"
#include "base/text/display.h"

#define GIVE_STANDINGS "give standings that podium wrote as CSV, TSV, JSON, JSON lines or xlsx"
#define GIVE_SAME_RULES "give standings that were made with the same `entry` and `contest`"

enum { EARLIER_BATCH_ROWS = 1024 };

/* The columns that are read are today's keys, the place, any contest's column that today's rules lack, and
 * last `decided_by` if the file has it. */
typedef struct {
  Earlier *earlier;
  const Plan *plan;
  const Input *input;
  const Names *header;
  size_t place_position;
  size_t *positions;
  size_t column_count, contests_end;
  Cell *first_row;
  Buffer scratch;
} EarlierReader;

bool earlier_refuse(const Earlier *earlier, uint64_t line, const char *format, ...) {
  Buffer message = {0};
  va_list arguments;
  va_start(arguments, format);
  message_vformat(&message, format, arguments);
  va_end(arguments);
  Diagnostic failure = {.at = earlier->at, .code = "bad-since", .message = message.bytes};
  failure.at.line = line;
  diagnostics_add_failure(earlier->diagnostics, PODIUM_BAD_DATA, failure);
  return false;
}

/* ---- The columns ---- */

static const char *json_prefix(bool is_contest) { return is_contest ? "contest." : "entry."; }

/* Whether a key of the contest, or else one of the entry, may stand here. JSON says so by name. In the other
 * formats the contest's columns come before the place, and the entry's just after it. */
static bool may_hold_key(const EarlierReader *reader, size_t position, bool is_contest) {
  Text heading = reader->header->names[position];
  if (reader->input->has_inner_lists) return text_starts_with(heading, json_prefix(is_contest));
  size_t place = reader->place_position;
  size_t entry_keys = reader->plan->key_count - reader->plan->contest_key_count;
  return heading.size > 0 &&
         (is_contest ? position < place : position > place && position <= place + entry_keys);
}

static Text key_heading(const EarlierReader *reader, size_t position, bool is_contest) {
  Text heading = reader->header->names[position];
  return text_slice(heading, reader->input->has_inner_lists ? strlen(json_prefix(is_contest)) : 0,
                    heading.size);
}

/* The label may have been written with the guard against formulas, or with a number as in "place (2)". */
static bool is_headed(Buffer *scratch, Text heading, Text label) {
  if (text_starts_with(heading, "'") && !text_starts_with(label, "'"))
    heading = text_slice(heading, 1, heading.size);
  scratch->size = 0;
  case_fold_name(scratch, label);
  size_t size = scratch->size;
  case_fold_name(scratch, heading);
  Text both = buffer_text(scratch);
  if (scratch->failed || both.size < 2 * size ||
      !text_equal(text_slice(both, 0, size), text_slice(both, size, 2 * size)))
    return false;
  Text rest = text_slice(both, 2 * size, both.size);
  return rest.size == 0 ||
         (rest.size == strlen(" (2)") && text_starts_with(rest, " (") && ascii_is_digit(rest.bytes[2]));
}

static bool is_taken(const EarlierReader *reader, size_t position) {
  for (size_t i = 0; i < reader->column_count; i++)
    if (reader->positions[i] == position) return true;
  return false;
}

static bool take_key_column(EarlierReader *reader, size_t key) {
  bool is_contest = key < reader->plan->contest_key_count;
  Text label = reader->plan->keys[key].label;
  for (size_t at = 0; at < reader->header->count; at++) {
    if (!may_hold_key(reader, at, is_contest) || is_taken(reader, at) ||
        !is_headed(&reader->scratch, key_heading(reader, at, is_contest), label))
      continue;
    reader->positions[reader->column_count++] = at;
    return true;
  }
  return !reader->scratch.failed &&
         earlier_refuse(reader->earlier, 0,
                        "these are not standings of today's %s, which have the column %s %s the "
                        "place; " GIVE_SAME_RULES ", with their columns in podium's order",
                        is_contest ? "contests" : "entries", quoted(label).text,
                        is_contest ? "before" : "just after");
}

/* Only JSON tells an entry's column from a criterion's. */
static bool check_no_other_entry_column(const EarlierReader *reader) {
  for (size_t at = 0; at < reader->header->count; at++)
    if (may_hold_key(reader, at, false) && !is_taken(reader, at))
      return earlier_refuse(reader->earlier, 0,
                            "these entries are also named by %s, and today's are not; " GIVE_SAME_RULES,
                            quoted(key_heading(reader, at, false)).text);
  return true;
}

static bool choose_columns(EarlierReader *reader, const Names *place) {
  Earlier *earlier = reader->earlier;
  const Names *header = reader->header;
  if (reader->input->is_markdown)
    return earlier_refuse(earlier, 0, "this is Markdown, which is written for people; " GIVE_STANDINGS);
  NameMatch match = names_find(header, place, 0);
  if (match.verdict != NAME_FOUND)
    return earlier_refuse(earlier, 0,
                          "this has %s column \"place\", so it may be a score sheet or a table for "
                          "people; " GIVE_STANDINGS,
                          match.verdict == NAME_MISSING ? "no" : "more than one");
  reader->place_position = match.index;
  reader->positions = arena_array(&earlier->arena, header->count, sizeof(size_t));
  if (!reader->positions) return false;
  for (size_t key = 0; key < reader->plan->key_count; key++)
    if (!take_key_column(reader, key)) return false;
  if (!check_no_other_entry_column(reader)) return false;
  reader->positions[reader->column_count++] = match.index;
  for (size_t at = 0; at < header->count; at++)
    if (may_hold_key(reader, at, true) && !is_taken(reader, at))
      reader->positions[reader->column_count++] = at;
  reader->contests_end = reader->column_count;
  for (size_t at = 0; at < header->count && !earlier->has_deciders; at++) {
    earlier->has_deciders = text_is_word(header->names[at], "decided_by") && !is_taken(reader, at);
    if (earlier->has_deciders) reader->positions[reader->column_count++] = at;
  }
  return true;
}

/* ---- The rows ---- */

static bool read_place(Earlier *earlier, Cell cell, EarlierRow *row) {
  Arena *arena = &earlier->arena;
  Typed typed = typed_number(arena, cell_text(cell), cell.kind == CELL_PLAIN ? MARK_POINT : MARK_OPEN);
  if (typed.verdict == TYPED_BLANK && cell.kind != CELL_ERROR) return true;
  int64_t halves = 0;
  if (typed.verdict != TYPED_NUMBER || typed.is_time ||
      !number_to_whole(number_work(arena, typed.value, '*', number_whole(2)), &halves) || halves < 2 ||
      halves > INT32_MAX)
    return !arena->failed &&
           earlier_refuse(earlier, row->line, "%s is not a place such as 2 or 2.5; " GIVE_STANDINGS,
                          quoted(cell_text(cell)).text);
  row->half_place = (uint32_t)halves;
  return true;
}

/* Places in several contests cannot be set beside places in one. */
static bool check_other_contests(EarlierReader *reader, const Batch *batch, size_t i) {
  for (size_t c = reader->plan->key_count + 1; c < reader->contests_end; c++) {
    if (reader->earlier->count == 0)
      reader->first_row[c] = cell_keep(&reader->earlier->arena, batch->columns[c][i]);
    if (!cell_equal(reader->first_row[c], batch->columns[c][i]))
      return earlier_refuse(reader->earlier, line_number(batch->lines[i]),
                            "this has a contest for each %s, and today's standings do not; " GIVE_SAME_RULES,
                            quoted(key_heading(reader, reader->positions[c], true)).text);
  }
  return true;
}

static bool take_row(EarlierReader *reader, const Batch *batch, size_t i) {
  Earlier *earlier = reader->earlier;
  size_t key_count = reader->plan->key_count;
  if (!check_other_contests(reader, batch, i)) return false;
  for (size_t key = 0; key < key_count; key++) {
    Cell *cell = arena_push(&earlier->arena, &earlier->keys[key], &(size_t){earlier->count}, sizeof *cell);
    if (!cell) return false;
    *cell = cell_keep(&earlier->arena, batch->columns[key][i]);
  }
  EarlierRow *row = arena_push(&earlier->arena, &earlier->rows, &earlier->count, sizeof *row);
  if (!row) return false;
  row->line = line_number(batch->lines[i]);
  row->leads_another = earlier->has_deciders && batch->columns[reader->contests_end][i].size > 0;
  return read_place(earlier, batch->columns[key_count][i], row);
}

static bool take_batch(void *context, size_t thread, Batch *batch) {
  (void)thread;
  for (size_t i = 0; i < batch->count; i++)
    if (!take_row(context, batch, i)) return false;
  return true;
}

static bool read_rows(Earlier *earlier, const Plan *plan, Sheet *sheet, const Names *place) {
  EarlierReader reader = {earlier, plan, sheet_input(sheet), .header = sheet_header(sheet)};
  earlier->at.sheet = reader.input->sheet;
  earlier->at.is_row = reader.input->is_arrow;
  earlier->keys = arena_zeroed(&earlier->arena, plan->key_count, sizeof(Cell *));
  reader.first_row = arena_array(&earlier->arena, reader.header->count, sizeof(Cell));
  bool ok = !earlier->arena.failed && choose_columns(&reader, place) &&
            sheet_read(sheet, &(SheetReading){reader.positions, reader.column_count, EARLIER_BATCH_ROWS, 1,
                                              take_batch, &reader, &(uint64_t){0}, .preview = NULL});
  buffer_free(&reader.scratch);
  return ok && !earlier->arena.failed;
}

/* ---- The file ---- */

/* The readers' advice is for score sheets, and no `read` or `allow` in the rules applies to this file. */
static bool restate_fault(Earlier *earlier, const Diagnostics *heard) {
  ErrorList errors = diagnostics_list_errors(heard);
  if (errors.count == 0) return !heard->out_of_memory;
  const Diagnostic *first = errors.items[0];
  Text fault = diagnostic_fault(first);
  if (strcmp(first->code, doubt_code(DOUBT_WINDOWS_1252)) == 0) {
    earlier->encoding_is_guessed = true;
    return earlier_refuse(earlier, 0, "this file is neither Unicode nor Windows-1252; save it as UTF-8");
  }
  if (diagnostics_status(heard) != PODIUM_SYSTEM_ERROR)
    return earlier_refuse(earlier, first->at.line, "%.*s; " GIVE_STANDINGS, (int)fault.size, fault.bytes);
  return diagnostics_fail(earlier->diagnostics, PODIUM_SYSTEM_ERROR, earlier->at, "%s", first->message);
}

bool earlier_read(Earlier *earlier, const Plan *plan, Source source, const char *name) {
  Diagnostics heard = {0};
  Names place;
  Names standings;
  SheetRequest request = {.input = &(Input){.name = name},
                          .arena = &earlier->arena,
                          .diagnostics = &heard,
                          .options = &(SheetOptions){.encoding = earlier->encoding},
                          .wanted = &place,
                          .inner_list = &standings};
  earlier->at.file = name;
  Series *series = series_new(source, name);
  Sheet *sheet = NULL;
  bool ok = series && names_init(&place, &earlier->arena, (Text[]){text_of("place")}, 1) &&
            names_init(&standings, &earlier->arena, (Text[]){text_of("standings")}, 1) &&
            series_next(series, &request, &sheet);
  if (ok && series_has_more(series))
    ok = earlier_refuse(earlier, 0, "this holds several files; name the one with the earlier standings");
  ok = ok && (!sheet || read_rows(earlier, plan, sheet, &place));
  sheet_close(sheet);
  series_free(series);
  ok = !earlier->diagnostics->failure.message && restate_fault(earlier, &heard) && ok;
  for (size_t i = 0; i < heard.warning_count; i++)
    earlier->encoding_is_guessed |= strcmp(heard.warnings[i].code, doubt_code(DOUBT_WINDOWS_1252)) == 0;
  diagnostics_free(&heard);
  return ok && (earlier->count > 0 || earlier_refuse(earlier, 0, "this lists no entries; " GIVE_STANDINGS));
}
