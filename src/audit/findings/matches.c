/* A match that was entered twice, with different scores or with its sides the other way round.
 *
 * Where the sheet says when each match was played, it is two rows with the same sides on the same occasion.
 * Otherwise it is one meeting too many, of the same sides in the same order, in a league where most have met.
 * Either way it must be rare, or else such sides just meet often. Several such meetings after all have met
 * are the league's next cycle. repeats.c finds the rows that are copies.
 */
#include "audit/auditor.h"
#include "audit/words.h"

enum { ONE_IN_CROWDED = 5, ONE_IN_PUT_OFF = 10 };

static const char *const TIME_WORDS[] = {"date", "day",   "matchday", "round", "rd",    "week",  "wk",
                                         "leg",  "stage", "phase",    "set",   "board", "season"};
static const char *const MATCH_WORDS[] = {"game", "match", "fixture"};

static bool has_word(Text folded, const char *const *words, size_t count) {
  for (size_t at = 0, end = 0; at < folded.size; at = end + 1) {
    for (end = at; end < folded.size && folded.bytes[end] != ' ';) end++;
    if (text_is_among(text_slice(folded, at, end), words, count)) return true;
  }
  return false;
}

bool heading_names_occasion(Text folded) {
  return has_word(folded, TIME_WORDS, COUNT_OF(TIME_WORDS)) ||
         has_word(folded, MATCH_WORDS, COUNT_OF(MATCH_WORDS));
}

typedef struct {
  Auditor *auditor;
  const ContestAudit *contest;
  uint32_t *rows; /* The first of each match's two. */
  size_t count;
  Cell **occasions; /* For each column that says when, a cell for each match. */
  size_t occasion_count;
} Matches;

/* A running number is no occasion, since a match that is entered again gets a new one. */
static bool add_occasion(Matches *matches, Text folded, Cell *cells) {
  Grouping values = {0};
  if (!cells || (!has_word(folded, TIME_WORDS, COUNT_OF(TIME_WORDS)) &&
                 !keys_group(&matches->auditor->scratch, (Keys){matches->count, &cells, 1, .exact = true},
                             NULL, &values)))
    return false;
  if (values.count < matches->count) matches->occasions[matches->occasion_count++] = cells;
  return true;
}

static bool list_occasions(Matches *matches) {
  Auditor *auditor = matches->auditor;
  const SideNotes *notes = &auditor->standings->tally->side_notes;
  const PlanSheet *sheet = &auditor->plan->sheets[0];
  const Rows *rows = &auditor->frame->rows;
  Arena *arena = &auditor->scratch;
  matches->occasions = arena_array(arena, notes->column_count + sheet->row_width, sizeof(Cell *));
  if (!matches->occasions) return false;
  for (size_t c = 0; c < sheet->row_width; c++) {
    const PlanColumn *column = &sheet->columns[c];
    if (!column->beside_vs && !column->is_key && heading_names_occasion(column->folded) &&
        !add_occasion(matches, column->folded,
                      array_gather(arena, rows->columns[c], sizeof(Cell), matches->rows, matches->count)))
      return false;
  }
  for (const SideColumn *column = notes->columns; column < notes->columns + notes->column_count; column++) {
    if (!heading_names_occasion(column->folded) || notes->line_count == 0) continue;
    Cell *cells = arena_array(arena, matches->count, sizeof *cells);
    for (size_t i = 0; cells && i < matches->count; i++)
      cells[i] = side_notes_cell(notes, column, rows->lines[matches->rows[i]]);
    if (!add_occasion(matches, column->folded, cells)) return false;
  }
  return true;
}

static bool group_meetings(const Matches *matches, Grouping *meetings) {
  Auditor *auditor = matches->auditor;
  uint64_t *pairs = arena_array(&auditor->scratch, matches->count, sizeof *pairs);
  for (size_t i = 0; pairs && i < matches->count; i++) {
    uint64_t first = auditor_entry(auditor, matches->rows[i]);
    uint64_t second = auditor_entry(auditor, matches->rows[i] + 1);
    pairs[i] = matches->occasion_count > 0 && second < first ? second << 32 | first : first << 32 | second;
  }
  return pairs &&
         keys_group(&auditor->scratch,
                    (Keys){matches->count, matches->occasions, matches->occasion_count, .apart = pairs}, NULL,
                    meetings);
}

static bool have_same_scores(const Auditor *auditor, uint32_t a, uint32_t b) {
  const PlanSheet *sheet = &auditor->plan->sheets[0];
  for (size_t c = 0; c < sheet->row_width; c++)
    if (!sheet->columns[c].is_key &&
        !cell_equal(auditor->frame->rows.columns[c][a], auditor->frame->rows.columns[c][b]))
      return false;
  return true;
}

static bool report(const Matches *matches, const uint32_t *meeting, size_t size) {
  Auditor *auditor = matches->auditor;
  uint32_t earlier = matches->rows[meeting[size - 2]];
  uint32_t later = matches->rows[meeting[size - 1]];
  uint32_t sides[] = {auditor_entry(auditor, earlier), auditor_entry(auditor, earlier + 1)};
  if (auditor->rematches[later] == REMATCH_OF_NEXT_CYCLE) return true;
  bool is_turned = sides[0] != auditor_entry(auditor, later);
  for (size_t i = 0; i + 1 < size; i++) {
    if (auditor_entry(auditor, matches->rows[meeting[i]]) != auditor_entry(auditor, later) ||
        !have_same_scores(auditor, matches->rows[meeting[i]], later))
      continue;
    if (matches->occasion_count > 0) auditor->rematches[later] = REMATCH_IS_COPY;
    return true;
  }
  Line lines[] = {auditor->frame->rows.lines[earlier], auditor->frame->rows.lines[later]};
  Buffer *out = &auditor->draft;
  buffer_add_string(out, "The match between ");
  say_entries(out, auditor->standings, sides, COUNT_OF(sides));
  buffer_format(out, " may have been entered twice, with %s, on ",
                is_turned ? "the sides the other way round" : "different scores");
  say_lines(out, auditor->frame->context, lines, COUNT_OF(lines));
  buffer_add_byte(out, '.');
  PendingFinding *pending = auditor_suspect(
      auditor, matches->contest,
      (Finding){FINDING_MATCH_TWICE, .entries = sides, .entry_count = 2, .lines = lines, .line_count = 2});
  return auditor_try_without_either(auditor, pending, earlier, later);
}

/* Whether the matches before this one are enough, but for a few that were put off, for all sides to have met
 * as often as its own have. */
static bool is_due(const Matches *matches, size_t match) {
  const Auditor *auditor = matches->auditor;
  uint32_t row = matches->rows[match];
  uint64_t met = 0;
  for (const uint32_t *own = lists_items(auditor->entry_rows, auditor_entry(auditor, row)); *own < row; own++)
    met += auditor_entry(auditor, auditor_other_side(auditor, *own)) == auditor_entry(auditor, row + 1);
  uint64_t entries = matches->contest->span.end - matches->contest->span.start;
  uint64_t full = met * (entries * (entries - 1) / 2);
  return match >= full - full / ONE_IN_PUT_OFF;
}

/* One such meeting by itself is likelier a double entry. */
static void find_next_cycle(const Matches *matches, Lists meetings, size_t count, size_t usual) {
  uint32_t first = NO_INDEX;
  for (size_t i = 0; i < count; i++) {
    size_t size = lists_size(meetings, i);
    uint32_t match = lists_items(meetings, i)[size - 1];
    if (size != usual + 1 || !is_due(matches, match)) continue;
    uint32_t row = matches->rows[match];
    if (first == NO_INDEX)
      first = row;
    else
      matches->auditor->rematches[first] = matches->auditor->rematches[row] = REMATCH_OF_NEXT_CYCLE;
  }
}

static bool report_crowded(const Matches *matches, const Grouping *meetings) {
  Arena *arena = &matches->auditor->scratch;
  Lists lists;
  uint32_t *sizes = arena_array(arena, meetings->count, sizeof *sizes);
  if (!sizes || !lists_make(arena, meetings->of, matches->count, meetings->count, &lists)) return false;
  for (size_t i = 0; i < meetings->count; i++) sizes[i] = (uint32_t)lists_size(lists, i);
  Usual usual = usual_count(arena, sizes, meetings->count);
  size_t crowded = 0;
  for (size_t i = 0; i < meetings->count; i++) crowded += sizes[i] > usual.count;
  uint64_t entries = matches->contest->span.end - matches->contest->span.start;
  bool is_league = 4 * (uint64_t)meetings->count >= entries * (entries - 1);
  if (matches->occasion_count == 0) find_next_cycle(matches, lists, meetings->count, usual.count);
  if (!usual.prevails || crowded > size_max(meetings->count / ONE_IN_CROWDED, 1) ||
      (matches->occasion_count == 0 && !is_league))
    return true;
  for (size_t i = 0; i < meetings->count; i++)
    if (sizes[i] > usual.count && !report(matches, lists_items(lists, i), sizes[i])) return false;
  return true;
}

bool find_matches_twice(Auditor *auditor, ContestAudit *contest) {
  const Plan *plan = auditor->plan;
  if (!plan->has_sides || plan->judge || plan->item_bits > 0 || rules_state(plan->rules, ONCE_ONCE))
    return true;
  size_t number = auditor_contest_number(auditor, contest);
  const uint32_t *rows = lists_items(auditor->contest_rows, number);
  size_t count = lists_size(auditor->contest_rows, number);
  Matches matches = {auditor, contest, .rows = arena_array(&auditor->scratch, count, sizeof(uint32_t))};
  if (!matches.rows) return false;
  for (size_t i = 0; i + 1 < count; i++)
    if (auditor_has_twin(auditor, rows[i]) && rows[i + 1] == rows[i] + 1)
      matches.rows[matches.count++] = rows[i];
  Grouping meetings;
  return matches.count == 0 || (list_occasions(&matches) && group_meetings(&matches, &meetings) &&
                                report_crowded(&matches, &meetings));
}
