/* The standings for a terminal. All the contests share one layout, so that their columns line up. */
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

bool write_table(const Standings *standings, const Destination *destination) {
  Listing listing;
  Columns columns = {0};
  Buffer out = {0};
  bool ok = listing_make(&listing, standings, destination->why) &&
            columns_init(&columns, destination, listing.headings, listing.count);
  for (size_t row = 0; ok && row < standings->row_count; row++)
    columns_measure(&columns, listing_row(&listing, standings_position(standings, row)));
  if (ok) columns_fit(&columns);
  Text title = standings->plan->rules->title;
  if (title.size > 0) wrap_print_raw(&out, destination, INK_TITLE, title, 0);
  for (size_t contest = 0; ok && contest < standings->scores->entries.contest_count; contest++)
    ok = send_contest(&out, &listing, &columns, contest);
  ok = ok && destination_send(destination, &out);
  buffer_free(&out);
  columns_free(&columns);
  listing_free(&listing);
  return ok;
}
