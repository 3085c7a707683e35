/* Grouping and matching by keys of one or more columns of text. */
#ifndef PODIUM_COLUMN_KEYS_H
#define PODIUM_COLUMN_KEYS_H

#include "base/buffer.h"
#include "base/hash_table.h"

/* A column of text, as the id of each cell among a few different ones. */
typedef struct {
  const uint32_t *ids;
  const Cell *texts;
  size_t text_count;
  bool all_differ; /* No two of the texts are one key. It may wrongly be false. */
} TextIds;

/* These of its cells, or the first `count` where `picked` is NULL. */
Cell *text_ids_gather(Arena *arena, const TextIds *column, const uint32_t *picked, size_t count);

typedef struct {
  size_t count;
  Cell *const *parts;
  size_t part_count;
  const uint32_t *within; /* Keys differ where these do. May be NULL. */
  const uint64_t *apart;  /* Likewise. */
  bool exact;             /* Letter case and inner spacing count. */
  /* For each part, NULL or else its ids in place of its cells. Only keys_pick and the calls that go by ids
   * take keys that have any. */
  const TextIds *const *ids;
} Keys;

/* As hash_table_add and hash_table_find, with each key in the form in which it is matched. */
bool keys_add(HashTable *table, Keys keys, uint32_t *ids);
bool keys_find(const HashTable *table, Keys keys, uint32_t *ids);

/* Gives each key one of `shard_count` shards, by the form in which it is matched. That is the same in any
 * process. The keys have no `within` and no `apart`. */
bool keys_deal(Keys keys, size_t shard_count, uint32_t *shards);

typedef struct {
  size_t count;
  uint32_t *of;    /* Each key's group. Groups are numbered as they come. */
  uint32_t *first; /* Each group's first key. */
} Grouping;

/* Where the keys are not in input order, `rows` says which of a group is first; otherwise it is NULL. */
bool keys_group(Arena *arena, Keys keys, const uint64_t *rows, Grouping *grouping);

/* The same, by the keys as they are spelled, and without `within`. That is much the quicker, above all where
 * there are few spellings. */
bool keys_group_spellings(Arena *arena, Keys keys, const uint64_t *rows, size_t threads, Grouping *grouping);

/* The same, with `within` and without `apart`. `all_differ` says that keys_group would find the same groups.
 */
bool keys_group_by_ids(Arena *arena, Keys keys, const uint64_t *rows, size_t threads, Grouping *grouping,
                       bool *all_differ);

/* As keys_find, for keys without `apart`. It looks each spelling up once. */
bool keys_find_by_ids(const HashTable *table, Keys keys, size_t threads, uint32_t *found);

/* Some of the keys, as cells, and without `apart`. A failure shows in the arena. */
Keys keys_pick(Arena *arena, Keys keys, const uint32_t *picked, size_t count);

/* Finishes a grouping of `count` keys that has its own `count` and `of`. `rows` is as for keys_group. */
bool grouping_find_firsts(Arena *arena, size_t count, const uint64_t *rows, Grouping *grouping);

/* Merges the groups of `count` keys, as `coarse` has grouped those groups. It spoils `coarse`. */
void grouping_coarsen(Grouping *fine, size_t count, const Grouping *coarse);

/* A quick look at many keys. It may wrongly say false, but never wrongly say true. */
typedef struct {
  bool all_differ;
  bool all_tidy; /* They are as text_add_tidy would leave them, and none is blank. */
} KeySurvey;

/* `spellings_differ` says that no two keys are the same byte for byte. */
bool keys_survey(Keys keys, bool spellings_differ, size_t threads, KeySurvey *survey);

/* Each key as it is spelled, in one piece, without `within`. It may be the one part itself. */
const Cell *keys_join(Arena *arena, Keys keys);

/* Undoes keys_join: sets item `i` of each part, and of `apart` if the key was joined with one. */
void keys_split(Cell joined, Cell *const *parts, size_t part_count, uint64_t *apart, size_t i);

/* Puts the cells, in place, as text_add_tidy would. */
bool keys_tidy(Arena *arena, Cell *cells, size_t count);

/* The parts of key `i` with spaces between, as a name is shown. */
void keys_print(Cell *const *parts, size_t part_count, size_t i, Buffer *out);

/* Whether every part is blank. */
bool keys_blank_at(Cell *const *parts, size_t part_count, size_t i);

#endif
