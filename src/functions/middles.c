#include "functions/middles.h"

typedef struct {
  int64_t total, count;
} Running;

static StateSlots total_slots(const Middles *middles) {
  return (StateSlots){middles->running.items, sizeof(Running), middles->running.count};
}

bool middles_take(Middles *middles, Arena *scratch, size_t end_size, size_t group_count,
                  const AggregateInput *input, uint32_t *filled, size_t *count) {
  size_t fresh = group_count - middles->running.count;
  Running *added = array_add(&middles->running, NULL, fresh, sizeof *added);
  uint32_t *between = arena_array(scratch, *count, sizeof *between);
  if (!added || !between) return false;
  memset(added, 0, fresh * sizeof *added);
  middles->ends.size = end_size;
  middles->totals.kind = TOTAL_SUM;
  size_t taken = 0;
  Numbers values;
  if (!ends_sift(&middles->ends, group_count, input->owners, &input->values.numbers, filled, count, between,
                 &taken))
    return false;
  if (taken == 0) return true;
  const uint32_t *owners = array_gather(scratch, input->owners, sizeof *owners, between, taken);
  if (!owners || !numbers_gather(scratch, &input->values.numbers, between, taken, &values)) return false;
  Running *running = middles->running.items;
  for (size_t i = 0; i < taken; i++) running[owners[i]].count++;
  return totals_add(&middles->totals, total_slots(middles), owners, &values);
}

static bool settle(Middles *middles, Arena *arena) {
  const Running *running = middles->running.items;
  Numbers sums;
  uint8_t *faults = NULL; /* Sums of decimals that fit a word have none. */
  if (middles->running.count == 0) return true;
  bool ok = totals_finish(&middles->totals, total_slots(middles), arena, &sums, &faults) &&
            number_store_add(&middles->sums, NULL, &sums);
  for (uint32_t group = 0; ok && group < middles->running.count; group++)
    ok = array_add(&middles->owners, &group, 1, sizeof group) &&
         array_add(&middles->counts, &running[group].count, 1, sizeof(int64_t));
  ends_free(&middles->ends);
  totals_free(&middles->totals);
  middles->totals = (Totals){0};
  array_free(&middles->running);
  return ok;
}

bool middles_merge(Middles *middles, Middles *other, const uint32_t *map, Arena *arena) {
  if (!settle(other, arena)) return false;
  uint32_t *owners = other->owners.items;
  size_t count = other->owners.count;
  for (size_t i = 0; i < count; i++) owners[i] = owners[i] == NO_INDEX ? NO_INDEX : map[owners[i]];
  Numbers sums = number_store_view(&other->sums);
  return other == middles || count == 0 ||
         (array_add(&middles->owners, owners, count, sizeof *owners) &&
          array_add(&middles->counts, other->counts.items, count, sizeof(int64_t)) &&
          number_store_add(&middles->sums, NULL, &sums));
}

bool middles_hand_over(Middles *middles, Arena *arena, ListMiddles *result) {
  if (!settle(middles, arena)) return false;
  const uint32_t *owners = middles->owners.items;
  const int64_t *counts = middles->counts.items;
  Numbers sums = number_store_view(&middles->sums);
  uint32_t *picked = arena_array(arena, sums.count, sizeof *picked);
  size_t count = 0;
  for (uint32_t i = 0; picked && i < sums.count; i++)
    if (counts[i] > 0) picked[count++] = i;
  result->units = array_gather(arena, owners, sizeof *owners, picked, count);
  result->counts = array_gather(arena, counts, sizeof *counts, picked, count);
  return !arena->failed && numbers_gather(arena, &sums, picked, count, &result->sums);
}

void middles_free(Middles *middles) {
  ends_free(&middles->ends);
  totals_free(&middles->totals);
  array_free(&middles->running);
  array_free(&middles->owners);
  array_free(&middles->counts);
  number_store_free(&middles->sums);
  *middles = (Middles){0};
}
