/* A dictionary holds each different cell of a column once, so that a row needs only its id. Threads share it,
 * so ids come in no set order, and nothing that is printed may depend on them. */
#ifndef PODIUM_COLUMN_DICTIONARY_H
#define PODIUM_COLUMN_DICTIONARY_H

#include "column/keys.h"

typedef struct Dictionary Dictionary;

Dictionary *dictionary_new(void);

/* Accepts NULL. */
void dictionary_free(Dictionary *dictionary);

/* Gives each cell's id, in the arena. Any number of threads may do this at once. NULL after a failure. */
uint32_t *dictionary_add(Dictionary *dictionary, Arena *arena, const Cell *cells, size_t count);

/* It lasts until more are added, which no thread may be doing. */
Cell dictionary_cell(const Dictionary *dictionary, uint32_t id);

/* Gives the column, which has its ids, all the rest. The arena takes over the text. */
bool dictionary_hand_over(Dictionary *dictionary, Arena *arena, bool exact, size_t threads, TextIds *column);

#endif
