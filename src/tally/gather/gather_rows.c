/* MODE_KEEP_ROWS: each thread keeps the rows that it reads, and everything is worked out in one frame at the
 * end. */
#include "tally/gather/gatherer.h"
#include "tally/gather/once.h"
#include "tally/gather/row_shares.h"
#include "tally/intake/intake.h"
#include "tally/keys/lookups.h"

/* Under `once … keep`, a thread's rows are thinned from time to time: when they have grown by half, or later
 * if few repeats were found the last time. */
enum { FEWEST_WORTH_THINNING = 1 << 15, GROWTH_WITHOUT_REPEATS = 4 };

typedef struct {
  Gatherer gatherer;
  const TallyContext *context;
  RowShares rows;
  uint64_t *thin_at; /* For each thread. */
} RowGatherer;

static void *concatenate(Arena *arena, const void *first, size_t first_count, const void *second,
                         size_t second_count, size_t size) {
  char *both = arena_array(arena, first_count + second_count, size);
  if (both && first_count > 0) memcpy(both, first, first_count * size);
  if (both && second_count > 0) memcpy(both + first_count * size, second, second_count * size);
  return both;
}

static bool add_roster(Frame *frame, KeyRows *key_rows) {
  Arena *arena = frame->arena;
  KeyRows more;
  if (!roster_key_rows(frame->log, arena, key_rows, &more)) return false;
  for (size_t k = 0; k < frame->plan->key_count; k++)
    key_rows->parts[k] =
        concatenate(arena, key_rows->parts[k], key_rows->count, more.parts[k], more.count, sizeof(Cell));
  key_rows->rows =
      concatenate(arena, key_rows->rows, key_rows->count, more.rows, more.count, sizeof(uint64_t));
  key_rows->lines =
      concatenate(arena, key_rows->lines, key_rows->count, more.lines, more.count, sizeof(Line));
  if (key_rows->apart)
    key_rows->apart =
        concatenate(arena, key_rows->apart, key_rows->count, more.apart, more.count, sizeof(uint64_t));
  key_rows->count += more.count;
  return !arena->failed;
}

static bool find_entries(Frame *frame, Entries *entries, uint32_t **entry_of_row) {
  const Plan *plan = frame->plan;
  KeyRows key_rows;
  Grouping grouping;
  if (!frame_key_rows(frame, &key_rows)) return false;
  if (plan->rules->entry_per_row) {
    key_rows.apart = arena_array(frame->arena, key_rows.count, sizeof(uint64_t));
    if (!key_rows.apart) return false;
    for (size_t i = 0; i < key_rows.count; i++) key_rows.apart[i] = i + 1;
  }
  if ((plan->roster_match && !add_roster(frame, &key_rows)) ||
      !entries_from_key_rows(frame->log, frame->arena, &key_rows, false, entries, &grouping))
    return false;
  *entry_of_row = grouping.of;
  return true;
}

static bool find_opponents(Frame *frame) {
  const Plan *plan = frame->plan;
  const Entries *entries = &frame->entries;
  Keys theirs;
  uint32_t *ids = arena_array(frame->arena, entries->count, sizeof *ids);
  frame->opponent_of_row = arena_array(frame->arena, frame->rows.count, sizeof(uint32_t));
  if (frame->arena->failed || !frame_keys(frame, plan_rows(plan), plan->opponent, &theirs) ||
      !frame_contests(frame, plan_rows(plan), &theirs.within))
    return false;
  HashTable index;
  hash_table_init(&index, 0);
  bool ok = keys_add(&index,
                     (Keys){entries->count, entries->keys + plan->contest_key_count, theirs.part_count,
                            entries->contest, .exact = theirs.exact},
                     ids) &&
            keys_find(&index, theirs, frame->opponent_of_row);
  hash_table_free(&index);
  return ok;
}

bool gathered_rows_work_out(WarningLog *log, Arena *arena, Rows rows, Frame *frame, Scores *scores) {
  const Plan *plan = log->context->plan;
  Entries entries;
  uint32_t *entry_of_row = NULL;
  if (!frame_init(frame, log, arena, rows)) return false;
  frame->threads = log->context->threads;
  if (!find_entries(frame, &entries, &entry_of_row) || !frame_drop_absent(frame, entry_of_row) ||
      (rules_state(plan->rules, ONCE_ONCE) && !once_apply(frame, &entries, entry_of_row)))
    return false;
  frame_set_entries(frame, entries, entry_of_row);
  return checks_run(frame, true) && (plan->opponent.count == 0 || find_opponents(frame)) &&
         scores_evaluate(frame, scores);
}

static bool thin(RowGatherer *keeping, size_t thread, WarningLog *log) {
  Arena arena = {0};
  Rows rows;
  Frame frame;
  size_t held = keeping->rows.stores[thread].count;
  size_t count = 0;
  size_t different = 0;
  uint32_t *kept = arena_array(&arena, held, sizeof *kept);
  bool ok = kept &&
            row_shares_take(&keeping->rows, thread, &arena, context_row_width(keeping->context), &rows) &&
            frame_init(&frame, log, &arena, rows) && once_thin(&frame, kept, &count, &different) &&
            rows_gather(&arena, &rows, kept, count, &rows) && row_shares_add(&keeping->rows, thread, &rows);
  arena_free(&arena);
  keeping->thin_at[thread] =
      different < held - held / 16 ? count + count / 2 : GROWTH_WITHOUT_REPEATS * (uint64_t)count;
  return ok;
}

static bool is_due_for_thinning(const RowGatherer *keeping, size_t thread) {
  size_t count = keeping->rows.stores[thread].count;
  return keeping->context->plan->thins_rows && count >= FEWEST_WORTH_THINNING &&
         count >= keeping->thin_at[thread];
}

static bool take(Gatherer *gatherer, size_t thread, Frame *frame) {
  RowGatherer *keeping = (RowGatherer *)gatherer;
  Rows rows = frame->rows;
  return (keeping->context->keeps_originals || frame_parse_rows(frame, &rows)) &&
         row_shares_add(&keeping->rows, thread, &rows) &&
         (!is_due_for_thinning(keeping, thread) || thin(keeping, thread, frame->log));
}

static bool finish(Gatherer *gatherer, WarningLog *log, Arena *arena, Frame *frame, Scores *scores) {
  RowGatherer *keeping = (RowGatherer *)gatherer;
  Rows rows;
  return row_shares_join(&keeping->rows, arena, context_row_width(keeping->context), &rows) &&
         gathered_rows_work_out(log, arena, rows, frame, scores);
}

static void destroy(Gatherer *gatherer) {
  RowGatherer *keeping = (RowGatherer *)gatherer;
  row_shares_free(&keeping->rows);
  memory_free(keeping->thin_at);
  memory_free(keeping);
}

Gatherer *row_gatherer_new(const TallyContext *context) {
  RowGatherer *keeping = memory_array(1, sizeof *keeping);
  if (!keeping) return NULL;
  *keeping = (RowGatherer){
      {take, finish, destroy}, context, .thin_at = memory_zeroed(context->threads, sizeof(uint64_t))};
  if (keeping->thin_at && row_shares_start(&keeping->rows, context->threads)) return &keeping->gatherer;
  destroy(&keeping->gatherer);
  return NULL;
}
