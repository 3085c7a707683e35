/* Stable sorts of items by a 64-bit code. */
#ifndef PODIUM_BASE_RADIX_H
#define PODIUM_BASE_RADIX_H

#include "base/memory.h"

typedef struct __attribute__((packed, aligned(4))) {
  uint64_t code;
  uint32_t item;
} Coded;

/* `scratch` has room for `count`. */
void radix_sort(Coded *items, Coded *scratch, size_t count);

/* The bits in which any of the codes differs from this one. */
uint64_t radix_differing_bits(const Coded *items, size_t count, uint64_t code);

/* Some items in their final order. Equal codes are never in two pieces. */
typedef struct {
  size_t position, count;
  const Coded *items;
  Coded *scratch;  /* Room for as many. */
  int parting_bit; /* The highest in which the next piece's codes differ from these; -1 for the last piece. */
} SortedPiece;

typedef void PieceSorted(void *context, const SortedPiece *piece);

/* Sorts on several threads, and hands over the result in pieces, in no set order. It spoils `items`.
 * `differing` has the bits in which they are not all alike. */
bool radix_sort_shared(Coded *items, size_t count, uint64_t differing, size_t threads, PieceSorted *done,
                       void *context);

#endif
