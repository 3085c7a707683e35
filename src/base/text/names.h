/* Finding a column by its name, and the nearest name to one that is misspelt. */
#ifndef PODIUM_BASE_TEXT_NAMES_H
#define PODIUM_BASE_TEXT_NAMES_H

#include "base/arena.h"
#include "base/text/text.h"

typedef struct {
  Text *names;
  Text *folded; /* By case_fold_name. */
  size_t count;
  const Text **sorted; /* Into `folded`, by text and then by position. */
} Names;

/* Copies the names, tidied. */
bool names_init(Names *names, Arena *arena, const Text *texts, size_t count);

/* Gives the next position whose name folds to this text, or false. `*cursor` starts as 0. */
bool names_next_alike(const Names *names, Text folded, size_t *cursor, size_t *position);

/* A column that has no heading goes by its letters, as "(column C)". */
#define NAME_OF_UNHEADED "(column "
static inline bool name_is_no_heading(Text name) {
  return name.size == 0 || text_starts_with(name, NAME_OF_UNHEADED);
}

typedef enum {
  NAME_FOUND,
  NAME_MISSING,
  NAME_REPEATED, /* Two columns have exactly this name. */
  NAME_UNCLEAR,  /* None has exactly this name, and two match loosely. */
} NameVerdict;

typedef struct {
  NameVerdict verdict;
  size_t index; /* The match, or the first of two. */
  size_t other; /* The second of two. */
} NameMatch;

/* Finds name number `which` of `wanted` among `names`. An exact match wins over loose ones. */
NameMatch names_find(const Names *names, const Names *wanted, size_t which);

/* Offer it each candidate in turn. Start it as `{.wanted = …}`. */
typedef struct {
  Text wanted;
  Text best; /* Empty until a candidate has been offered. */
  size_t distance;
} Nearest;

void nearest_offer(Nearest *nearest, Text candidate);

/* Whether the best is near enough to be a likely slip. */
bool nearest_is_close(const Nearest *nearest);

/* The edit distance of their first 64 characters. ASCII letter case and `_` for a space cost nothing. */
size_t names_distance(Text a, Text b);

#endif
