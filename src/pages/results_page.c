#include "pages/results_page.h"

#include "explain/explain.h"
#include "write/html/html.h"
#include "write/listing.h"

#include <math.h>

enum { STEPS = 3, NAMES_ON_A_STEP = 6, CONTESTS_LINKED = 60 };

static const char *const MEDALS[] = {"", " class=\"gold\"", " class=\"silver\"", " class=\"bronze\""};

typedef struct {
  const Standings *standings;
  const Destination *destination;
  Listing listing;
  size_t column_count; /* A note stands under its entry's name, and has no column. */
  size_t lead;         /* The first criterion's column, or 0 where it has none. */
  bool has_details, explains;
  Buffer out, name;

  /* Of the contest in hand. */
  size_t *decimals;
  double low, high; /* What its bars span. They are equal where it has none. */
} Page;

static void add_entry_name(Page *page, size_t position) {
  const Standings *standings = page->standings;
  page->name.size = 0;
  standings_print_name(standings, standings_entry(standings, position), &page->name);
  html_add_name(&page->out, buffer_text(&page->name));
}

/* ---- The podium ---- */

static void print_step(Page *page, size_t from, size_t to) {
  Buffer *out = &page->out;
  const DocumentCell *row = listing_row(&page->listing, from);
  buffer_format(out, "<li%s><p class=\"step\"><span class=\"unseen\">%s </span><b>",
                MEDALS[standings_medal(page->standings, from)], to - from > 1 ? "Joint place" : "Place");
  html_add(out, row[0].text);
  buffer_add_string(out, "</b></p>");
  /* "And 1 more" would take the room of the name that it hides. */
  size_t named = to - from > NAMES_ON_A_STEP ? NAMES_ON_A_STEP - 1 : to - from;
  buffer_format(out, "<div class=\"who%s\">", named > 2 ? " many" : "");
  for (size_t at = from; at < from + named; at++) {
    buffer_add_string(out, "<p class=\"name\">");
    add_entry_name(page, at);
    buffer_add_string(out, "</p>");
  }
  if (from + named < to) buffer_format(out, "<p>and %zu more</p>", to - from - named);
  if (page->lead > 0 && row[page->lead].style == STYLE_FIGURE) {
    buffer_add_string(out, "<p class=\"score\">");
    html_add(out, row[page->lead].text);
    buffer_add_string(out, "</p>");
  }
  buffer_add_string(out, "</div></li>\n");
}

/* The winners stand on it even where `ties last` gives them a place with no medal. */
static void print_podium(Page *page, ContestSpan span) {
  size_t end = size_min(span.placed_end, span.top_end);
  if (span.start == end) return;
  buffer_add_string(&page->out, "<ol class=\"podium\" aria-label=\"Podium\">\n");
  for (size_t at = span.start, step = 0; at < end && step < STEPS; step++) {
    if (step > 0 && standings_medal(page->standings, at) == 0) break;
    size_t next = ranking_tie_end(&page->standings->ranking, at);
    print_step(page, at, next);
    at = next;
  }
  buffer_add_string(&page->out, "</ol>\n");
}

/* ---- The table ---- */

/* Not a number where the row has no bar. A date or a lot has no size to draw. */
static double bar_value(const Page *page, size_t position) {
  const GridColumn *column = &page->listing.columns[page->lead];
  Number number = grid_number(&page->listing.grid, column, position);
  return page->lead == 0 || column->format > FORMAT_TIME || number_is_blank(number) ||
                 page->standings->half_places[position] == 0
             ? NAN
             : number_approximate(number);
}

static void measure(Page *page, ContestSpan span) {
  memset(page->decimals, 0, page->column_count * sizeof *page->decimals);
  page->low = page->high = 0;
  for (size_t at = span.start; at < span.top_end; at++) {
    const DocumentCell *row = listing_row(&page->listing, at);
    for (size_t c = 1; c < page->column_count; c++)
      page->decimals[c] = size_max(page->decimals[c], html_decimals(row[c]));
    page->low = fmin(page->low, bar_value(page, at));
    page->high = fmax(page->high, bar_value(page, at));
  }
  if (!isfinite(page->high - page->low)) page->low = page->high = 0;
}

/* Bars begin at zero, so that their lengths compare as the values do. */
static void print_bar(Page *page, double value) {
  if (isnan(value) || page->high <= page->low) return;
  int start = (int)lround((fmin(value, 0) - page->low) / (page->high - page->low) * 1000);
  int length = (int)lround(fabs(value) / (page->high - page->low) * 1000);
  buffer_format(&page->out, "<span class=\"bar\"><i style=\"--from:%d;--length:%d\"></i></span>", start,
                length);
}

static const char *class_of(const Page *page, size_t c) {
  if (c == 0) return " class=\"place\"";
  if (c == page->lead && page->high > page->low) return " class=\"figure lead\"";
  CellStyle style = page->listing.headings[c].style;
  return style == STYLE_FIGURE ? " class=\"figure\"" : style == STYLE_SERIES ? " class=\"series\"" : "";
}

static void print_headings(Page *page) {
  Buffer *out = &page->out;
  buffer_add_string(out, "<thead><tr>");
  for (size_t c = 0; c < page->column_count; c++) {
    const GridColumn *column = &page->listing.columns[c];
    buffer_format(out, "<th scope=\"col\"%s>", class_of(page, c));
    html_add_prose(out, column->label);
    if (column->role == ROLE_CRITERION &&
        page->standings->plan->outputs[column->index].direction == DIRECTION_LOWEST)
      buffer_add_string(out, " <small>lowest first</small>");
    buffer_add_string(out, "</th>");
  }
  buffer_add_string(out, "</tr></thead>\n");
}

static void print_row(Page *page, size_t position) {
  Buffer *out = &page->out;
  const DocumentCell *row = listing_row(&page->listing, position);
  Text note = row[page->listing.count - 1].text;
  buffer_format(out, "<tr%s><td class=\"place\"><b>", MEDALS[standings_medal(page->standings, position)]);
  if (page->standings->half_places[position] == 0)
    buffer_add_string(out, "<span aria-hidden=\"true\">–</span><span class=\"unseen\">no place</span>");
  else
    html_add(out, row[0].text);
  buffer_add_string(out, "</b></td>");
  for (size_t c = 1; c < page->column_count; c++) {
    bool names = c < page->listing.naming_count;
    buffer_format(out, "<%s%s>", names ? "th scope=\"row\"" : "td", class_of(page, c));
    if (c == page->lead) print_bar(page, bar_value(page, position));
    html_add_cell(out, row[c], page->decimals[c]);
    if (c + 1 == page->listing.naming_count && note.size > 0) {
      buffer_add_string(out, " <small class=\"note\">");
      html_add_prose(out, note);
      buffer_add_string(out, "</small>");
    }
    buffer_add_string(out, names ? "</th>" : "</td>");
  }
  buffer_add_string(out, "</tr>\n");
}

static void print_explanation(Page *page, size_t position) {
  Buffer *out = &page->out;
  Document document = {0};
  if (!explain_position(page->standings, position, &document)) buffer_fail(out);
  buffer_format(out,
                "<tr class=\"more\"><td colspan=\"%zu\"><details><summary><span class=\"unseen\">Explain ",
                page->column_count);
  add_entry_name(page, position);
  buffer_add_string(out, "</span></summary><div class=\"prose\">\n");
  document_print_html(out, &document, 2);
  buffer_add_string(out, "</div></details></td></tr>\n");
  document_free(&document);
}

static bool send_table(Page *page, size_t contest, ContestSpan span) {
  Buffer *out = &page->out;
  measure(page, span);
  buffer_format(out,
                "<div class=\"scroll card\" role=\"region\" tabindex=\"0\" aria-labelledby=\"contest-%zu\">"
                "<table class=\"standings%s\">\n",
                contest + 1, page->explains ? " explained" : "");
  print_headings(page);
  for (size_t at = span.start; at < span.top_end; at++) {
    if (page->explains || at == span.start) buffer_add_string(out, "<tbody>");
    print_row(page, at);
    if (page->explains) print_explanation(page, at);
    if (page->explains || at + 1 == span.top_end) buffer_add_string(out, "</tbody>\n");
    if (!destination_send_some(page->destination, out)) return false;
  }
  buffer_add_string(out, "</table></div>\n");
  return true;
}

/* ---- The page ---- */

/* One part speaks for itself, unless it is a bare number such as a week's. */
static void add_contest_name(Page *page, size_t contest) {
  const Standings *standings = page->standings;
  Text name = cell_text(standings->scores->entries.keys[0][contest]);
  if (standings->plan->contest_key_count == 1 && name.size > 2 && !ascii_is_digit(name.bytes[0]))
    html_add_name(&page->out, name);
  else
    html_add_prose(&page->out, listing_contest(&page->listing, contest));
}

static void print_links(Page *page) {
  size_t count = page->standings->scores->entries.contest_count;
  if (count < 2 || count > CONTESTS_LINKED) return;
  buffer_add_string(&page->out, "<nav aria-label=\"Contests\">\n");
  for (size_t contest = 0; contest < count; contest++) {
    buffer_format(&page->out, "<a href=\"#contest-%zu\">", contest + 1);
    add_contest_name(page, contest);
    buffer_add_string(&page->out, "</a>\n");
  }
  buffer_add_string(&page->out, "</nav>\n");
}

static bool send_contest(Page *page, size_t contest) {
  Buffer *out = &page->out;
  ContestSpan span = page->standings->ranking.contests[contest];
  bool is_named = page->standings->plan->contest_key_count > 0;
  buffer_format(out, "<section class=\"contest\">\n<h2 id=\"contest-%zu\"%s", contest + 1,
                is_named ? ">" : " class=\"unseen\">Standings");
  if (is_named) add_contest_name(page, contest);
  buffer_add_string(out, "</h2>\n");
  listing_narrow(&page->listing, contest);
  page->column_count = page->listing.count - 1;
  print_podium(page, span);
  if (span.start == span.top_end)
    buffer_format(out, "<p class=\"aside\">%s</p>\n", listing_why_empty(span));
  else if (!send_table(page, contest, span))
    return false;
  if (page->explains && contest == 0 && span.start < span.top_end)
    buffer_add_string(
        out, "<p class=\"aside hint\">Open the arrow beside a place to see how it was reached.</p>\n");
  buffer_add_string(out, "</section>\n");
  return true;
}

static bool prepare(Page *page) {
  Listing *listing = &page->listing;
  if (!(page->has_details ? listing_make : listing_make_public)(listing, page->standings,
                                                                page->destination->why))
    return false;
  page->column_count = listing->count - 1;
  for (size_t c = 0; c < page->column_count; c++)
    if (listing->columns[c].role == ROLE_CRITERION && listing->columns[c].index == 0) page->lead = c;
  page->decimals = arena_array(&listing->arena, page->column_count, sizeof *page->decimals);
  return page->decimals;
}

bool write_results_page(const Standings *standings, const Destination *destination) {
  Page page = {
      .standings = standings, .destination = destination, .has_details = standings->tally->all.wants_all};
  page.explains = page.has_details && explain_covers_all(standings);
  bool ok = prepare(&page);
  page_open(&page.out, standings, "Results");
  if (ok) print_links(&page);
  for (size_t contest = 0; ok && contest < standings->scores->entries.contest_count; contest++)
    ok = send_contest(&page, contest);
  if (page.has_details && !page.explains)
    buffer_format(
        &page.out,
        "<p class=\"aside\">Explanations are left out of this page, which holds them for at most %d,%03d "
        "entries. <code>podium explain</code> gives any one of them.</p>\n",
        EXPLAINED_ENTRIES_LIMIT / 1000, EXPLAINED_ENTRIES_LIMIT % 1000);
  page_close(&page.out, standings, page.has_details ? FOOT_WHOLE : FOOT_PUBLIC);
  ok = ok && listing_ok(&page.listing) && !page.name.failed && destination_send(destination, &page.out);
  buffer_free(&page.out);
  buffer_free(&page.name);
  listing_free(&page.listing);
  return ok;
}
