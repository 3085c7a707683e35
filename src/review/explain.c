#include "review/explain.h"

bool explain_covers_all(const Standings *standings) { return !standings->tally->all.has_many_entries; }

bool explain_position(const Standings *standings, size_t position, Document *document) {
  why_print(&document->draft, standings, position, PLACES_IN_TABLES);
  if (document->draft.size > 0) document_add(document, BLOCK_PARAGRAPH);
  return document_ok(document);
}
