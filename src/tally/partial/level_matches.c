#include "tally/partial/level_matches.h"

#include "tally/partial/row_streams.h"

enum { MATCH_BATCH_ROWS = 512 };

static bool differ(Number a, Number b) {
  return !number_is_blank(a) && !number_is_blank(b) && number_compare(a, b) != 0;
}

/* A criterion that a shard cannot judge by its numbers is passed over, and more matches are sent for it. */
static bool drop_parted(Frame *frame, const Output *criterion, uint32_t *rows, size_t *count) {
  if (criterion->node->has_text || (criterion->node->uses & USES_ALL_CONTESTS)) return true;
  const Result *result = frame_evaluate(frame, criterion->node);
  if (!result || (result->call && result->call->order)) return result;
  size_t kept = 0;
  for (size_t i = 0; i < *count; i++)
    if (!differ(numbers_get(&result->vector.numbers, frame->entry_of_row[rows[i]]),
                numbers_get(&result->vector.numbers, frame->opponent_of_row[rows[i]])))
      rows[kept++] = rows[i];
  *count = kept;
  return true;
}

/* The rows go as text, and then each one's entry and opponent. */
bool save_level_matches(Buffer *out, Frame *frame) {
  const Plan *plan = frame->plan;
  uint32_t *picked = arena_array(frame->arena, frame->rows.count, sizeof *picked);
  if (!picked) return false;
  size_t count = 0;
  for (uint32_t row = 0; row < frame->rows.count; row++)
    if (frame->opponent_of_row[row] != NO_INDEX) picked[count++] = row;
  for (const Output *criterion = plan->outputs; criterion->block == 0; criterion++)
    if (!drop_parted(frame, criterion, picked, &count)) return false;
  Rows gathered;
  Rows rows;
  if (!rows_gather(frame->arena, &frame->rows, picked, count, &gathered) ||
      !rows_spell_out(frame->arena, &gathered, &rows))
    return false;
  for (size_t c = 0; c < rows.column_count; c++)
    if (rows_ids(&rows, c)) rows.columns[c] = text_ids_gather(frame->arena, &rows.ids[c], NULL, count);
  if (frame->arena->failed) return false;
  save_rows(out, &rows);
  for (size_t i = 0; i < count; i++) {
    wire_put(out, frame->entry_of_row[picked[i]]);
    wire_put(out, frame->opponent_of_row[picked[i]]);
  }
  return true;
}

typedef struct {
  Loaders shards;
  const size_t *firsts;
  const uint32_t *entry_of;
  Arena *arena;
  RowStore rows;
  Array sides[2]; /* Each row's entry, and its opponent. */
} Matches;

static bool take_matches(void *context, size_t shard, Arena *arena, Rows *rows) {
  (void)arena;
  Matches *matches = context;
  Wire *wire = &matches->shards.items[shard].wire;
  for (size_t i = 0; i < 2 * rows->count; i++) {
    uint64_t sent = matches->firsts[shard] + wire_take(wire, NO_INDEX);
    if (!wire_expect(wire, sent < matches->firsts[shard + 1] && matches->entry_of[sent] != NO_INDEX) ||
        !array_add(&matches->sides[i % 2], &matches->entry_of[sent], 1, sizeof(uint32_t)))
      return false;
  }
  return row_store_add(&matches->rows, matches->arena, rows);
}

bool load_level_matches(Loaders shards, const size_t *firsts, const uint32_t *entry_of, Frame *frame) {
  Arena *arena = frame->arena;
  size_t width = context_row_width(frame->context);
  Matches matches = {shards, firsts, entry_of, .arena = arena};
  Loaders streams = {arena_array(arena, shards.count, sizeof(Loader)), shards.count};
  Frame *own = arena_array(arena, 1, sizeof *own);
  if (arena->failed) return false;
  for (size_t i = 0; i < shards.count; i++) streams.items[i] = load_section(&shards.items[i]);
  Rows rows;
  bool ok = load_row_streams(streams,
                             &(RowLoading){ROWS_TAKEN_IN, width, MATCH_BATCH_ROWS, take_matches, &matches}) &&
            row_store_hand_over(&matches.rows, arena, width, 1, &rows) &&
            frame_init(own, frame->log, arena, rows);
  if (ok) {
    frame_set_entries(own, frame->entries,
                      arena_copy(arena, matches.sides[0].items, rows.count, sizeof(uint32_t)));
    own->opponent_of_row = arena_copy(arena, matches.sides[1].items, rows.count, sizeof(uint32_t));
    own->threads = frame->threads;
    frame->matches = own;
  }
  row_store_free(&matches.rows);
  array_free(&matches.sides[0]);
  array_free(&matches.sides[1]);
  return ok && !arena->failed;
}
