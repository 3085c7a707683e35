#include "pages/results/standings_table.h"

#include "explain/explain.h"
#include "pages/results/bars.h"
#include "write/html/fit.h"
#include "write/html/html.h"

/* With many long headings, such as a season's races, those of figures are turned on their side. */
enum { MOST_LEVEL_HEADINGS = 14 };
static const char SHORT_HEADING[] = "Wk10";

/* In the units of a Width. */
enum { SHORTEST_BAR = 40, ARROW = 14, EDGES = 16 };

typedef struct {
  const Standings *standings;
  Listing *listing;
  Buffer *out;
  size_t column_count; /* A note stands under its entry's name, and has no column. */
  size_t lead;         /* The first criterion's column, or 0 where it has none. */
  ColumnSize *sizes;
  bool turns_headings;
  BarScale bars;
} Table;

static bool is_turned(const Table *table, size_t c) {
  return table->turns_headings && table->listing->columns[c].role == ROLE_SHOWN &&
         table->listing->headings[c].style == STYLE_FIGURE;
}

/* What the heading needs room for. */
static Text level_heading(const Table *table, size_t c) {
  return is_turned(table, c) ? text_of(SHORT_HEADING) : table->listing->columns[c].label;
}

static Width measure(Table *table, ContestSpan span, bool explains) {
  const Listing *listing = table->listing;
  size_t long_headings = 0;
  for (size_t c = 0; c < table->column_count; c++) {
    if (listing->columns[c].role == ROLE_CRITERION && listing->columns[c].index == 0) table->lead = c;
    long_headings += listing->columns[c].label.size > strlen(SHORT_HEADING);
  }
  table->turns_headings = long_headings > MOST_LEVEL_HEADINGS;
  for (size_t at = span.start; at < span.top_end; at++) {
    const DocumentCell *row = listing_row(table->listing, at);
    for (size_t c = 0; c < table->column_count; c++) column_size_add(&table->sizes[c], row[c]);
  }
  table->bars = bars_measure(&listing->grid, span);
  size_t beside_cells = EDGES + (explains ? ARROW : 0);
  Width width = {beside_cells + (bars_are_drawn(table->bars) ? SHORTEST_BAR : 0), beside_cells};
  for (size_t c = 0; c < table->column_count; c++)
    width_add(&width, &table->sizes[c], level_heading(table, c));
  return width;
}

static void print_bar(const Table *table, size_t position) {
  Bar bar;
  if (bar_find(&table->listing->grid, table->bars, position, &bar))
    buffer_format(table->out, "<span class=\"bar\"><i style=\"--from:%d;--length:%d\"></i></span>", bar.start,
                  bar.length);
}

static const char *class_of(const Table *table, size_t c) {
  if (c == 0) return " class=\"place\"";
  if (c == table->lead && bars_are_drawn(table->bars)) return " class=\"figure lead\"";
  if (table->listing->columns[c].role == ROLE_PRIZE) return " class=\"prize\"";
  CellStyle style = table->listing->headings[c].style;
  return style == STYLE_FIGURE ? " class=\"figure\"" : style == STYLE_SERIES ? " class=\"series\"" : "";
}

static const char *class_of_cell(const Table *table, size_t c, size_t position) {
  const GridColumn *column = &table->listing->columns[c];
  Number move =
      column->role == ROLE_MOVE ? grid_number(&table->listing->grid, column, position) : number_blank();
  if (number_is_blank(move) || number_sign(move) == 0) return class_of(table, c);
  return number_sign(move) > 0 ? " class=\"figure up\"" : " class=\"figure down\"";
}

static void print_headings(const Table *table) {
  Buffer *out = table->out;
  buffer_add_string(out, "<thead><tr>");
  for (size_t c = 0; c < table->column_count; c++) {
    const GridColumn *column = &table->listing->columns[c];
    buffer_format(out, "<th scope=\"col\"%s", class_of(table, c));
    fit_add_least_width(out, &table->sizes[c], level_heading(table, c));
    buffer_add_string(out, is_turned(table, c) ? "><span class=\"turned\">" : ">");
    html_add_prose(out, column->label);
    if (is_turned(table, c)) buffer_add_string(out, "</span>");
    if (column->role == ROLE_CRITERION &&
        table->standings->plan->outputs[column->index].direction == DIRECTION_LOWEST)
      buffer_add_string(out, " <small>lowest first</small>");
    buffer_add_string(out, "</th>");
  }
  buffer_add_string(out, "</tr></thead>\n");
}

static void print_row(const Table *table, size_t position) {
  Buffer *out = table->out;
  const Listing *listing = table->listing;
  const DocumentCell *row = listing_row(table->listing, position);
  Text note = row[listing->count - 1].text;
  buffer_format(out, "<tr%s><td class=\"place\"><b class=\"badge\">",
                html_medal(standings_medal(table->standings, position)));
  if (table->standings->half_places[position] == 0)
    buffer_add_string(out, "<span aria-hidden=\"true\">–</span><span class=\"unseen\">no place</span>");
  else
    html_add(out, row[0].text);
  buffer_add_string(out, "</b></td>");
  for (size_t c = 1; c < table->column_count; c++) {
    bool names = c < listing->naming_count;
    buffer_format(out, "<%s%s", names ? "th scope=\"row\"" : "td", class_of_cell(table, c, position));
    if (!names && row[c].text.size > 0) fit_add_label(out, listing->columns[c].label);
    buffer_add_byte(out, '>');
    if (c == table->lead) print_bar(table, position);
    fit_add_cell(out, row[c], &table->sizes[c]);
    if (c + 1 == listing->naming_count && note.size > 0) {
      buffer_add_string(out, " <small class=\"note\">");
      html_add_prose(out, note);
      buffer_add_string(out, "</small>");
    }
    buffer_add_string(out, names ? "</th>" : "</td>");
  }
  buffer_add_string(out, "</tr>\n");
}

static void print_explanation(const Table *table, size_t position) {
  Buffer *out = table->out;
  Document document = {0};
  if (!explain_position(table->standings, position, &document)) buffer_fail(out);
  buffer_format(out,
                "<tr class=\"more\"><td colspan=\"%zu\"><details><summary><span class=\"unseen\">Explain ",
                table->column_count);
  html_add_entry(out, table->standings, standings_entry(table->standings, position));
  buffer_add_string(out, "</span></summary><div class=\"prose\">\n");
  document_print_html(out, &document, 2);
  buffer_add_string(out, "</div></details></td></tr>\n");
  document_free(&document);
}

bool standings_table_send(Buffer *out, Listing *listing, size_t contest, bool explains,
                          const Destination *destination) {
  Table table = {listing->grid.standings, listing, out, listing->count - 1,
                 .sizes = memory_zeroed(listing->count, sizeof(ColumnSize))};
  if (!table.sizes) return false;
  ContestSpan span = table.standings->ranking.contests[contest];
  fit_open(out, measure(&table, span, explains), "fit card");
  buffer_format(out, "<table class=\"standings%s\" aria-labelledby=\"contest-%zu\">\n",
                explains ? " explained" : "", contest + 1);
  print_headings(&table);
  bool ok = true;
  for (size_t at = span.start; ok && at < span.top_end; at++) {
    if (explains || at == span.start) buffer_add_string(out, "<tbody>");
    print_row(&table, at);
    if (explains) print_explanation(&table, at);
    if (explains || at + 1 == span.top_end) buffer_add_string(out, "</tbody>\n");
    ok = destination_send_some(destination, out);
  }
  buffer_add_string(out, "</table></div>\n");
  memory_free(table.sizes);
  return ok;
}
