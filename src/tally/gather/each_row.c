/* MODE_EACH_ROW: each row is an entry, worked out with its batch. Only its outputs are kept; under `top`,
 * only while it could still be printed. */
#include "tally/gather/entry_store.h"
#include "tally/gather/gatherer.h"
#include "tally/intake/intake.h"
#include "tally/keys/raw_keys.h"

#include <stdlib.h>

enum { FEWEST_BEFORE_PRUNING = 1 << 13 };

typedef struct {
  size_t first, count;
} Stretch;

/* One thread's. The contests of its entries are records of its own table of spellings. */
typedef struct {
  Arena text;
  Table contests;
  Growing stretches; /* Of the finalists, that came from here. */
  Kept *contenders;  /* Under `top`, its entries wait here. */
  size_t prune_at;
  Number *bars; /* For each contest known at the last pruning: what a first criterion must reach, or blank. */
  size_t bar_count;
} Share;

typedef struct {
  Gatherer gatherer;
  const Plan *plan;
  size_t threads;
  Pruner *prune;
  bool keeps_origins;
  Share *shares;
  Kept *finalists; /* The entries that will be ranked. */
} EachRow;

static bool add_finalists(const EachRow *each, Share *share, Arena *scratch, const Scores *scores) {
  Stretch stretch = {0, scores->entries.count};
  return stretch.count == 0 || (kept_add(each->finalists, &share->text, scratch, scores, &stretch.first) &&
                                growing_add(&share->stretches, &stretch, 1, sizeof stretch));
}

static bool scores_pick(const Plan *plan, Arena *arena, Scores *scores, const uint32_t *picked,
                        size_t count) {
  for (size_t i = 0; i < plan->output_count; i++)
    if (!vector_gather(arena, &scores->outputs[i].vector, picked, count, &scores->outputs[i].vector))
      return false;
  return entries_pick(arena, plan, &scores->entries, picked, count, &scores->entries);
}

/* ---- `top` ---- */

static bool prune(const EachRow *each, Share *share) {
  const Plan *plan = each->plan;
  Arena arena = {0};
  Arena text = {0};
  Scores scores;
  Kept *fewer = kept_new(plan);
  size_t count = 0;
  size_t contest_count = size_max(share->contests.count, 1);
  uint32_t *picked = arena_array(&arena, share->contenders->count, sizeof *picked);
  Number *bars = arena_zeroed(&text, contest_count, sizeof *bars);
  bool ok = fewer && picked && bars && kept_view(share->contenders, contest_count, &arena, &scores) &&
            each->prune(plan, &scores, picked, &count, bars) &&
            scores_pick(plan, &arena, &scores, picked, count) &&
            kept_add(fewer, &text, &arena, &scores, &(size_t){0});
  for (size_t contest = 0; ok && contest < contest_count; contest++)
    bars[contest] = number_keep(&text, bars[contest]);
  arena_free(&arena);
  if (!ok || text.failed) {
    kept_free(fewer);
    arena_free(&text);
    return false;
  }
  kept_free(share->contenders);
  arena_free(&share->text);
  *share = (Share){text, share->contests, share->stretches, fewer, size_max(2 * count, FEWEST_BEFORE_PRUNING),
                   bars, contest_count};
  return true;
}

static bool drop_hopeless(const Plan *plan, const Share *share, Arena *arena, Scores *scores) {
  const Numbers *first = &scores->outputs[0].vector.numbers;
  const uint32_t *contests = scores->entries.contest;
  bool higher_is_better = plan->outputs[0].direction == DIRECTION_HIGHEST;
  if (share->bar_count == 0 || (!contests && number_is_blank(share->bars[0]))) return true;
  uint32_t *picked = arena_array(arena, first->count, sizeof *picked);
  if (!picked) return false;
  size_t count = contests ? 0 : numbers_find_reaching(first, share->bars[0], higher_is_better, picked);
  for (size_t i = 0; contests && i < first->count; i++) {
    Number bar = contests[i] < share->bar_count ? share->bars[contests[i]] : number_blank();
    picked[count] = (uint32_t)i;
    count +=
        number_is_blank(bar) || (!numbers_blank_at(first, i) &&
                                 number_compare(numbers_get(first, i), bar) != (higher_is_better ? -1 : 1));
  }
  return scores_pick(plan, arena, scores, picked, count);
}

static bool take(Gatherer *gatherer, size_t thread, Frame *frame) {
  EachRow *each = (EachRow *)gatherer;
  const Plan *plan = each->plan;
  Share *share = &each->shares[thread];
  Mentions mentions;
  Scores scores;
  if (!frame_mentions(frame, &mentions)) return false;
  frame_set_entries(frame, (Entries){mentions.count, 1, mentions.parts, NULL, mentions.rows, mentions.lines},
                    NULL);

  if (!checks_run(frame, false) || !scores_evaluate(frame, &scores)) return false;
  if (plan->contest_key_count > 0 &&
      !(scores.entries.contest =
            spelled_add(&share->contests, frame->arena, &mentions, plan->contest_key_count)))
    return false;
  if (!each->keeps_origins) scores.entries.rows = scores.entries.lines = NULL;
  if (!each->prune) return add_finalists(each, share, frame->arena, &scores);
  if (!drop_hopeless(plan, share, frame->arena, &scores) ||
      (scores.entries.count > 0 &&
       !kept_add(share->contenders, &share->text, frame->arena, &scores, &(size_t){0})))
    return false;
  return share->contenders->count < share->prune_at || prune(each, share);
}

/* ---- The end ---- */

static void renumber_contests(const Kept *kept, Stretch stretch, const uint32_t *ids) {
  uint32_t *contests = kept->contest.items;
  for (size_t i = stretch.first; contests && i < stretch.first + stretch.count; i++)
    contests[i] = ids[contests[i]];
}

/* Makes its contenders finalists, and its contests those of the first share. */
static bool close_share(const EachRow *each, Share *share) {
  Share *first = &each->shares[0];
  Arena arena = {0};
  Scores scores;
  uint32_t *ids = arena_array(&arena, share->contests.count, sizeof *ids);
  bool ok = ids &&
            (!share->contenders || (kept_view(share->contenders, 0, &arena, &scores) &&
                                    add_finalists(each, share, &arena, &scores))) &&
            (share == first || spelled_merge(&first->contests, &share->contests, each->threads, ids));
  for (size_t i = 0; ok && share != first && i < share->stretches.count; i++)
    renumber_contests(each->finalists, ((const Stretch *)share->stretches.items)[i], ids);
  arena_free(&arena);
  return ok;
}

static bool finish(Gatherer *gatherer, Notes *notes, Arena *arena, Frame *frame, Scores *scores) {
  EachRow *each = (EachRow *)gatherer;
  const Plan *plan = each->plan;
  Share *share = &each->shares[0];
  *frame = (Frame){0};
  for (size_t thread = 0; thread < each->threads; thread++) {
    if (!close_share(each, &each->shares[thread])) return false;
    arena_adopt(arena, &each->shares[thread].text);
  }
  Mentions spellings;
  Entries contests;
  if (!spelled_mentions(&share->contests, arena, plan->contest_key_count, plan->key_count, false,
                        each->threads, &spellings) ||
      !entries_find_contests(notes, arena, &spellings, &contests) ||
      !kept_view(each->finalists, contests.contest_count, arena, scores))
    return false;
  renumber_contests(each->finalists, (Stretch){0, each->finalists->count}, contests.contest);
  for (size_t k = 0; k < plan->contest_key_count; k++) scores->entries.keys[k] = contests.keys[k];
  return table_settle(&share->contests, arena) && kept_settle(each->finalists, arena);
}

static void destroy(Gatherer *gatherer) {
  EachRow *each = (EachRow *)gatherer;
  for (size_t thread = 0; each->shares && thread < each->threads; thread++) {
    Share *share = &each->shares[thread];
    arena_free(&share->text);
    table_free(&share->contests);
    growing_free(&share->stretches);
    kept_free(share->contenders);
  }
  kept_free(each->finalists);
  free(each->shares);
  free(each);
}

/* Entries that only their rows tell apart are printed alike, in either order, unless some text is printed for
 * them: an alphabet can find two spellings level. Some messages name a line, too. */
static bool needs_origins(const Plan *plan) {
  for (size_t i = 0; i < plan->criterion_count; i++)
    if (plan->outputs[i].direction == DIRECTION_ALPHABETICAL && !plan->outputs[i].is_entry) return true;
  return plan->show_count > 0 || plan->exclusion != NO_INDEX || plan->added != NO_INDEX ||
         plan->row_count != NO_INDEX || plan->rules->ties == TIES_REFUSE;
}

Gatherer *each_row_new(const Ground *ground, Pruner *pruner, bool is_reviewed) {
  const Plan *plan = ground->plan;
  EachRow *each = memory_array(1, sizeof *each);
  if (!each) return NULL;
  /* Some warnings need to see every entry. */
  bool can_prune = plan->rules->top > 0 && plan->added == NO_INDEX;
  bool keeps_origins = is_reviewed || needs_origins(plan);
  *each = (EachRow){{take, finish, destroy}, plan,
                    ground->threads,         can_prune ? pruner : NULL,
                    keeps_origins,           memory_zeroed(ground->threads, sizeof(Share)),
                    kept_new(plan)};
  bool ok = each->shares && each->finalists;
  for (size_t thread = 0; ok && thread < each->threads; thread++) {
    each->shares[thread].prune_at = FEWEST_BEFORE_PRUNING;
    spelled_init(&each->shares[thread].contests, 0);
    if (each->prune) each->shares[thread].contenders = kept_new(plan);
    ok = !each->prune || each->shares[thread].contenders;
  }
  if (!ok) destroy(&each->gatherer);
  return ok ? &each->gatherer : NULL;
}
