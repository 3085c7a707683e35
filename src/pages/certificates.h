/* Certificates: one web page, which prints as a sheet of paper for each. */
#ifndef PODIUM_PAGES_CERTIFICATES_H
#define PODIUM_PAGES_CERTIFICATES_H

#include "write/writer.h"

/* One for each prize won, or with no prizes in the rules, for the first three places. `for_all` makes one for
 * each entry instead, and needs standings that have forgotten none. */
bool write_certificates(const Standings *standings, bool for_all, const Destination *destination);

#endif
