/* The standings as a web page: for each contest a podium and a table. It is fit to publish unless the
 * tally was asked for a report, which adds each entry's explanation, the warnings and the rules. */
#ifndef PODIUM_PAGES_RESULTS_RESULTS_PAGE_H
#define PODIUM_PAGES_RESULTS_RESULTS_PAGE_H

#include "write/writer.h"

Writer write_results_page;

#endif
