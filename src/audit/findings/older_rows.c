/* A row that `once … keep last` kept, though a timestamp says that one which it left out came later. That is
 * what becomes of a sheet that has been sorted. */
#include "audit/auditor.h"
#include "audit/words.h"

/* The ways in which all of a column's cells read as dates. A row is older only if it is so in each of them.
 */
typedef struct {
  const SideColumn *column;
  DateStyle styles[2];
  size_t style_count;
} Clock;

static bool reads_as_dates(Arena *arena, const SideNotes *notes, const SideColumn *column, DateStyle style) {
  bool has_any = false;
  for (size_t i = 0; i < notes->line_count; i++) {
    Number seconds;
    if (cell_is_blank(column->cells[i])) continue;
    if (date_read(arena, cell_text(column->cells[i]), style, &seconds) != DATE_OK) return false;
    has_any = true;
  }
  return has_any;
}

/* Positive where the first line is surely the later, negative where it is surely the earlier. */
static int compare_times(Auditor *auditor, const Clock *clock, Line a, Line b) {
  const SideNotes *notes = &auditor->standings->tally->side_notes;
  int agreed = 0;
  for (size_t i = 0; i < clock->style_count; i++) {
    Number first;
    Number second;
    (void)date_read(&auditor->scratch, cell_text(side_notes_cell(notes, clock->column, a)), clock->styles[i],
                    &first);
    (void)date_read(&auditor->scratch, cell_text(side_notes_cell(notes, clock->column, b)), clock->styles[i],
                    &second);
    int order = number_is_blank(first) || number_is_blank(second) ? 0 : number_compare(first, second);
    if (order == 0 || (i > 0 && (order > 0) != (agreed > 0))) return 0;
    agreed = order;
  }
  return agreed;
}

/* The first column of dates that tells any rivals apart. */
static Clock find_clock(Auditor *auditor, const OnceRivals *rivals) {
  static const DateStyle STYLES[] = {DATE_DAY_FIRST, DATE_MONTH_FIRST};
  const SideNotes *notes = &auditor->standings->tally->side_notes;
  for (const SideColumn *column = notes->columns; column < notes->columns + notes->column_count; column++) {
    Clock clock = {.column = column};
    for (size_t i = 0; i < COUNT_OF(STYLES); i++)
      if (reads_as_dates(&auditor->scratch, notes, column, STYLES[i]))
        clock.styles[clock.style_count++] = STYLES[i];
    for (size_t row = 0; clock.style_count > 0 && row < rivals->rows.count; row++)
      if (rivals->chosen[row] != NO_INDEX && compare_times(auditor, &clock, rivals->rows.lines[row],
                                                           rivals->rows.lines[rivals->chosen[row]]) != 0)
        return clock;
  }
  return (Clock){0};
}

/* The rows that one line has made, among the rivals. */
typedef struct {
  uint32_t from, to;
} LineRows;

static LineRows rows_of_line(const Rows *rows, uint32_t row) {
  LineRows line = {row, row + 1};
  while (line.from > 0 && rows->lines[line.from - 1] == rows->lines[row]) line.from--;
  while (line.to < rows->count && rows->lines[line.to] == rows->lines[row]) line.to++;
  return line;
}

/* Pairs the rows of the two lines. There is no trial unless they name the same entries. */
static size_t list_swaps(const Auditor *auditor, LineRows kept, LineRows newer, Swap *swaps) {
  const OnceRivals *rivals = auditor->frame->rivals;
  size_t count = 0;
  if (kept.to - kept.from != newer.to - newer.from) return 0;
  for (uint32_t i = 0; i < kept.to - kept.from; i++) {
    uint32_t row = rows_find(&auditor->frame->rows, rivals->rows.numbers[kept.from + i],
                             rows_side_at(&rivals->rows, kept.from + i));
    if (rivals->entry[kept.from + i] != rivals->entry[newer.from + i]) return 0;
    if (row != NO_INDEX && rivals->chosen[newer.from + i] != NO_INDEX)
      swaps[count++] = (Swap){row, newer.from + i};
  }
  return count;
}

static bool report(Auditor *auditor, const Clock *clock, uint32_t kept_row, uint32_t newer_row) {
  const OnceRivals *rivals = auditor->frame->rivals;
  const SideNotes *notes = &auditor->standings->tally->side_notes;
  LineRows kept = rows_of_line(&rivals->rows, kept_row);
  LineRows newer = rows_of_line(&rivals->rows, newer_row);
  Swap *swaps = arena_array(&auditor->scratch, kept.to - kept.from, sizeof *swaps);
  uint32_t *entries = arena_array(&auditor->scratch, kept.to - kept.from, sizeof *entries);
  if (!swaps || !entries) return false;
  uint32_t contest = entries_contest(&auditor->frame->entries, rivals->entry[kept_row]);
  size_t entry_count = 0;
  for (uint32_t row = kept.from; row < kept.to; row++)
    if (entries_contest(&auditor->frame->entries, rivals->entry[row]) == contest &&
        (entry_count == 0 || entries[entry_count - 1] != rivals->entry[row]))
      entries[entry_count++] = rivals->entry[row];
  Line lines[] = {rivals->rows.lines[kept_row], rivals->rows.lines[newer_row]};
  Buffer *out = &auditor->draft;
  buffer_add_string(out, "For ");
  say_entries(out, auditor->standings, entries, entry_count);
  for (size_t i = 0; i < COUNT_OF(lines); i++) {
    buffer_add_string(out, i == 0 ? ", `keep last` kept " : ", which is older than ");
    say_lines(out, auditor->frame->context, &lines[i], 1);
    buffer_add_string(out, " (");
    say_name(out, cell_text(side_notes_cell(notes, clock->column, lines[i])));
    buffer_add_byte(out, ')');
  }
  buffer_add_string(out, ". To keep the newest, add `by` and the date in ");
  say_name(out, clock->column->name);
  buffer_add_string(out, " to `once`.");
  Trial trial = {.swaps = swaps, .swap_count = list_swaps(auditor, kept, newer, swaps)};
  for (size_t i = 0; i < trial.swap_count; i++)
    if (entries_contest(&auditor->frame->entries, auditor_entry(auditor, swaps[i].row)) != contest)
      trial.swap_count = 0;
  PendingFinding *pending =
      auditor_suspect(auditor, &auditor->audit->contests[contest],
                      (Finding){FINDING_OLDER_ROW_KEPT, trial.swap_count == 0, .entries = entries,
                                .entry_count = entry_count, .lines = lines, .line_count = 2});
  if (trial.swap_count == 0) return pending;
  buffer_add_string(out, "With the newer row");
  return auditor_try(auditor, pending, trial);
}

bool find_older_rows_kept(Auditor *auditor) {
  const OnceRivals *rivals = auditor->frame->rivals;
  if (!rivals || auditor->plan->rules->once_keep != KEEP_LAST || auditor->plan->once_by) return true;
  Clock clock = find_clock(auditor, rivals);
  const Line *lines = rivals->rows.lines;
  uint32_t *newest = array_of_indexes(&auditor->scratch, rivals->rows.count);
  if (!newest || !clock.column) return newest;
  for (uint32_t row = 0; row < rivals->rows.count; row++) {
    uint32_t kept = rivals->chosen[row];
    if (kept != NO_INDEX && compare_times(auditor, &clock, lines[row], lines[newest[kept]]) > 0)
      newest[kept] = row;
  }
  for (uint32_t row = 0, last = NO_INDEX; row < rivals->rows.count; row++) {
    bool is_told = last != NO_INDEX && lines[last] == lines[row] && lines[newest[last]] == lines[newest[row]];
    if (newest[row] == row || is_told) continue;
    last = row;
    if (!report(auditor, &clock, row, newest[row])) return false;
  }
  return true;
}
