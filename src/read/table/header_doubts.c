#include "read/table/header_doubts.h"

#include "base/text/display.h"
#include "number/read/scan.h"

#include <inttypes.h>
#include <stdio.h>

enum { ROWS_COMPARED = 3, FEWEST_SORTED = 4 };

/* A row above the header that has one of these words tells of the contest or of the columns. */
static const char *const TITLE_WORDS[] = {
    "year",    "season",     "date",      "day",        "week",    "round",      "rounds",       "heat",
    "stage",   "session",    "edition",   "version",    "event",   "contest",    "class",        "division",
    "group",   "course",     "distance",  "length",     "laps",    "par",        "hole",         "holes",
    "index",   "judges",     "entries",   "entrants",   "teams",   "players",    "participants", "number",
    "count",   "weight",     "weights",   "weighting",  "factor",  "multiplier", "coefficient",  "max",
    "maximum", "min",        "minimum",   "possible",   "out",     "limit",      "points",       "total",
    "totals",  "sum",        "average",   "mean",       "results", "jahr",       "saison",       "runde",
    "datum",   "teilnehmer", "gewicht",   "gewichtung", "faktor",  "gesamt",     "summe",        "manche",
    "poids",   "ronda",      "temporada", "peso",       "anno"};

/* No entry is called by one of these. */
static const char *const HEADING_WORDS[] = {"name",   "entry",     "team",  "player", "vote",     "voter",
                                            "choice", "candidate", "judge", "id",     "timestamp"};

static bool is_year(Text text) {
  Text digits = take_digits(&text);
  return text.size == 0 && digits.size == 4 && digits_value(digits) >= 1900 && digits_value(digits) < 2100;
}

/* Whether a row has the shape of another: as long, as full, and with numbers in the same columns. */
static bool resembles(const Record *record, const Record *data) {
  if (record_extent(record) != record_extent(data)) return false;
  for (size_t i = 0; i < data->count; i++)
    if (record_is_number_at(record, i) != record_is_number_at(data, i)) return false;
  return record_filled_cells(record) >= record_filled_cells(data);
}

/* One of the first rows of data that the row resembles, or NULL. */
static const Record *find_like(const TopRows *top, size_t first_data, const Record *record) {
  for (size_t row = first_data; row < size_min(top->count, first_data + ROWS_COMPARED); row++)
    if (resembles(record, &top->rows[row])) return &top->rows[row];
  return NULL;
}

/* Whether a row of data begins as this one does. */
static bool name_recurs(const TopRows *top, size_t first_data, const Record *record) {
  for (size_t row = first_data; row < top->count && record_text(record, 0).size > 0; row++)
    if (header_row_has(record, 0, record_text(&top->rows[row], 0))) return true;
  return false;
}

/* ---- Rows above a header that the rules confirm ---- */

static bool is_title(const Record *record, const Record *data) {
  Text label = record_text(record, 0);
  if (label.size > 0 && label.bytes[label.size - 1] == ':') return true;
  for (; label.size > 0; (void)take_bytes(&label, label.size > 0))
    if (text_is_among(take_letters(&label), TITLE_WORDS, COUNT_OF(TITLE_WORDS))) return true;
  for (size_t i = 0; i < record->count; i++)
    if (is_year(record_text(record, i)) && record_text(data, i).size < strlen("2026")) return true;
  return false;
}

static bool comes_after(Text a, Text b) {
  for (size_t i = 0; i < size_min(a.size, b.size); i++)
    if (ascii_lower(a.bytes[i]) != ascii_lower(b.bytes[i]))
      return (uint8_t)ascii_lower(a.bytes[i]) > (uint8_t)ascii_lower(b.bytes[i]);
  return a.size > b.size;
}

/* A sheet that is sorted along with its header has the header among its rows. */
static bool is_sorted(const TopRows *top) {
  for (size_t row = 1; row < top->count; row++)
    if (comes_after(record_text(&top->rows[row - 1], 0), record_text(&top->rows[row], 0))) return false;
  return top->count >= FEWEST_SORTED;
}

static void check_rows_above(const TopRows *top, HeaderChoice choice, const SheetRequest *request) {
  const Record *header = &top->rows[choice.row];
  size_t first_data = choice.row + 1 + choice.further;
  size_t count = 0;
  const Record *first = NULL;
  bool has_known_name = false;
  for (size_t row = choice.row; row-- > 0;) {
    const Record *record = &top->rows[row];
    const Record *like = find_like(top, first_data, record);
    if (!like || header_row_has(header, 0, record_text(record, 0))) continue;
    bool is_known = !record_is_number_at(record, 0) && name_recurs(top, first_data, record);
    if (!is_known && (!record_holds_number(like) || is_title(record, like))) continue;
    has_known_name |= is_known;
    count++;
    first = record;
  }
  /* One pair, such as "Pool,2", is far more often a title than an entry. */
  if (count == 0 || (count == 1 && record_extent(header) <= 2 && !has_known_name && !is_sorted(top))) return;
  const Input *input = request->input;
  char line[24];
  (void)snprintf(line, sizeof line, "%" PRIu64, header->line);
  doubt_stop(request->diagnostics, input->allowed, DOUBT_ROWS_ABOVE_HEADER,
             input_location(input, first->line, 0), (Facts){.value = text_of(line), .lookup = input->lookup},
             "%zu %s like data, from %s on, but %s above the header on line %s; to count %s, put the header "
             "first, or else say that the sheet begins there",
             count, count == 1 ? "row looks" : "rows look", quoted(record_text(first, 0)).text,
             count == 1 ? "stands" : "stand", line, count == 1 ? "it" : "them");
}

/* ---- A header that nothing confirms ---- */

/* Headings such as 1, 2, 3 or 2025, 2026. */
static bool counts_up(const Record *record) {
  size_t numbers = 0;
  int64_t before = 0;
  for (size_t i = 0; i < record->count; i++) {
    if (!record_is_number_at(record, i)) continue;
    Text text = record_text(record, i);
    int value = digits_value(take_digits(&text));
    if (text.size > 0 ||
        (numbers++ > 0 ? value != before + 1 : value != 1 && !is_year(record_text(record, i))))
      return false;
    before = value;
  }
  return numbers > 1;
}

static bool may_be_data(const TopRows *top, size_t first_data, const Record *record) {
  if (text_is_among(record_text(record, 0), HEADING_WORDS, COUNT_OF(HEADING_WORDS))) return false;
  return name_recurs(top, first_data, record) ||
         (record_holds_number(record) && !counts_up(record) && find_like(top, first_data, record));
}

static void check_guess(const TopRows *top, HeaderChoice choice, const SheetRequest *request) {
  const Input *input = request->input;
  const Record *header = &top->rows[choice.row];
  const Record *doubted = NULL;
  for (size_t row = 0; row <= choice.row && !doubted; row++)
    if (may_be_data(top, choice.row + 1 + choice.further, &top->rows[row])) doubted = &top->rows[row];
  char line[24];
  char headless[64] = "no-header";
  (void)snprintf(line, sizeof line, "%" PRIu64, header->line);
  if (doubted && doubted != top->rows)
    (void)snprintf(headless, sizeof headless, "no-header, header-row %" PRIu64, doubted->line);
  Facts facts = {.value = text_of(line), .rule = text_of(doubted ? headless : ""), .lookup = input->lookup};
  if (doubted)
    doubt_stop(request->diagnostics, input->allowed, DOUBT_HEADER_GUESSED,
               input_location(input, doubted->line, 0), facts,
               "the rules name no column, and this row, which begins %s, could be data or %s; say which",
               quoted(record_text(doubted, 0)).text, doubted == header ? "the header" : "a title");
  else if (choice.row > 0)
    doubt_warn(request->diagnostics, DOUBT_HEADER_GUESSED, input_location(input, header->line, 0), facts,
               "the rules name no column, so this row, which begins %s, was taken for the header, and all "
               "above it for titles",
               quoted(record_text(header, 0)).text);
}

void header_doubts_check(const TopRows *top, HeaderChoice choice, const SheetRequest *request) {
  if (request->options->header_row > 0) return;
  if (choice.holds_all)
    check_rows_above(top, choice, request);
  else if (!request->wanted || request->wanted->count == 0)
    check_guess(top, choice, request);
}
