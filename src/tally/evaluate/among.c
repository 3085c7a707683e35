#include "tally/evaluate/among.h"

static bool pick_entries(const Frame *from, const uint32_t *groups, size_t group_count, uint32_t *picked,
                         uint32_t *renumbered, Entries *entries) {
  Arena *arena = from->arena;
  uint32_t *contests = arena_array(arena, group_count, sizeof *contests);
  if (!contests) return false;
  size_t count = 0;
  for (uint32_t entry = 0; entry < from->entries.count; entry++) {
    renumbered[entry] = groups[entry] == NO_INDEX ? NO_INDEX : (uint32_t)count;
    if (groups[entry] == NO_INDEX) continue;
    contests[groups[entry]] = entries_contest(&from->entries, entry);
    picked[count++] = entry;
  }
  if (!entries_pick(arena, from->plan, &from->entries, picked, count, entries)) return false;
  entries->contest = array_gather(arena, groups, sizeof *groups, picked, count);
  entries->contest_count = group_count;
  for (size_t k = 0; k < from->plan->contest_key_count; k++)
    entries->keys[k] = array_gather(arena, entries->keys[k], sizeof(Cell), contests, group_count);
  return !arena->failed;
}

bool frame_among(const Frame *from, const uint32_t *groups, size_t group_count, Frame *result,
                 uint32_t **picked) {
  Arena *arena = from->arena;
  *picked = arena_array(arena, from->entries.count, sizeof **picked);
  uint32_t *renumbered = arena_array(arena, from->entries.count, sizeof *renumbered);
  uint32_t *rows = arena_array(arena, from->rows.count, sizeof *rows);
  Entries entries;
  if (arena->failed || !pick_entries(from, groups, group_count, *picked, renumbered, &entries)) return false;
  size_t count = 0;
  for (uint32_t row = 0; row < from->rows.count; row++) {
    uint32_t group = groups[from->entry_of_row[row]];
    if (group != NO_INDEX && from->opponent_of_row[row] != NO_INDEX &&
        groups[from->opponent_of_row[row]] == group)
      rows[count++] = row;
  }
  uint32_t *sides[] = {array_gather(arena, from->entry_of_row, sizeof(uint32_t), rows, count),
                       array_gather(arena, from->opponent_of_row, sizeof(uint32_t), rows, count)};
  if (arena->failed || !frame_pick_rows(from, rows, count, result)) return false;
  for (size_t side = 0; side < COUNT_OF(sides); side++)
    for (size_t i = 0; i < count; i++) sides[side][i] = renumbered[sides[side][i]];
  frame_set_entries(result, entries, sides[0]);
  result->opponent_of_row = sides[1];
  result->is_among_tied = true;
  return true;
}
