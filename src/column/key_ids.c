/* Many keys in few spellings. Each part is a number, so that only one key of each spelling is ever folded. */
#include "base/platform/threads.h"
#include "base/tuple_table.h"
#include "column/keys.h"
#include "column/vector.h"

Cell *text_ids_gather(Arena *arena, const TextIds *column, const uint32_t *picked, size_t count) {
  Cell *cells = arena_array(arena, count, sizeof *cells);
  for (size_t i = 0; cells && i < count; i++) cells[i] = column->texts[column->ids[picked ? picked[i] : i]];
  return cells;
}

static const TextIds *ids_of_part(Keys keys, size_t part) { return keys.ids ? keys.ids[part] : NULL; }

Keys keys_pick(Arena *arena, Keys keys, const uint32_t *picked, size_t count) {
  Cell **parts = arena_array(arena, keys.part_count, sizeof(Cell *));
  for (size_t p = 0; parts && p < keys.part_count; p++)
    parts[p] = ids_of_part(keys, p) ? text_ids_gather(arena, keys.ids[p], picked, count)
                                    : array_gather(arena, keys.parts[p], sizeof(Cell), picked, count);
  return (Keys){count, parts, keys.part_count,
                array_gather(arena, keys.within, sizeof(uint32_t), picked, count), .exact = keys.exact};
}

static bool number_part(Arena *arena, Keys part, size_t threads, TextIds *column) {
  Grouping spellings;
  KeySurvey survey;
  if (!keys_group_spellings(arena, part, NULL, threads, &spellings)) return false;
  Keys texts = keys_pick(arena, part, spellings.first, spellings.count);
  if (!texts.parts || arena->failed || !keys_survey(texts, true, threads, &survey)) return false;
  *column = (TextIds){spellings.of, texts.parts[0], texts.count, survey.all_differ};
  return true;
}

typedef struct {
  const uint32_t *ids, *group_of_id;
  uint32_t *groups;
} Renumbering;

static bool renumber(void *context, size_t from, size_t to) {
  const Renumbering *work = context;
  array_pick(work->groups + from, work->group_of_id, sizeof(uint32_t), work->ids + from, to - from);
  return true;
}

/* The ids are the groups already, and only need numbering as they first come. */
static bool group_one_column(Arena *arena, const TextIds *column, size_t count, size_t threads,
                             Grouping *grouping) {
  uint32_t *group_of_id = memory_array(column->text_count, sizeof *group_of_id);
  uint32_t *first = arena_array(arena, column->text_count, sizeof *first);
  uint32_t *groups = arena_array(arena, count, sizeof *groups);
  bool ok = group_of_id && first && groups;
  if (ok) memset(group_of_id, 0xFF, column->text_count * sizeof *group_of_id);
  uint32_t found = 0;
  for (uint32_t i = 0; ok && i < count && found < column->text_count; i++) {
    if (group_of_id[column->ids[i]] != NO_INDEX) continue;
    first[found] = i;
    group_of_id[column->ids[i]] = found++;
  }
  *grouping = (Grouping){.count = found, .of = groups, .first = first};
  ok = ok && threads_share(threads, count, renumber, &(Renumbering){column->ids, group_of_id, groups});
  memory_free(group_of_id);
  return ok;
}

bool keys_group_by_ids(Arena *arena, Keys keys, const uint64_t *rows, size_t threads, Grouping *grouping,
                       bool *all_differ) {
  const TextIds *only = keys.part_count == 1 && !keys.within && !rows ? ids_of_part(keys, 0) : NULL;
  if (only && only->text_count <= keys.count) {
    *all_differ = only->all_differ;
    return group_one_column(arena, only, keys.count, threads, grouping);
  }
  Arena scratch = {0};
  TupleTable table = {0};
  const uint32_t **parts = arena_array(&scratch, keys.part_count + 1, sizeof *parts);
  size_t part_count = 0;
  *grouping = (Grouping){.of = arena_array(arena, keys.count, sizeof(uint32_t))};
  *all_differ = true;
  bool ok = parts && grouping->of;
  if (ok && keys.within) parts[part_count++] = keys.within;
  for (size_t p = 0; ok && p < keys.part_count; p++) {
    TextIds column = ids_of_part(keys, p) ? *keys.ids[p] : (TextIds){0};
    ok = column.ids ||
         number_part(&scratch, (Keys){keys.count, &keys.parts[p], 1, .exact = keys.exact}, threads, &column);
    parts[part_count++] = column.ids;
    *all_differ &= column.all_differ;
  }
  ok = ok && tuple_table_add(&table, parts, part_count, keys.count, grouping->of);
  grouping->count = table.count;
  tuple_table_free(&table);
  arena_free(&scratch);
  return ok && grouping_find_firsts(arena, keys.count, rows, grouping);
}

bool keys_find_by_ids(const HashTable *table, Keys keys, size_t threads, uint32_t *found) {
  Arena scratch = {0};
  Grouping spellings;
  bool ok = keys_group_by_ids(&scratch, keys, NULL, threads, &spellings, &(bool){false});
  Keys firsts = keys_pick(&scratch, keys, spellings.first, ok ? spellings.count : 0);
  uint32_t *of_spelling = arena_array(&scratch, firsts.count, sizeof *of_spelling);
  ok = ok && !scratch.failed && keys_find(table, firsts, of_spelling);
  for (size_t i = 0; ok && i < keys.count; i++) found[i] = of_spelling[spellings.of[i]];
  arena_free(&scratch);
  return ok;
}

void grouping_coarsen(Grouping *fine, size_t count, const Grouping *coarse) {
  for (size_t i = 0; i < count; i++) fine->of[i] = coarse->of[fine->of[i]];
  for (size_t group = 0; group < coarse->count; group++)
    coarse->first[group] = fine->first[coarse->first[group]];
  memcpy(fine->first, coarse->first, coarse->count * sizeof *fine->first);
  fine->count = coarse->count;
}
