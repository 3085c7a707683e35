#include "tally/intake/table_titles.h"

#include "base/text/case_fold.h"
#include "base/text/display.h"
#include "number/read/scan.h"
#include "tally/keys/lookups.h"

enum { TITLES_WEIGHED = 20, ROWS_COMPARED = 5 };

static const char *const CATEGORY_WORDS[] = {
    "division",     "div",    "section", "group",    "pool",      "class",   "category", "league",
    "premier",      "junior", "juniors", "senior",   "seniors",   "veteran", "veterans", "vets",
    "ladies",       "women",  "womens",  "men",      "mens",      "gents",   "boys",     "girls",
    "under",        "novice", "novices", "beginner", "beginners", "adults",  "youth",    "advanced",
    "intermediate", "gruppe", "klasse",  "damen",    "herren",    "jugend",  "groupe",   "poule",
    "dames",        "heren",  "grupo"};

typedef struct {
  const TallyContext *context;
  const Input *input;
  const Names *header;
  Preview *preview;
  Arena arena;
  Buffer scratch;
} Search;

static Text text_at(const Search *search, size_t row, size_t position) {
  return cell_text(preview_cell(search->preview, row, position));
}

/* The position of the row's only filled cell, or SIZE_MAX. */
static size_t lone_cell(const Search *search, size_t row) {
  size_t found = SIZE_MAX;
  for (size_t position = 0; position < search->header->count; position++) {
    if (text_at(search, row, position).size == 0) continue;
    if (found != SIZE_MAX) return SIZE_MAX;
    found = position;
  }
  return found;
}

static bool names_a_category(Text text) {
  for (; text.size > 0; (void)take_bytes(&text, text.size > 0)) {
    Text word = take_letters(&text);
    if (text_is_word(word, "u") && take_digits(&text).size > 0) return true;
    for (size_t i = 0; i < COUNT_OF(CATEGORY_WORDS); i++)
      if (text_is_word(word, CATEGORY_WORDS[i])) return true;
  }
  return false;
}

static bool follows_gap(const Search *search, size_t row) {
  return preview_line(search->preview, row) > preview_line(search->preview, row - 1) + 1;
}

/* It is set off by empty rows or by the header again, or it is worded as a title, unlike the rows around it.
 */
static bool is_title(const Search *search, size_t row, size_t position) {
  if (follows_gap(search, row) && follows_gap(search, row + 1) && row > 1 && !follows_gap(search, row - 1))
    return true;
  return names_a_category(text_at(search, row, position)) &&
         !names_a_category(text_at(search, row - 1, position)) &&
         !names_a_category(text_at(search, row + 1, position));
}

static bool names_entries(const Search *search, size_t column) {
  const PlanColumn *planned = &search->context->plan->sheets[0].columns[column];
  return planned->names_entry && planned->kind == COLUMN_OF_SHEET;
}

static bool stands_above(Search *search, Text name, size_t title) {
  for (size_t c = 0; c < search->input->column_count; c++)
    for (size_t row = 0; names_entries(search, c) && row < title; row++)
      if (case_fold_same(&search->scratch, text_at(search, row, search->input->columns[c].position), name))
        return true;
  return false;
}

/* Whether most of the first names below the title are new. Under each week's title, the same ones come again.
 */
static bool has_own_entries(Search *search, size_t title) {
  size_t end = size_min(title + 1 + ROWS_COMPARED, preview_row_count(search->preview));
  size_t names = 0;
  size_t known = 0;
  for (size_t row = title + 1; row < end && lone_cell(search, row) == SIZE_MAX; row++)
    for (size_t c = 0; c < search->input->column_count; c++) {
      if (!names_entries(search, c)) continue;
      Cell name =
          cell_keep(&search->arena, preview_cell(search->preview, row, search->input->columns[c].position));
      names += name.size > 0;
      known += name.size > 0 && stands_above(search, cell_text(name), title);
    }
  return 2 * known < names;
}

bool table_titles_check(const TallyContext *context, const Input *input, const Names *header,
                        Preview *preview, Diagnostics *diagnostics) {
  if (context->plan->contest_key_count > 0 || header->count < 2 ||
      doubt_is_in(input->allowed, DOUBT_SEVERAL_TABLES))
    return true;
  Search search = {context, input, header, preview, .arena = {0}};
  for (size_t row = 1, weighed = 0; row + 1 < preview_row_count(preview) && weighed < TITLES_WEIGHED; row++) {
    size_t position = lone_cell(&search, row);
    if (position == SIZE_MAX || !is_title(&search, row, position)) continue;
    weighed++;
    Text title = cell_text(cell_keep(&search.arena, preview_cell(preview, row, position)));
    if (rules_mention(context->plan->rules, title, &search.scratch) ||
        roster_lists_name(context, title, &search.scratch) || !has_own_entries(&search, row))
      continue;
    doubt_stop(diagnostics, input->allowed, DOUBT_SEVERAL_TABLES,
               input_location(input, preview_line(preview, row), 0),
               (Facts){.cell = title, .column = header->names[position]},
               "%s could be the title of another table, whose entries would be ranked with those above; to "
               "rank them apart, add a column that names each row's table, and make it the `contest`",
               quoted(title).text);
  }
  bool ok = !search.arena.failed && !search.scratch.failed;
  buffer_free(&search.scratch);
  arena_free(&search.arena);
  return ok;
}
