/* What each entry's page is called. */
#ifndef PODIUM_PAGES_FEEDBACK_FILE_NAMES_H
#define PODIUM_PAGES_FEEDBACK_FILE_NAMES_H

#include "rank/standings.h"

/* For each entry, a name such as "junior-paper-bridges.html", or NULL when memory has run out.
 *
 * It has only letters without case, digits and dashes, so it is safe in a path, a link and a shell on any
 * system. No two are the same, and none is "index.html". Of two that would be, the later in the sheet gets a
 * number, so a name does not change with the places. */
const char **entries_name_files(Arena *arena, const Standings *standings);

#endif
