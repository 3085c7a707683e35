/* The standings for a terminal. Contests that have the same columns share one layout, so that those line up.
 */
#include "write/listing.h"
#include "write/text/columns.h"

static const Ink MEDALS[] = {NULL, "1;38;5;178", "1;38;5;246", "1;38;5;166"};

static bool send_contest(Buffer *out, Listing *listing, Columns *columns, size_t contest) {
  const Standings *standings = listing->grid.standings;
  ContestSpan span = standings->ranking.contests[contest];
  Text heading = listing_contest(listing, contest);
  if (contest > 0 || standings->plan->rules->title.size > 0) buffer_add_byte(out, '\n');
  if (heading.size > 0) wrap_print_raw(out, columns->destination, INK_STRONG, heading, 0);
  if (span.start < span.top_end)
    columns_print_headings(out, columns);
  else
    buffer_format(out, "%s\n", listing_why_empty(span));
  for (size_t at = span.start; at < span.top_end; at++) {
    columns_print_row(out, columns, listing_row(listing, at), MEDALS[standings_medal(standings, at)],
                      listing->naming_count);
    if (!listing_ok(listing) || !destination_send_some(columns->destination, out)) return false;
  }
  return listing_ok(listing);
}

/* Lays the columns out for the contests from `from` up to `to`. */
static bool fit(Columns *columns, const Destination *destination, Listing *listing, size_t from, size_t to) {
  const ContestSpan *contests = listing->grid.standings->ranking.contests;
  columns_free(columns);
  *columns = (Columns){0};
  if (!columns_init(columns, destination, listing->headings, listing->count)) return false;
  for (size_t contest = from; contest < to; contest++)
    for (size_t at = contests[contest].start; at < contests[contest].top_end; at++)
      columns_measure(columns, listing_row(listing, at));
  columns_fit(columns);
  return true;
}

bool write_table(const Standings *standings, const Destination *destination) {
  Listing listing;
  Columns columns = {0};
  Buffer out = {0};
  size_t contest_count = standings->scores->entries.contest_count;
  bool columns_differ = standings->spread_column_count > 0;
  bool ok = listing_make(&listing, standings, destination->why) &&
            (columns_differ || fit(&columns, destination, &listing, 0, contest_count));
  Text title = standings->plan->rules->title;
  if (title.size > 0) wrap_print_raw(&out, destination, INK_TITLE, title, 0);
  for (size_t contest = 0; ok && contest < contest_count; contest++) {
    if (columns_differ) listing_narrow(&listing, contest);
    ok = (!columns_differ || fit(&columns, destination, &listing, contest, contest + 1)) &&
         send_contest(&out, &listing, &columns, contest);
  }
  ok = ok && destination_send(destination, &out);
  buffer_free(&out);
  columns_free(&columns);
  listing_free(&listing);
  return ok;
}
