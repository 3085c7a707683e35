/* Why an entry placed where it did. The standings are only read, so several threads may explain at once. */
#ifndef PODIUM_EXPLAIN_EXPLAIN_H
#define PODIUM_EXPLAIN_EXPLAIN_H

#include "write/document.h"

/* The most entries that a report explains. */
enum { EXPLAINED_ENTRIES_LIMIT = EVIDENCE_ENTRIES_LIMIT };

/* Whether the tally kept what explain_position needs, for every entry. */
bool explain_covers_all(const Standings *standings);

/* Adds the explanation of one entry, with no BLOCK_HEADING. False when memory has run out. */
bool explain_position(const Standings *standings, size_t position, Document *document);

/* Explains each entry of that name, beside those named `other` unless that is NULL. */
bool explain_named(const Standings *standings, Text name, const Text *other, bool as_json,
                   const Destination *destination);

#endif
