/* How far apart two spellings are. An edit adds, drops or changes a character, or swaps two neighbours. */
#ifndef PODIUM_BASE_TEXT_EDIT_DISTANCE_H
#define PODIUM_BASE_TEXT_EDIT_DISTANCE_H

#include "base/text/text.h"

enum { MOST_CHARACTERS = 128 };

/* The first characters of a text. */
typedef struct {
  size_t count;
  uint32_t items[MOST_CHARACTERS];
} Characters;

/* Takes up to `most` characters, which is no more than MOST_CHARACTERS. */
void characters_init(Characters *characters, Text text, size_t most);

/* Where two spellings differ, once what they share at both ends is set aside. */
typedef struct {
  size_t start;
  size_t a_count, b_count; /* The characters of each that lie in between. */
} Mismatch;

Mismatch characters_mismatch(const Characters *a, const Characters *b);

/* The fewest edits that turn one into the other. */
size_t edit_distance(const Characters *a, const Characters *b);

#endif
