#include "read/workbook/tabs.h"

#include "base/text/near_keys.h"
#include "read/table/record_table.h"

/* Whether any row has a cell in this column. A tab that goes on past the rows that were kept may have one. */
static bool has_cells(const RecordTable *table, size_t position) {
  for (size_t i = table->first_data; i < table->kept_count; i++) {
    const Record *row = &table->kept[i];
    if (position < row->count && row->cells[position].size > 0 && record_table_is_data(table, row))
      return true;
  }
  return !table->ended;
}

/* Where the header has the name with a slip in it, or NO_INDEX. */
static size_t find_misspelled(const Names *header, Text folded_name) {
  for (size_t i = 0; i < header->count; i++)
    if (keys_differ_by_slip(header->folded[i], folded_name)) return i;
  return NO_INDEX;
}

/* A tab with nothing under the rules' columns is a blank form, and does not fit. One with a slip in a heading
 * does, so that it is not passed over without a word. */
static void judge(Candidate *candidate, const RecordTable *table, const Names *wanted) {
  size_t held = 0;
  size_t misspelled = 0;
  bool has_rows = false;
  for (size_t i = 0; i < wanted->count; i++) {
    NameMatch match = names_find(&table->header.names, wanted, i);
    bool is_held = match.verdict != NAME_MISSING;
    size_t position = is_held ? match.index : find_misspelled(&table->header.names, wanted->folded[i]);
    if (position == NO_INDEX) continue;
    ++*(is_held ? &held : &misspelled);
    has_rows |= has_cells(table, position);
  }
  candidate->fits = held + misspelled == wanted->count && has_rows;
  candidate->merit = 1 + held;
}

/* Where the rules name no column, the entries are in the first. The first tab that has rows then says which
 * columns a sheet of scores has. */
static bool adopt_columns(Names *wanted, Arena *arena, const RecordTable *table) {
  const Names *header = &table->header.names;
  Text *texts = arena_array(arena, header->count, sizeof *texts);
  size_t count = 0;
  for (size_t i = 0; texts && i < header->count; i++)
    if (!name_is_no_heading(header->names[i]) && has_cells(table, i)) texts[count++] = header->names[i];
  return texts && names_init(wanted, arena, texts, count);
}

/* The workbook reports its own faults. What is amiss with a tab's header matters only if that tab is chosen,
 * and is found again then. */
static bool look_at(Candidate *candidate, Workbook *workbook, size_t tab, const SheetRequest *request,
                    Names *wanted, Arena *lasting) {
  Arena arena = {0};
  Diagnostics unheard = {0};
  Input input = *request->input;
  input.allowed = ~(DoubtSet)0;
  SheetRequest look = {.input = &input,
                       .arena = &arena,
                       .diagnostics = &unheard,
                       .options = request->options,
                       .wanted = wanted};
  RecordTable table = {.records = workbook_start(workbook, tab, &input, request->arena)};
  Survey survey;
  bool has_header = table.records && record_table_open(&table, &survey, &look);
  bool ok = (has_header || unheard.failure.message) && !unheard.out_of_memory && !arena.failed;
  if (ok && has_header && wanted->count == 0) ok = adopt_columns(wanted, lasting, &table);
  if (ok && has_header) judge(candidate, &table, wanted);
  record_table_close(&table);
  diagnostics_free(&unheard);
  arena_free(&arena);
  return ok;
}

bool tabs_choose(Choice *choice, Arena *arena, Workbook *workbook, const SheetRequest *request) {
  size_t count = 0;
  const SheetTab *tabs = workbook_tabs(workbook, &count);
  Candidate *candidates = arena_array(arena, count, sizeof *candidates);
  if (!candidates) return false;
  Names wanted = *request->wanted;
  bool looks = count > 1 && choice_needs_contents(request->options);
  for (size_t i = 0; i < count; i++) {
    candidates[i] =
        (Candidate){text_of(tabs[i].name), tabs[i].is_hidden, .fits = count == 1 && !tabs[i].is_hidden};
    if (looks && !tabs[i].is_hidden && !look_at(&candidates[i], workbook, i, request, &wanted, arena))
      return false;
  }
  return choice_make(choice, arena, candidates, count, request);
}
