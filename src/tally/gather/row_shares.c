#include "tally/gather/row_shares.h"

bool row_shares_start(RowShares *shares, size_t threads) {
  shares->stores = memory_zeroed(threads, sizeof(RowStore));
  shares->texts = memory_zeroed(threads, sizeof(Arena));
  shares->count = shares->stores && shares->texts ? threads : 0;
  return shares->count > 0;
}

bool row_shares_add(RowShares *shares, size_t thread, const Rows *rows) {
  return row_store_add(&shares->stores[thread], &shares->texts[thread], rows);
}

void row_shares_forget(RowShares *shares, size_t thread) {
  row_store_free(&shares->stores[thread]);
  arena_free(&shares->texts[thread]);
  shares->texts[thread] = (Arena){0};
}

bool row_shares_move_text(RowShares *shares, size_t thread) {
  Arena old = shares->texts[thread];
  shares->texts[thread] = (Arena){0};
  bool ok = row_store_move_text(&shares->stores[thread], &shares->texts[thread]);
  arena_free(&old);
  return ok;
}

bool row_shares_join(RowShares *shares, Arena *arena, size_t column_count, Rows *rows) {
  for (size_t thread = 0; thread < shares->count; thread++) arena_adopt(arena, &shares->texts[thread]);
  bool ok = row_stores_join(shares->stores, shares->count) &&
            row_store_hand_over(shares->stores, arena, column_count, shares->count, rows);
  row_shares_free(shares);
  return ok;
}

void row_shares_free(RowShares *shares) {
  for (size_t thread = 0; thread < shares->count; thread++) row_shares_forget(shares, thread);
  memory_free(shares->stores);
  memory_free(shares->texts);
  *shares = (RowShares){0};
}
