#include "column/dictionary.h"

#include "base/platform/threads.h"

/* A cell that is more than its text has three more bytes in the table: its kind, whether it was noted, and
 * then one that no UTF-8 holds. */
enum { TAIL_BYTES = 3 };
static const char TAIL_END = '\xFF';

struct Dictionary {
  pthread_rwlock_t lock;
  HashTable table;
};

Dictionary *dictionary_new(void) {
  Dictionary *dictionary = memory_array(1, sizeof *dictionary);
  if (dictionary && pthread_rwlock_init(&dictionary->lock, NULL) == 0) {
    hash_table_init(&dictionary->table, 0);
    return dictionary;
  }
  memory_free(dictionary);
  return NULL;
}

void dictionary_free(Dictionary *dictionary) {
  if (!dictionary) return;
  pthread_rwlock_destroy(&dictionary->lock);
  hash_table_free(&dictionary->table);
  memory_free(dictionary);
}

static const Cell *with_tails(Arena *arena, const Cell *cells, size_t count) {
  size_t bytes = CELL_BLOCK;
  unsigned marks = 0;
  for (size_t i = 0; i < count; i++) {
    bytes += cells[i].size + TAIL_BYTES;
    marks |= cells[i].kind | cells[i].noted;
  }
  if (marks == 0) return cells;
  Cell *keys = arena_array(arena, count, sizeof *keys);
  char *at = arena_bytes(arena, bytes);
  for (size_t i = 0; keys && at && i < count; i++) {
    keys[i] = (Cell){.bytes = at, .size = cells[i].size + (cells[i].kind | cells[i].noted ? TAIL_BYTES : 0)};
    at = cell_copy(at, cells[i]);
    *at++ = (char)cells[i].kind;
    *at++ = (char)cells[i].noted;
    *at++ = TAIL_END;
  }
  return at ? keys : NULL;
}

static Cell without_tail(Cell key) {
  if (key.size == 0 || key.bytes[key.size - 1] != TAIL_END) return key;
  uint32_t size = key.size - TAIL_BYTES;
  return (Cell){key.bytes, size, (uint8_t)key.bytes[size], (uint8_t)key.bytes[size + 1]};
}

uint32_t *dictionary_add(Dictionary *dictionary, Arena *arena, const Cell *cells, size_t count) {
  const Cell *keys = with_tails(arena, cells, count);
  uint32_t *ids = arena_array(arena, count, sizeof *ids);
  if (arena->failed) return NULL;
  pthread_rwlock_rdlock(&dictionary->lock);
  hash_table_find(&dictionary->table, keys, count, ids);
  pthread_rwlock_unlock(&dictionary->lock);
  uint32_t all_bits = 0;
  for (size_t i = 0; i < count; i++) all_bits |= ids[i];
  if (all_bits != NO_INDEX) return ids;
  pthread_rwlock_wrlock(&dictionary->lock);
  bool ok = hash_table_add_missing(&dictionary->table, keys, count, ids);
  pthread_rwlock_unlock(&dictionary->lock);
  return ok ? ids : NULL;
}

Cell dictionary_cell(const Dictionary *dictionary, uint32_t id) {
  return without_tail(hash_table_key(&dictionary->table, id));
}

bool dictionary_hand_over(Dictionary *dictionary, Arena *arena, bool exact, size_t threads, TextIds *column) {
  HashTable *table = &dictionary->table;
  size_t count = table->count;
  hash_table_close(table);
  Cell *texts = arena_array(arena, count, sizeof *texts);
  bool spellings_differ = true;
  for (size_t id = 0; texts && id < count; id++) {
    texts[id] = without_tail(hash_table_key(table, id));
    spellings_differ &= texts[id].kind == texts[0].kind && texts[id].noted == texts[0].noted;
  }
  KeySurvey survey;
  if (!texts || !hash_table_hand_over(table, arena) ||
      !keys_survey((Keys){count, &texts, 1, .exact = exact}, spellings_differ, threads, &survey))
    return false;
  *column = (TextIds){column->ids ? column->ids : arena_array(arena, 0, sizeof(uint32_t)), texts, count,
                      survey.all_differ};
  return column->ids;
}
