#include "pages/results/results_page.h"

#include "explain/explain.h"
#include "pages/even_places.h"
#include "pages/results/ceremony.h"
#include "pages/results/standings_table.h"
#include "write/html/html.h"

enum { CONTESTS_LINKED = 60 };

static const char STYLESHEET[] = {
#include "results.css.inc"
};

typedef struct {
  const Standings *standings;
  const Destination *destination;
  Listing listing;
  Honours honours; /* Those of the contests that are still to come. */
  bool has_details, explains;
  Buffer out;
} Page;

static void print_links(Page *page) {
  size_t count = page->standings->scores->entries.contest_count;
  if (count < 2 || count > CONTESTS_LINKED) return;
  buffer_add_string(&page->out, "<nav aria-label=\"Contests\">\n");
  for (size_t contest = 0; contest < count; contest++) {
    buffer_format(&page->out, "<a href=\"#contest-%zu\">", contest + 1);
    html_add_contest(&page->out, page->standings, contest);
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
  html_add_contest(out, page->standings, contest);
  buffer_add_string(out, "</h2>\n");
  listing_narrow(&page->listing, contest);
  ceremony_print(out, &page->listing, span, honours_take(&page->honours, contest));
  if (span.start == span.top_end)
    buffer_format(out, "<p class=\"aside\">%s</p>\n", listing_why_empty(span));
  else if (!standings_table_send(out, &page->listing, contest, page->explains, page->destination))
    return false;
  if (page->explains && contest == 0 && span.start < span.top_end)
    buffer_add_string(
        out, "<p class=\"aside hint\">Open the arrow beside a place to see how it was reached.</p>\n");
  buffer_add_string(out, "</section>\n");
  return true;
}

static bool prepare(Page *page) {
  Listing *listing = &page->listing;
  return (page->has_details ? listing_make : listing_make_public)(listing, page->standings,
                                                                  page->destination->why) &&
         grid_even_places(&listing->grid) && honours_list(&page->honours, &listing->arena, page->standings);
}

bool write_results_page(const Standings *standings, const Destination *destination) {
  Page page = {.standings = standings,
               .destination = destination,
               .has_details = standings->tally->options.gives_details};
  page.explains = page.has_details && explain_covers_all(standings);
  bool ok = prepare(&page);
  page_open(&page.out, standings, "Results", STYLESHEET);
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
  ok = ok && listing_ok(&page.listing) && destination_send(destination, &page.out);
  buffer_free(&page.out);
  listing_free(&page.listing);
  return ok;
}
