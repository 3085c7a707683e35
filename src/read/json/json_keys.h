/* The keys that have been seen in JSON, each with its whole path: "marks.style". Early keys make the columns.
 * Once those are settled, there is one more for each name that is expected and lacking, which a later key may
 * fill. A zeroed JsonKeys is empty. */
#ifndef PODIUM_READ_JSON_JSON_KEYS_H
#define PODIUM_READ_JSON_JSON_KEYS_H

#include "base/buffer.h"
#include "base/cell.h"
#include "base/text/names.h"

enum { JSON_NONE = -1 };

typedef struct {
  Text path;
  int column;      /* Or JSON_NONE. */
  bool has_values; /* It has held something other than objects. */
  bool yields;     /* It is an expected name in another spelling, and gives way to the name itself. */
} JsonKey;

typedef struct {
  Arena arena;
  JsonKey *keys;
  int *sorted; /* By path. */
  size_t count;
  size_t bytes;        /* Of all the paths. */
  size_t changes;      /* It goes up with each new key and each new column. */
  size_t column_count; /* Without the lacking ones, which come after. */
  bool is_settled;
  Names expected;
  int *expected_columns; /* For each expected name, the column of the first key that matched it. */
  Names lacking;
  Buffer folded;
} JsonKeys;

/* Comes before the first key. `expected` may be NULL. */
bool json_keys_expect(JsonKeys *keys, const Names *expected);

/* The key's index, or JSON_NONE. */
int json_keys_find(const JsonKeys *keys, Text path);

/* The index of a path that is new, or JSON_NONE when memory has run out. */
int json_keys_add(JsonKeys *keys, Text path);

/* Says that the key holds a value, and so gives it a column if there is one for it. Keys that spell one
 * expected name in several ways, such as "score" and "Score", share a column. */
bool json_keys_give_column(JsonKeys *keys, int key);

/* The first of the names that the path matches, or JSON_NONE. A lack of memory shows in `folded`. */
int json_keys_match(JsonKeys *keys, const Names *names, Text path);

bool json_keys_settle(JsonKeys *keys);

/* Fills in a heading for each column, the lacking ones too. */
void json_keys_name_columns(const JsonKeys *keys, Cell *headings);

/* Lists the keys that have held values. */
bool json_keys_list(const JsonKeys *keys, Arena *arena, Names *names);

/* Brings another thread's copy of settled keys up to date. The copy points to their texts, and must be given
 * no key or column itself. */
bool json_keys_mirror(JsonKeys *copy, const JsonKeys *keys);

void json_keys_free(JsonKeys *keys);

#endif
