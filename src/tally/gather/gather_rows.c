/* MODE_KEEP_ROWS: each thread keeps the rows that it reads, and everything is worked out in one frame at the
 * end. */
#include "column/dictionary.h"
#include "tally/gather/gatherer.h"
#include "tally/gather/once.h"
#include "tally/gather/once_filter.h"
#include "tally/gather/row_shares.h"
#include "tally/intake/intake.h"
#include "tally/keys/lookups.h"

typedef struct {
  Gatherer gatherer;
  const TallyContext *context;
  RowShares rows;
  Dictionary **dictionaries; /* For each column, or NULL for one that is not kept as ids. */
  OnceFilter *filter;        /* Where the plan thins its rows. */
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

/* Rows that are in blocks, or are each an entry, have little to share. */
static bool find_entries_apart(Frame *frame, Entries *entries, Grouping *grouping) {
  KeyRows key_rows;
  if (!frame_key_rows(frame, &key_rows)) return false;
  if (frame->plan->rules->entry_per_row) {
    key_rows.apart = arena_array(frame->arena, key_rows.count, sizeof(uint64_t));
    if (!key_rows.apart) return false;
    for (size_t i = 0; i < key_rows.count; i++) key_rows.apart[i] = i + 1;
  }
  return (!frame->plan->roster_match || add_roster(frame, &key_rows)) &&
         entries_from_key_rows(frame->log, frame->arena, &key_rows, false, entries, grouping);
}

static bool find_entries(Frame *frame, Entries *entries, Grouping *grouping) {
  const Plan *plan = frame->plan;
  if (plan->rules->entry_per_row || frame->rows.blocks) return find_entries_apart(frame, entries, grouping);
  KeyRows spellings;
  Grouping merged;
  bool all_differ = false;
  if (!frame_spell_entries(frame, frame->arena, &spellings, grouping, &all_differ) ||
      (plan->roster_match && !add_roster(frame, &spellings)) ||
      !entries_from_key_rows(frame->log, frame->arena, &spellings, all_differ && !plan->roster_match, entries,
                             &merged))
    return false;
  for (size_t i = 0; merged.of && i < frame->rows.count; i++) grouping->of[i] = merged.of[grouping->of[i]];
  return true;
}

static bool find_opponents(Frame *frame) {
  const Plan *plan = frame->plan;
  const Entries *entries = &frame->entries;
  Keys theirs;
  uint32_t *ids = arena_array(frame->arena, entries->count, sizeof *ids);
  frame->opponent_of_row = arena_array(frame->arena, frame->rows.count, sizeof(uint32_t));
  if (frame->arena->failed || !frame_keys_by_ids(frame, plan_rows(plan), plan->opponent, &theirs) ||
      !frame_contests(frame, plan_rows(plan), &theirs.within))
    return false;
  HashTable index;
  hash_table_init(&index, 0);
  bool ok = keys_add(&index,
                     (Keys){entries->count, entries->keys + plan->contest_key_count, theirs.part_count,
                            entries->contest, .exact = theirs.exact},
                     ids) &&
            keys_find_by_ids(&index, theirs, frame->threads, frame->opponent_of_row);
  hash_table_free(&index);
  return ok;
}

bool gathered_rows_work_out(WarningLog *log, Arena *arena, Rows rows, Frame *frame, Scores *scores) {
  const Plan *plan = log->context->plan;
  Entries entries;
  Grouping rows_by_entry;
  if (!frame_init(frame, log, arena, rows)) return false;
  frame->threads = log->context->threads;
  if (!find_entries(frame, &entries, &rows_by_entry) || !frame_drop_absent(frame, rows_by_entry.of) ||
      (rules_state(plan->rules, ONCE_ONCE) && !once_apply(frame, &entries, rows_by_entry.of)))
    return false;
  frame_set_entries(frame, entries, rows_by_entry.of);
  return checks_run(frame, true) && (plan->opponent.count == 0 || find_opponents(frame)) &&
         scores_evaluate(frame, scores);
}

static size_t row_width(const RowGatherer *keeping) { return keeping->context->plan->sheets[0].row_width; }

static bool add_ids(RowGatherer *keeping, Arena *arena, Rows *rows) {
  rows->ids = arena_zeroed(arena, rows->column_count, sizeof(TextIds));
  for (size_t c = 0; rows->ids && c < row_width(keeping); c++)
    if (keeping->dictionaries[c] &&
        !(rows->ids[c].ids = dictionary_add(keeping->dictionaries[c], arena, rows->columns[c], rows->count)))
      return false;
  return rows->ids;
}

static bool take(Gatherer *gatherer, size_t thread, Frame *frame) {
  RowGatherer *keeping = (RowGatherer *)gatherer;
  Rows rows = frame->rows;
  return (keeping->context->keeps_originals || frame_parse_rows(frame, &rows)) &&
         add_ids(keeping, frame->arena, &rows) &&
         (keeping->filter ? once_filter_add(keeping->filter, thread, frame, &rows)
                          : row_shares_add(&keeping->rows, thread, &rows));
}

static bool finish(Gatherer *gatherer, WarningLog *log, Arena *arena, Frame *frame, Scores *scores) {
  RowGatherer *keeping = (RowGatherer *)gatherer;
  const TallyContext *context = keeping->context;
  Rows rows;
  if ((keeping->filter && !once_filter_finish(keeping->filter)) ||
      !row_shares_join(&keeping->rows, arena, context_row_width(context), &rows))
    return false;
  for (size_t c = 0; c < row_width(keeping); c++)
    if (keeping->dictionaries[c] &&
        !dictionary_hand_over(keeping->dictionaries[c], arena, context->plan->rules->names_exact,
                              context->threads, &rows.ids[c]))
      return false;
  return gathered_rows_work_out(log, arena, rows, frame, scores);
}

static void destroy(Gatherer *gatherer) {
  RowGatherer *keeping = (RowGatherer *)gatherer;
  row_shares_free(&keeping->rows);
  for (size_t c = 0; keeping->dictionaries && c < row_width(keeping); c++)
    dictionary_free(keeping->dictionaries[c]);
  memory_free(keeping->dictionaries);
  once_filter_free(keeping->filter);
  memory_free(keeping);
}

/* An audit, and whatever shows the rows as they were, looks at their cells. */
static bool start(RowGatherer *keeping) {
  const TallyContext *context = keeping->context;
  const PlanSheet *sheet = &context->plan->sheets[0];
  keeping->dictionaries = memory_zeroed(sheet->row_width, sizeof(Dictionary *));
  if (!keeping->dictionaries || !row_shares_start(&keeping->rows, context->threads)) return false;
  for (size_t c = 0; !context->keeps_originals && !context->audits && c < sheet->row_width; c++)
    if (sheet->columns[c].is_kept_as_ids && !(keeping->dictionaries[c] = dictionary_new())) return false;
  return !context->plan->thins_rows || (keeping->filter = once_filter_new(context, &keeping->rows));
}

Gatherer *row_gatherer_new(const TallyContext *context) {
  RowGatherer *keeping = memory_array(1, sizeof *keeping);
  if (!keeping) return NULL;
  *keeping = (RowGatherer){{take, finish, .destroy = destroy}, .context = context};
  if (start(keeping)) return &keeping->gatherer;
  destroy(&keeping->gatherer);
  return NULL;
}
