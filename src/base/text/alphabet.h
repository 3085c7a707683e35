/* What "alphabetical" means. Any number of threads may use an alphabet at once. */
#ifndef PODIUM_BASE_TEXT_ALPHABET_H
#define PODIUM_BASE_TEXT_ALPHABET_H

#include "base/cell.h"
#include "base/ordering.h"

/* A zeroed Alphabet is byte order. */
typedef struct {
  struct UCollator *collator;
} Alphabet;

typedef enum { ALPHABET_OK, ALPHABET_UNKNOWN, ALPHABET_FAILED } AlphabetVerdict;

/* `locale` is a language tag such as "sv" or "en-u-kn"; "und" is Unicode's default order. */
AlphabetVerdict alphabet_open(Alphabet *alphabet, Text locale);
void alphabet_close(Alphabet *alphabet);

/* Orders the cells from A to Z, blanks last. */
SortKey alphabet_sort_key(const Alphabet *alphabet, const Cell *cells, uint16_t label);

#endif
