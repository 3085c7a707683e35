#include "read/table/further_header.h"

#include "base/text/case_fold.h"

/* A longer question is not copied into the name of each of its columns. */
enum { LONGEST_QUESTION = 1000 };

/* Qualtrics' own columns, which its second row names again, or alone where the first has V1, V2… */
static const char *const QUALTRICS_COLUMNS[][2] = {
    {"StartDate", "Start Date"},       {"EndDate", "End Date"},
    {"RecordedDate", "Recorded Date"}, {"ResponseId", "Response ID"},
    {"IPAddress", "IP Address"},       {"ResponseSet", "Response Set"},
    {"Status", "Response Type"},       {"Duration (in seconds)", "Duration (in seconds)"}};

/* SurveyMonkey fills these in every response, and leaves them blank in its second row. */
static const char *const MONKEY_IDS[] = {"Respondent ID", "RespondentID", "respondent_id",
                                         "Collector ID",  "CollectorID",  "collector_id"};
static const char *const MONKEY_DATES[] = {"Start Date", "StartDate", "date_created",
                                           "End Date",   "EndDate",   "date_modified"};

/* What its second row has below a question with one answer. */
static const char *const ANSWER_WORDS[] = {"Response", "Open-Ended Response"};

static bool is_answer_word(Text text) { return text_is_among(text, ANSWER_WORDS, COUNT_OF(ANSWER_WORDS)); }

/* Columns that were added by hand have no id. */
static bool has_import_ids(const TopRows *top, size_t row) {
  size_t ids = 0;
  for (size_t i = 0; row < top->count && i < top->rows[row].count; i++) {
    Text cell = record_text(&top->rows[row], i);
    ids += text_starts_with(cell, "{\"ImportId\"") || text_starts_with(cell, "{'ImportId'");
  }
  return ids > 0 && ids * 2 > record_filled_cells(&top->rows[row]);
}

static bool is_rule(const TopRows *top, size_t row) {
  for (size_t i = 0; row < top->count && i < top->rows[row].count; i++) {
    Text cell = record_text(&top->rows[row], i);
    size_t dashes = 0;
    while (dashes < cell.size && cell.bytes[dashes] == '-') dashes++;
    if (dashes < cell.size || dashes == 1) return false;
  }
  return row < top->count;
}

static bool labels_qualtrics_columns(const Record *header, const Record *below) {
  bool found = false;
  for (size_t i = 0; i < size_min(header->count, below->count) && !found; i++) {
    Text heading = record_text(header, i);
    bool is_numbered = heading.size > 1 && heading.bytes[0] == 'V' && ascii_is_digit(heading.bytes[1]);
    for (size_t k = 0; k < COUNT_OF(QUALTRICS_COLUMNS); k++)
      found |= (is_numbered || text_is_word(heading, QUALTRICS_COLUMNS[k][0])) &&
               text_is_among(record_text(below, i), QUALTRICS_COLUMNS[k], 2);
  }
  return found && !record_holds_number(below);
}

static bool lacks_response_details(const Record *header, const Record *below, const Record *data) {
  size_t ids = 0;
  size_t dates = 0;
  for (size_t i = 0; i < header->count; i++) {
    bool is_id = text_is_among(record_text(header, i), MONKEY_IDS, COUNT_OF(MONKEY_IDS));
    if (!is_id && !text_is_among(record_text(header, i), MONKEY_DATES, COUNT_OF(MONKEY_DATES))) continue;
    if (record_text(below, i).size > 0 || (is_id && data && record_text(data, i).size == 0)) return false;
    *(is_id ? &ids : &dates) += 1;
  }
  return ids > 0 && ids + dates > 1;
}

/* A grid question has its heading above its first column alone, and a word below each. */
static bool is_in_grid(const Record *header, const Record *below, size_t position) {
  return record_text(below, position).size > 0 &&
         (record_text(header, position).size == 0 ||
          (record_text(header, position + 1).size == 0 && record_text(below, position + 1).size > 0));
}

/* With SurveyMonkey's own columns gone, every cell of the row must be an answer word, or stand in a grid. It
 * then names no entry, so long as the grids hold numbers. */
static bool has_only_answer_words(const Record *header, const Record *below, const Record *data) {
  size_t answers = 0;
  size_t numbers = 0;
  size_t others = 0;
  for (size_t i = 0; i < below->count; i++) {
    Text word = record_text(below, i);
    if (word.size == 0) continue;
    if (is_answer_word(word)) {
      answers += text_is_word(word, "Response") ? 1 : 2; /* An entry may be called Response. */
      continue;
    }
    if (i == 0 || !is_in_grid(header, below, i) || record_is_number_at(below, i)) return false;
    if (data && record_is_number_at(data, i))
      numbers++;
    else
      others += !data || record_text(data, i).size > 0;
  }
  return answers > 1 || (answers > 0 && numbers + others > 0) || (numbers > 1 && others == 0);
}

static bool has_words_below(const TopRows *top, size_t row) {
  if (row + 1 >= top->count) return false;
  const Record *header = &top->rows[row];
  const Record *data = row + 2 < top->count ? header + 2 : NULL;
  return has_only_answer_words(header, header + 1, data) ||
         (record_text(header + 1, 0).size == 0 && lacks_response_details(header, header + 1, data));
}

size_t further_header_count(const TopRows *top, size_t row) {
  if (row + 1 >= top->count) return 0;
  const Record *header = &top->rows[row];
  if (has_import_ids(top, row + 1) || is_rule(top, row + 1)) return 1;
  if (has_import_ids(top, row + 2) && record_filled_cells(header) >= record_filled_cells(header + 2))
    return 2;
  return labels_qualtrics_columns(header, header + 1) || has_words_below(top, row);
}

/* ---- Names from two rows ---- */

static size_t count_alike(const Names *names, Text name, Buffer *scratch) {
  size_t count = 0;
  scratch->size = 0;
  case_fold_name(scratch, name);
  for (size_t cursor = 0, at = 0; names && count < 2 && scratch->size > 0 &&
                                  names_next_alike(names, buffer_text(scratch), &cursor, &at);)
    count++;
  return count;
}

static Text join(Arena *arena, Text question, Text word, Buffer *scratch) {
  scratch->size = 0;
  buffer_add(scratch, question);
  if (question.size > 0) buffer_add_string(scratch, " - ");
  buffer_add(scratch, word);
  return cell_text(cell_new(arena, buffer_text(scratch), CELL_TYPED));
}

/* A column of a grid goes by its word, or by "Question - word" where the two rows have that word twice. */
static bool name_by_words(const Record *header, const Record *below, const Names *wanted, Arena *arena,
                          Record *names) {
  size_t width = size_max(header->count, below->count);
  Cell *cells = arena_array(arena, width, sizeof *cells);
  Text *texts = arena_array(arena, 2 * width, sizeof *texts);
  Names all;
  for (size_t i = 0; texts && i < width; i++) {
    texts[i] = record_text(header, i);
    texts[width + i] = record_text(below, i);
  }
  if (!cells || !texts || !names_init(&all, arena, texts, 2 * width)) return false;
  Buffer scratch = {0};
  Text question = {0};
  for (size_t i = 0; i < width; i++) {
    Text name = record_text(header, i);
    Text word = record_text(below, i);
    if (name.size > 0) question = name;
    if (word.size > 0 && !is_answer_word(word)) {
      Text both = question.size <= LONGEST_QUESTION ? join(arena, question, word, &scratch) : word;
      Text own = count_alike(&all, word, &scratch) == 1 ? word : both;
      if (count_alike(wanted, both, &scratch) > 0)
        name = both;
      else if (is_in_grid(header, below, i) || count_alike(wanted, own, &scratch) > 0)
        name = own;
    }
    cells[i] = cell_new(arena, name, CELL_TYPED);
  }
  *names = (Record){.cells = cells, .count = width, .line = header->line};
  bool ok = !scratch.failed && !arena->failed;
  buffer_free(&scratch);
  return ok;
}

bool further_header_names(const TopRows *top, size_t row, const Names *wanted, Arena *arena, Record *names) {
  *names = top->rows[row];
  return is_rule(top, row + 1) || !has_words_below(top, row) ||
         name_by_words(&top->rows[row], &top->rows[row + 1], wanted, arena, names);
}
