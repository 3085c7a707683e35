/* Many keys in few spellings. Each part is a number, so that only one key of each spelling is ever folded. */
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
  if (arena->failed || !keys_survey(texts, true, threads, &survey)) return false;
  *column = (TextIds){spellings.of, texts.parts[0], texts.count, survey.all_differ};
  return true;
}

bool keys_group_by_ids(Arena *arena, Keys keys, const uint64_t *rows, size_t threads, Grouping *grouping,
                       bool *all_differ) {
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
