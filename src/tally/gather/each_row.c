/* MODE_EACH_ROW: each row is an entry, worked out with its batch. Only its outputs are kept; under `top`,
 * only while it could still be printed. */
#include "tally/gather/entry_store.h"
#include "tally/gather/gatherer.h"
#include "tally/intake/intake.h"
#include "tally/keys/raw_keys.h"
#include "tally/partial/wire/scores.h"

enum { FEWEST_BEFORE_PRUNING = 1 << 13 };

typedef struct {
  size_t first, count;
} Stretch;

/* One thread's. The contests of its entries are records of its own table of spellings. */
typedef struct {
  Arena text;
  HashTable contests;
  Array stretches;        /* Of the finalists, that came from here. */
  EntryStore *contenders; /* Under `top`, its entries wait here. */
  size_t prune_at;
  Number *bars; /* For each contest known at the last pruning: what a first criterion must reach, or blank. */
  size_t bar_count;
} ThreadState;

typedef struct {
  Gatherer gatherer;
  const Plan *plan;
  size_t threads;
  Pruner *prune;
  bool keeps_origins;
  ThreadState *states;
  EntryStore *finalists; /* The entries that will be ranked. */
} EachRow;

static bool add_finalists(const EachRow *each, ThreadState *state, Arena *scratch, const Scores *scores) {
  Stretch stretch = {0, scores->entries.count};
  return stretch.count == 0 ||
         (entry_store_add(each->finalists, &state->text, scratch, scores, &stretch.first) &&
          array_add(&state->stretches, &stretch, 1, sizeof stretch));
}

static bool scores_pick(const Plan *plan, Arena *arena, Scores *scores, const uint32_t *picked,
                        size_t count) {
  for (size_t i = 0; i < plan->output_count; i++)
    if (!vector_gather(arena, &scores->outputs[i].vector, picked, count, &scores->outputs[i].vector))
      return false;
  return entries_pick(arena, plan, &scores->entries, picked, count, &scores->entries);
}

/* ---- `top` ---- */

static bool prune(const EachRow *each, ThreadState *state) {
  const Plan *plan = each->plan;
  Arena arena = {0};
  Arena text = {0};
  Scores scores;
  EntryStore *fewer = entry_store_new(plan);
  size_t count = 0;
  size_t contest_count = size_max(state->contests.count, 1);
  uint32_t *picked = arena_array(&arena, state->contenders->count, sizeof *picked);
  Number *bars = arena_zeroed(&text, contest_count, sizeof *bars);
  bool ok = fewer && picked && bars && entry_store_view(state->contenders, contest_count, &arena, &scores) &&
            each->prune(plan, &scores, picked, &count, bars) &&
            scores_pick(plan, &arena, &scores, picked, count) &&
            entry_store_add(fewer, &text, &arena, &scores, &(size_t){0});
  for (size_t contest = 0; ok && contest < contest_count; contest++)
    bars[contest] = number_keep(&text, bars[contest]);
  arena_free(&arena);
  if (!ok || text.failed) {
    entry_store_free(fewer);
    arena_free(&text);
    return false;
  }
  entry_store_free(state->contenders);
  arena_free(&state->text);
  *state = (ThreadState){
      text, state->contests, state->stretches, fewer, size_max(2 * count, FEWEST_BEFORE_PRUNING),
      bars, contest_count};
  return true;
}

static bool drop_hopeless(const Plan *plan, const ThreadState *state, Arena *arena, Scores *scores) {
  const Numbers *first = &scores->outputs[0].vector.numbers;
  const uint32_t *contests = scores->entries.contest;
  bool higher_is_better = plan->outputs[0].direction == DIRECTION_HIGHEST;
  if (state->bar_count == 0 || (!contests && number_is_blank(state->bars[0]))) return true;
  uint32_t *picked = arena_array(arena, first->count, sizeof *picked);
  if (!picked) return false;
  size_t count = contests ? 0 : numbers_find_reaching(first, state->bars[0], higher_is_better, picked);
  for (size_t i = 0; contests && i < first->count; i++) {
    Number bar = contests[i] < state->bar_count ? state->bars[contests[i]] : number_blank();
    picked[count] = (uint32_t)i;
    count +=
        number_is_blank(bar) || (!numbers_blank_at(first, i) &&
                                 number_compare(numbers_get(first, i), bar) != (higher_is_better ? -1 : 1));
  }
  return scores_pick(plan, arena, scores, picked, count);
}

static bool add_entries(const EachRow *each, ThreadState *state, Arena *arena, Scores scores) {
  if (!each->keeps_origins) scores.entries.rows = scores.entries.lines = NULL;
  if (!each->prune) return add_finalists(each, state, arena, &scores);
  if (!drop_hopeless(each->plan, state, arena, &scores) ||
      (scores.entries.count > 0 &&
       !entry_store_add(state->contenders, &state->text, arena, &scores, &(size_t){0})))
    return false;
  return state->contenders->count < state->prune_at || prune(each, state);
}

static bool take(Gatherer *gatherer, size_t thread, Frame *frame) {
  EachRow *each = (EachRow *)gatherer;
  const Plan *plan = each->plan;
  ThreadState *state = &each->states[thread];
  KeyRows key_rows;
  Scores scores;
  if (!frame_key_rows(frame, &key_rows)) return false;
  frame_set_entries(frame, (Entries){key_rows.count, 1, key_rows.parts, NULL, key_rows.rows, key_rows.lines},
                    NULL);

  if (!checks_run(frame, true) || !scores_evaluate(frame, &scores)) return false;
  if (plan->contest_key_count > 0 &&
      !(scores.entries.contest =
            raw_keys_add(&state->contests, frame->arena, &key_rows, plan->contest_key_count)))
    return false;
  return add_entries(each, state, frame->arena, scores);
}

/* ---- Saving. A thread's share is its contests, and then its entries, some at a time. ---- */

static bool save_share(const EachRow *each, ThreadState *state, Buffer *out) {
  Arena arena = {0};
  Scores scores;
  bool ok = (!each->prune || state->contenders->count == 0 || prune(each, state)) &&
            save_raw_keys(out, &state->contests, each->plan->contest_key_count) &&
            entry_store_view(each->prune ? state->contenders : each->finalists, 0, &arena, &scores);
  const Stretch *stretches = state->stretches.items;
  for (size_t i = 0; ok && i < state->stretches.count; i++)
    save_scores(out, each->plan, &scores, stretches[i].first, stretches[i].count);
  if (ok && each->prune && scores.entries.count > 0)
    save_scores(out, each->plan, &scores, 0, scores.entries.count);
  arena_free(&arena);
  return ok;
}

static bool save(Gatherer *gatherer, Buffer *out) {
  const EachRow *each = (const EachRow *)gatherer;
  bool ok = true;
  wire_put(out, each->threads);
  for (size_t thread = 0; ok && thread < each->threads; thread++) {
    Buffer share = {0};
    ok = save_share(each, &each->states[thread], &share);
    wire_put_buffer(out, &share);
  }
  return ok;
}

static bool load_share(const EachRow *each, Loader *share) {
  Arena names = {0};
  Arena arena = {0};
  size_t count = 0;
  const uint32_t *contests =
      load_raw_keys(share, &names, &each->states->contests, each->plan->contest_key_count, &count);
  bool ok = contests;
  for (Scores scores; ok && wire_has_more(&share->wire); arena_reset(&arena))
    ok = load_scores(share, &arena, contests, count, each->keeps_origins, &scores) &&
         add_entries(each, each->states, &arena, scores);
  arena_free(&names);
  arena_free(&arena);
  return ok;
}

static bool load(Gatherer *gatherer, WarningLog *log, Arena *arena, Loaders loaders) {
  (void)log;
  Loaders shares = load_shares(loaders, arena);
  for (size_t i = 0; i < shares.count; i++)
    if (!load_share((const EachRow *)gatherer, &shares.items[i])) return false;
  return !arena->failed;
}

/* ---- The end ---- */

static void renumber_contests(const EntryStore *kept, Stretch stretch, const uint32_t *ids) {
  uint32_t *contests = kept->contest.items;
  for (size_t i = stretch.first; contests && i < stretch.first + stretch.count; i++)
    contests[i] = ids[contests[i]];
}

/* Makes its contenders finalists, and its contests those of the first share. */
static bool close_state(const EachRow *each, ThreadState *state) {
  ThreadState *first = &each->states[0];
  Arena arena = {0};
  Scores scores;
  uint32_t *ids = arena_array(&arena, state->contests.count, sizeof *ids);
  bool ok = ids &&
            (!state->contenders || (entry_store_view(state->contenders, 0, &arena, &scores) &&
                                    add_finalists(each, state, &arena, &scores))) &&
            (state == first || raw_keys_merge(&first->contests, &state->contests, each->threads, ids));
  for (size_t i = 0; ok && state != first && i < state->stretches.count; i++)
    renumber_contests(each->finalists, ((const Stretch *)state->stretches.items)[i], ids);
  arena_free(&arena);
  return ok;
}

static bool finish(Gatherer *gatherer, WarningLog *log, Arena *arena, Frame *frame, Scores *scores) {
  EachRow *each = (EachRow *)gatherer;
  const Plan *plan = each->plan;
  ThreadState *state = &each->states[0];
  *frame = (Frame){0};
  for (size_t thread = 0; thread < each->threads; thread++) {
    if (!close_state(each, &each->states[thread])) return false;
    arena_adopt(arena, &each->states[thread].text);
  }
  KeyRows spellings;
  Entries contests;
  if (!spelled_key_rows(&state->contests, arena, plan->contest_key_count, plan->key_count, false,
                        each->threads, &spellings) ||
      !entries_find_contests(log, arena, &spellings, &contests) ||
      !entry_store_view(each->finalists, contests.contest_count, arena, scores))
    return false;
  renumber_contests(each->finalists, (Stretch){0, each->finalists->count}, contests.contest);
  for (size_t k = 0; k < plan->contest_key_count; k++) scores->entries.keys[k] = contests.keys[k];
  return hash_table_hand_over(&state->contests, arena) && entry_store_hand_over(each->finalists, arena);
}

static void destroy(Gatherer *gatherer) {
  EachRow *each = (EachRow *)gatherer;
  for (size_t thread = 0; each->states && thread < each->threads; thread++) {
    ThreadState *state = &each->states[thread];
    arena_free(&state->text);
    hash_table_free(&state->contests);
    array_free(&state->stretches);
    entry_store_free(state->contenders);
  }
  entry_store_free(each->finalists);
  memory_free(each->states);
  memory_free(each);
}

/* Entries that only their rows tell apart are printed alike, in either order, unless some text is printed for
 * them: an alphabet can find two spellings level. Some messages name a line, too. */
static bool needs_origins(const Plan *plan) {
  for (size_t i = 0; i < plan->criterion_count; i++)
    if (plan->outputs[i].direction == DIRECTION_ALPHABETICAL && !plan->outputs[i].is_entry) return true;
  return plan->show_count > 0 || plan->display != NO_INDEX || plan->exclusion != NO_INDEX ||
         plan->added != NO_INDEX || plan->row_count != NO_INDEX || plan->rules->ties == TIES_REFUSE;
}

Gatherer *each_row_new(const TallyContext *context, Pruner *pruner, bool is_reviewed) {
  const Plan *plan = context->plan;
  EachRow *each = memory_array(1, sizeof *each);
  if (!each) return NULL;
  /* Some warnings need to see every entry. */
  bool can_prune = plan->rules->top > 0 && plan->added == NO_INDEX;
  bool keeps_origins = is_reviewed || needs_origins(plan);
  *each = (EachRow){{take, finish, destroy, save, load},
                    plan,
                    context->threads,
                    can_prune ? pruner : NULL,
                    keeps_origins,
                    memory_zeroed(context->threads, sizeof(ThreadState)),
                    entry_store_new(plan)};
  bool ok = each->states && each->finalists;
  for (size_t thread = 0; ok && thread < each->threads; thread++) {
    each->states[thread].prune_at = FEWEST_BEFORE_PRUNING;
    raw_keys_init(&each->states[thread].contests, 0);
    if (each->prune) each->states[thread].contenders = entry_store_new(plan);
    ok = !each->prune || each->states[thread].contenders;
  }
  if (!ok) destroy(&each->gatherer);
  return ok ? &each->gatherer : NULL;
}
