/* Names that are nearly the same, found without comparing each with each. */
#ifndef PODIUM_AUDIT_FINDINGS_LIKENESS_H
#define PODIUM_AUDIT_FINDINGS_LIKENESS_H

#include "base/cell.h"

typedef struct {
  uint32_t first, second; /* The first is the lesser. */
} NamePair;

/* Two names are alike where they differ only in letter case, accents, punctuation, spacing and the order of
 * their words, or else by one slip in one word. Names whose numbers differ never are, and nor are those of a
 * series, each of which is like many others. The pairs rise. */
bool likeness_find(Arena *arena, const Text *names, size_t count, NamePair **pairs, size_t *pair_count);

#endif
