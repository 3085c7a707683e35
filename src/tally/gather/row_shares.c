#include "tally/gather/row_shares.h"

struct RowShare {
  RowStore rows;
  Arena text;
};

bool row_shares_start(RowShares *shares, size_t threads) {
  shares->shares = memory_zeroed(threads, sizeof(RowShare));
  shares->count = shares->shares ? threads : 0;
  return shares->shares;
}

bool row_shares_add(RowShares *shares, size_t thread, const Rows *rows) {
  return row_store_add(&shares->shares[thread].rows, &shares->shares[thread].text, rows);
}

void row_shares_forget(RowShares *shares, size_t thread) {
  row_store_free(&shares->shares[thread].rows);
  arena_free(&shares->shares[thread].text);
  shares->shares[thread] = (RowShare){0};
}

void row_shares_free(RowShares *shares) {
  for (size_t thread = 0; thread < shares->count; thread++) row_shares_forget(shares, thread);
  memory_free(shares->shares);
  *shares = (RowShares){0};
}

size_t row_shares_count(const RowShares *shares, size_t thread) {
  return shares->shares[thread].rows.lines.count;
}

bool row_shares_take(RowShares *shares, size_t thread, Arena *arena, size_t column_count, Rows *rows) {
  arena_adopt(arena, &shares->shares[thread].text);
  return row_store_hand_over(&shares->shares[thread].rows, arena, column_count, rows);
}

/* Each part is in the order of the input. Takes, again and again, the run that comes before all the others.
 */
static bool interleave(Rows *parts, size_t part_count, Arena *scratch, RowStore *joined) {
  for (;;) {
    Rows *first = NULL;
    for (Rows *part = parts; part < parts + part_count; part++)
      if (part->count > 0 && (!first || part->numbers[0] < first->numbers[0])) first = part;
    if (!first) return true;
    uint64_t next = UINT64_MAX;
    for (const Rows *part = parts; part < parts + part_count; part++)
      if (part != first && part->count > 0) next = uint64_min(next, part->numbers[0]);
    size_t count = 1;
    while (count < first->count && first->numbers[count] < next) count++;
    Rows run;
    Rows rest;
    if (!rows_slice(scratch, first, 0, count, &run) || !row_store_add(joined, NULL, &run) ||
        !rows_slice(scratch, first, count, first->count - count, &rest))
      return false;
    *first = rest;
  }
}

static bool join(RowShares *shares, Arena *arena, Arena *scratch, size_t column_count, Rows *rows) {
  size_t filled = 0;
  size_t last_filled = 0;
  for (size_t thread = 0; thread < shares->count; thread++) {
    filled += row_shares_count(shares, thread) > 0;
    if (row_shares_count(shares, thread) > 0) last_filled = thread;
  }
  if (filled <= 1) return row_shares_take(shares, last_filled, arena, column_count, rows);
  Rows *parts = arena_array(scratch, shares->count, sizeof *parts);
  for (size_t thread = 0; parts && thread < shares->count; thread++) {
    arena_adopt(arena, &shares->shares[thread].text);
    if (!row_store_hand_over(&shares->shares[thread].rows, scratch, column_count, &parts[thread]))
      return false;
  }
  RowStore joined = {0};
  bool ok = parts && interleave(parts, shares->count, scratch, &joined) &&
            row_store_hand_over(&joined, arena, column_count, rows);
  row_store_free(&joined);
  return ok;
}

bool row_shares_join(RowShares *shares, Arena *arena, size_t column_count, Rows *rows) {
  Arena scratch = {0};
  bool ok = join(shares, arena, &scratch, column_count, rows);
  arena_free(&scratch);
  row_shares_free(shares);
  return ok;
}
