#include "pages/results/ceremony.h"

#include "write/html/html.h"

enum { NAMES_ON_A_STEP = 6, NAMES_ON_A_SMALL_CARD = 5, NAMES_ON_A_CARD = 300 };

/* ---- The prizes ---- */

static void print_winner(Buffer *out, const Grid *grid, const Honour *honour) {
  buffer_format(out, "<li%s>", html_medal(honour->rank));
  if (honour->rank > 0) {
    buffer_add_string(out, "<b class=\"badge\">");
    honour_print_rank(out, honour);
    buffer_add_string(out, "</b> ");
  }
  buffer_add_string(out, "<span class=\"name\">");
  html_add_entry(out, grid->standings, honour->entry);
  buffer_add_string(out, "</span> <span class=\"amount\">");
  honour_print_amount(out, grid, honour);
  buffer_add_string(out, "</span></li>\n");
}

static void print_prize(Buffer *out, const Grid *grid, const Honour *winners, size_t count, bool leads) {
  buffer_format(out, "<li class=\"card%s\"><h3>",
                count > NAMES_ON_A_SMALL_CARD ? " long"
                : leads                       ? " first"
                                              : "");
  honour_add_name(out, grid->standings, winners);
  buffer_add_string(out, "</h3><ul>\n");
  for (size_t i = 0; i < size_min(count, NAMES_ON_A_CARD); i++) print_winner(out, grid, &winners[i]);
  if (count > NAMES_ON_A_CARD) buffer_format(out, "<li>and %zu more</li>\n", count - NAMES_ON_A_CARD);
  buffer_add_string(out, "</ul></li>\n");
}

/* Whether the prize simply goes to the head of the standings, and so says what a podium would. */
static bool is_for_the_leaders(const Prize *prize) {
  return (prize->quota == QUOTA_TOP || prize->quota == QUOTA_EXACTLY) && !prize->where &&
         prize->per.count == 0 && prize->by_count == 0;
}

static void print_prizes(Buffer *out, const Grid *grid, const Honours *honours) {
  buffer_add_string(out, "<ul class=\"prizes\" aria-label=\"Prizes\">\n");
  for (size_t at = 0, end = 0; at < honours->count; at = end) {
    end = honours_field_end(honours, at);
    print_prize(out, grid, &honours->items[at], end - at,
                at == 0 && is_for_the_leaders(honours->items->award->prize));
  }
  buffer_add_string(out, "</ul>\n");
}

/* ---- The podium ---- */

static void print_score(Buffer *out, const Listing *listing, const DocumentCell *row) {
  for (size_t c = 0; c + 1 < listing->count; c++) {
    const GridColumn *column = &listing->columns[c];
    if (column->role != ROLE_CRITERION || column->index > 0 || row[c].style != STYLE_FIGURE) continue;
    buffer_add_string(out, "<p class=\"score\">");
    html_add(out, row[c].text);
    buffer_add_string(out, "</p>");
  }
}

static void print_step(Buffer *out, Listing *listing, size_t from, size_t to) {
  const Standings *standings = listing->grid.standings;
  const DocumentCell *row = listing_row(listing, from);
  buffer_format(out, "<li%s><p class=\"step\"><span class=\"unseen\">%s </span><b>",
                html_medal(standings_medal(standings, from)), to - from > 1 ? "Joint place" : "Place");
  html_add(out, row[0].text);
  buffer_add_string(out, "</b></p>");
  /* "And 1 more" would take the room of the name that it hides. */
  size_t named = to - from > NAMES_ON_A_STEP ? NAMES_ON_A_STEP - 1 : to - from;
  buffer_format(out, "<div class=\"who%s\">", named > 2 ? " many" : "");
  for (size_t at = from; at < from + named; at++) {
    buffer_add_string(out, "<p class=\"name\">");
    html_add_entry(out, standings, standings_entry(standings, at));
    buffer_add_string(out, "</p>");
  }
  if (from + named < to) buffer_format(out, "<p>and %zu more</p>", to - from - named);
  print_score(out, listing, row);
  buffer_add_string(out, "</div></li>\n");
}

static void print_podium(Buffer *out, Listing *listing, size_t start, size_t end) {
  const Standings *standings = listing->grid.standings;
  buffer_add_string(out, "<ol class=\"podium\" aria-label=\"Podium\">\n");
  for (size_t at = start, next = 0; at < end; at = next) {
    next = ranking_tie_end(&standings->ranking, at);
    print_step(out, listing, at, next);
  }
  buffer_add_string(out, "</ol>\n");
}

Ceremony ceremony_plan(const Grid *grid, ContestSpan span, Honours honours) {
  if (!grid_has_role(grid, ROLE_PRIZE)) honours.count = 0; /* The rules may `hide` them. */
  bool has_main_prize = false;
  for (size_t i = 0; i < honours.count; i++)
    has_main_prize |= is_for_the_leaders(honours.items[i].award->prize);
  return (Ceremony){honours, has_main_prize ? span.start : end_of_podium(grid->standings, span)};
}

void ceremony_print(Buffer *out, Listing *listing, ContestSpan span, Honours honours) {
  Ceremony ceremony = ceremony_plan(&listing->grid, span, honours);
  if (ceremony.prizes.count > 0) print_prizes(out, &listing->grid, &ceremony.prizes);
  if (ceremony.podium_end > span.start) print_podium(out, listing, span.start, ceremony.podium_end);
}
