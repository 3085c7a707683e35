/* One contest's standings as a table of a web page. */
#ifndef PODIUM_PAGES_RESULTS_STANDINGS_TABLE_H
#define PODIUM_PAGES_RESULTS_STANDINGS_TABLE_H

#include "write/listing.h"

/* The listing has been narrowed to the contest, which has a row at least. The table goes on from what is in
 * `out`, and a long one is sent as it grows. */
bool standings_table_send(Buffer *out, Listing *listing, size_t contest, bool explains,
                          const Destination *destination);

#endif
