/* Entries by judges. A square's number is the mean of its marks, and its colour is how far those lie from the
 * mean of all the marks for the same item: so a harsh judge is a column of one colour, and a grudge a square.
 */
#include "pages/audit/charts.h"
#include "write/html/html.h"

#include <math.h>

enum {
  MOST_ROWS = 50,
  LEADING_ROWS = 20, /* The first entries keep rows of their own, however many follow. */
  MOST_COLUMNS = 20,
  PLACE_WIDTH = 36,
  NARROWEST_SQUARE = 40,
  DEEPEST_SHADE = 62, /* In hundredths: the number must still be readable. */
};

typedef struct {
  double sum, lean;
  size_t count;
  bool is_outlying;
} Square;

typedef struct {
  const Chart *chart;
  size_t entry_count, rows, columns;
  Square *squares;
  double greatest_lean, greatest_mean;
  size_t left, top, square_width;
  Buffer label;
} HeatMap;

/* Groups differ in size by one at most. This is the inverse of `index * groups / count`. */
static size_t group_start(size_t group, size_t groups, size_t count) {
  return (group * count + groups - 1) / groups;
}

static size_t row_of(const HeatMap *map, size_t rank) {
  if (map->rows == map->entry_count || rank < LEADING_ROWS) return rank;
  return LEADING_ROWS +
         (rank - LEADING_ROWS) * (MOST_ROWS - LEADING_ROWS) / (map->entry_count - LEADING_ROWS);
}

static size_t row_start(const HeatMap *map, size_t row) {
  if (map->rows == map->entry_count || row < LEADING_ROWS) return row;
  return LEADING_ROWS +
         group_start(row - LEADING_ROWS, MOST_ROWS - LEADING_ROWS, map->entry_count - LEADING_ROWS);
}

/* Adds the marks of one item, and returns where the next one's begin. */
static size_t add_item(HeatMap *map, const size_t *column_of, size_t from) {
  const Chart *chart = map->chart;
  const Mark *marks = chart->marking->marks;
  double sum = 0;
  size_t count = 0;
  size_t to = from;
  for (; to < chart->marking->mark_count && marks[to].item == marks[from].item; to++) {
    if (number_is_blank(marks[to].value)) continue;
    sum += number_approximate(marks[to].value);
    count++;
  }
  for (const Mark *mark = marks + from; mark < marks + to && isfinite(sum); mark++) {
    if (number_is_blank(mark->value) || mark->judge == NO_INDEX) continue;
    size_t row = row_of(map, chart->positions[mark->entry] - chart->contest->span.start);
    Square *square = &map->squares[row * map->columns + column_of[mark->judge]];
    square->sum += number_approximate(mark->value);
    square->lean += number_approximate(mark->value) - sum / (double)count;
    square->count++;
    square->is_outlying |= mark->is_outlying;
  }
  return to;
}

static bool fill(HeatMap *map) {
  const Chart *chart = map->chart;
  size_t *column_of = arena_zeroed(chart->arena, chart->contest->judge_count, sizeof *column_of);
  map->squares = arena_zeroed(chart->arena, map->rows * map->columns, sizeof(Square));
  if (!column_of || !map->squares) return false;
  for (size_t i = 0; i < chart->judge_count; i++)
    column_of[chart->judges[i].judge] = i * map->columns / chart->judge_count;
  for (size_t at = 0; at < chart->marking->mark_count;) at = add_item(map, column_of, at);
  for (const Square *square = map->squares; square < map->squares + map->rows * map->columns; square++) {
    if (square->count == 0) continue;
    map->greatest_lean = fmax(map->greatest_lean, fabs(square->lean) / (double)square->count);
    map->greatest_mean = fmax(map->greatest_mean, fabs(square->sum) / (double)square->count);
  }
  return true;
}

/* Each label lasts until the next is made. */

static Text row_label(HeatMap *map, size_t row) {
  const Standings *standings = map->chart->standings;
  size_t from = row_start(map, row);
  size_t count = row_start(map, row + 1) - from;
  map->label.size = 0;
  if (count > 1)
    buffer_format(&map->label, "the next %zu entries", count);
  else
    entries_print_name(standings->plan, &standings->scores->entries,
                       standings_entry(standings, map->chart->contest->span.start + from), &map->label);
  return buffer_text(&map->label);
}

static Text column_label(HeatMap *map, size_t column) {
  const Chart *chart = map->chart;
  size_t from = group_start(column, map->columns, chart->judge_count);
  size_t count = group_start(column + 1, map->columns, chart->judge_count) - from;
  map->label.size = 0;
  buffer_add(&map->label, chart->contest->judges[chart->judges[from].judge]);
  if (count == 1) return buffer_text(&map->label);
  map->label.size = 0;
  buffer_format(&map->label, "%zu judges", count);
  return buffer_text(&map->label);
}

static Text square_label(HeatMap *map, const Square *square) {
  map->label.size = 0;
  if (square->count > 0)
    chart_print_value(&map->label, square->sum / (double)square->count, map->chart->marking->format,
                      chart_places_for(map->greatest_mean));
  return buffer_text(&map->label);
}

static void measure(HeatMap *map) {
  map->square_width = NARROWEST_SQUARE;
  for (size_t row = 0; row < map->rows; row++)
    map->left = size_max(map->left, PLACE_WIDTH + chart_name_width(row_label(map, row)));
  /* The judges' names slope at 45°, and so need 0.71 of their width each way. */
  for (size_t column = 0; column < map->columns; column++)
    map->top = size_max(map->top, CHART_LINE / 2 + chart_name_width(column_label(map, column)) * 71 / 100);
  for (size_t i = 0; i < map->rows * map->columns; i++)
    map->square_width =
        size_max(map->square_width, (square_label(map, &map->squares[i]).size + 1) * CHART_CHARACTER);
}

static void print_square(Buffer *out, HeatMap *map, const Square *square, size_t x, size_t y) {
  buffer_format(out, "<rect x=\"%zu\" y=\"%zu\" width=\"%zu\" height=\"%d\" rx=\"3\" ", x + 1, y + 1,
                map->square_width - 2, CHART_LINE - 2);
  if (square->count == 0) {
    buffer_add_string(out, "class=\"unmarked\"/>");
    return;
  }
  double share = fabs(square->lean) / (double)square->count / map->greatest_lean;
  buffer_format(out, "class=\"%s%s\" fill-opacity=\"%d%%\"/><text class=\"mark\" x=\"%zu\" y=\"%zu\">",
                square->lean < 0 ? "below" : "above", square->is_outlying ? " outlying" : "",
                isfinite(share) ? (int)lround(share * DEEPEST_SHADE) : 0, x + map->square_width / 2,
                y + CHART_LINE / 2);
  buffer_add(out, square_label(map, square));
  buffer_add_string(out, "</text>");
}

static void print_row(Buffer *out, HeatMap *map, size_t row) {
  size_t y = map->top + row * CHART_LINE;
  size_t from = row_start(map, row);
  if (row_start(map, row + 1) == from + 1) {
    buffer_format(out, "<text class=\"end faint\" x=\"%d\" y=\"%zu\">", PLACE_WIDTH - CHART_CHARACTER,
                  y + CHART_LINE / 2);
    number_print(out, standings_place(map->chart->standings, map->chart->contest->span.start + from), 0);
    buffer_add_string(out, "</text>");
  }
  buffer_format(out, "<text x=\"%d\" y=\"%zu\"", PLACE_WIDTH, y + CHART_LINE / 2);
  chart_end_with_name(out, row_label(map, row));
  for (size_t column = 0; column < map->columns; column++)
    print_square(out, map, &map->squares[row * map->columns + column], map->left + column * map->square_width,
                 y);
}

static void print_caption(Buffer *out, const HeatMap *map) {
  buffer_add_string(out, "<b>Who gave what: ");
  html_add_prose(out, map->chart->marking->label);
  buffer_add_string(
      out, ".</b> Each square has the mean of its marks. The deeper its colour, the further they lie "
           "<span class=\"key below\">below</span> or <span class=\"key above\">above</span> the "
           "panel's mean for the same work. A frame means an outlying mark, and a dashed square none "
           "at all. Judges run from the lowest marking to the highest.");
  if (map->rows < map->entry_count)
    buffer_format(out, " After the first %d, entries are grouped in the order of the standings.",
                  LEADING_ROWS);
  if (map->columns < map->chart->judge_count)
    buffer_format(out, " The %zu judges are in %zu groups.", map->chart->judge_count, map->columns);
  buffer_add_string(out, "</figcaption></figure>\n");
}

void chart_print_heat_map(Buffer *out, const Chart *chart) {
  size_t entry_count = chart->contest->span.end - chart->contest->span.start;
  HeatMap map = {.chart = chart,
                 .entry_count = entry_count,
                 .rows = size_min(entry_count, MOST_ROWS),
                 .columns = size_min(chart->judge_count, MOST_COLUMNS)};
  if (map.rows == 0 || map.columns == 0) return;
  if (!fill(&map)) {
    buffer_fail(out);
    return;
  }
  measure(&map);
  chart_open(out, map.left + map.columns * map.square_width + map.top - CHART_LINE / 2,
             map.top + map.rows * CHART_LINE,
             "Heat map of marks, with a row for each entry and a column for each judge");
  for (size_t column = 0; column < map.columns; column++) {
    buffer_format(out, "<text transform=\"translate(%zu %zu) rotate(-45)\"",
                  map.left + column * map.square_width + map.square_width / 2, map.top - CHART_CHARACTER);
    chart_end_with_name(out, column_label(&map, column));
  }
  for (size_t row = 0; row < map.rows; row++) print_row(out, &map, row);
  chart_close(out);
  print_caption(out, &map);
  if (map.label.failed) buffer_fail(out);
  buffer_free(&map.label);
}
