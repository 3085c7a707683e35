/* The standings as a web page: for each contest a podium, and a table with each entry's explanation. */
#ifndef PODIUM_REVIEW_PAGES_RESULTS_PAGE_H
#define PODIUM_REVIEW_PAGES_RESULTS_PAGE_H

#include "write/writer.h"

Writer write_results_page;

#endif
