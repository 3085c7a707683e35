/* MODE_EACH_ROW: each row is an entry, worked out with its batch. Only its outputs are kept; under `top`,
 * only while it could still be printed. */
#include "base/threads.h"
#include "tally/gatherer.h"
#include "tally/intake.h"
#include "tally/spelled.h"

#include <stdlib.h>

enum { FEWEST_BEFORE_PRUNING = 1 << 13 };

/* Entries that are kept. Their contests are records of a table of spellings. */
typedef struct {
  Arena text;
  Growing *names; /* For each key; those of the contest stay empty. */
  VectorStore *outputs;
  Growing contest, rows, lines;
  size_t count;
} Kept;

/* One thread's. */
typedef struct {
  Kept kept;
  Table contests;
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
} EachRow;

static bool kept_init(const Plan *plan, Kept *kept) {
  *kept = (Kept){.names = memory_zeroed(plan->key_count, sizeof(Growing)),
                 .outputs = memory_zeroed(plan->output_count, sizeof(VectorStore))};
  return kept->names && kept->outputs;
}

static void kept_free(const Plan *plan, Kept *kept) {
  for (size_t k = 0; kept->names && k < plan->key_count; k++) growing_free(&kept->names[k]);
  for (size_t i = 0; kept->outputs && i < plan->output_count; i++) vector_store_free(&kept->outputs[i]);
  free(kept->names);
  free(kept->outputs);
  growing_free(&kept->contest);
  growing_free(&kept->rows);
  growing_free(&kept->lines);
  arena_free(&kept->text);
  *kept = (Kept){0};
}

/* Such an output is not kept, since the name is. */
static const Node *name_behind(const Output *output) {
  return output->is_entry && output->direction == DIRECTION_ALPHABETICAL ? output->node->inputs.items[0]
                                                                         : NULL;
}

static bool kept_add(const Plan *plan, Kept *kept, const Scores *scores) {
  const Entries *entries = &scores->entries;
  kept->count += entries->count;
  for (size_t k = plan->contest_key_count; k < plan->key_count; k++) {
    size_t held = kept->names[k].count;
    if (!growing_add_cells(&kept->names[k], &kept->text, entries->keys[k], entries->count) ||
        !keys_tidy(&kept->text, (Cell *)kept->names[k].items + held, entries->count))
      return false;
  }
  for (size_t i = 0; i < plan->output_count; i++)
    if (!name_behind(&plan->outputs[i]) &&
        !vector_store_add(&kept->outputs[i], &kept->text, &scores->outputs[i].vector))
      return false;
  return (!entries->contest ||
          growing_add(&kept->contest, entries->contest, entries->count, sizeof(uint32_t))) &&
         (!entries->rows || (growing_add(&kept->rows, entries->rows, entries->count, sizeof(uint64_t)) &&
                             growing_add(&kept->lines, entries->lines, entries->count, sizeof(Line))));
}

/* It lasts until more is kept. The contests' keys are NULL. */
static bool kept_view(const Plan *plan, const Kept *kept, size_t contest_count, Arena *arena,
                      Scores *scores) {
  *scores = (Scores){{kept->count, contest_count, arena_array(arena, plan->key_count, sizeof(Cell *)),
                      kept->contest.items, kept->rows.items, kept->lines.items},
                     arena_array(arena, plan->output_count, sizeof(Score))};
  if (arena->failed) return false;
  for (size_t k = 0; k < plan->key_count; k++) scores->entries.keys[k] = kept->names[k].items;
  for (size_t i = 0; i < plan->output_count; i++) {
    const Node *name = name_behind(&plan->outputs[i]);
    scores->outputs[i] = (Score){name ? vector_of_cells(scores->entries.keys[name->variant], kept->count)
                                      : vector_store_view(&kept->outputs[i]),
                                 NULL};
  }
  return true;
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
  Scores scores;
  Kept fewer = {0};
  size_t count = 0;
  size_t contest_count = size_max(share->contests.count, 1);
  uint32_t *picked = arena_array(&arena, share->kept.count, sizeof *picked);
  bool ok =
      picked && kept_init(plan, &fewer) && kept_view(plan, &share->kept, contest_count, &arena, &scores);
  Number *bars = ok ? arena_zeroed(&fewer.text, contest_count, sizeof *bars) : NULL;
  ok = bars && each->prune(plan, &scores, picked, &count, bars) &&
       scores_pick(plan, &arena, &scores, picked, count) && kept_add(plan, &fewer, &scores);
  for (size_t contest = 0; ok && contest < contest_count; contest++)
    bars[contest] = number_keep(&fewer.text, bars[contest]);
  arena_free(&arena);
  kept_free(plan, &share->kept);
  *share = (Share){fewer, share->contests, size_max(2 * count, FEWEST_BEFORE_PRUNING), bars,
                   ok ? contest_count : 0};
  return ok && !fewer.text.failed;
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
  entries_note_subtotals(frame->notes, &frame->entries);
  if (!checks_run(frame, false) || !scores_evaluate(frame, &scores)) return false;
  if (plan->contest_key_count > 0 &&
      !(scores.entries.contest =
            spelled_add(&share->contests, frame->arena, &mentions, plan->contest_key_count)))
    return false;
  if (!each->keeps_origins) scores.entries.rows = scores.entries.lines = NULL;
  if (!drop_hopeless(plan, share, frame->arena, &scores) ||
      (scores.entries.count > 0 && !kept_add(plan, &share->kept, &scores)))
    return false;
  return !each->prune || share->kept.count < share->prune_at || prune(each, share);
}

/* ---- The end ---- */

typedef struct {
  const Plan *plan;
  Kept *ours, *theirs;
} Joining;

static bool join_array(Growing *ours, Growing *theirs, size_t size) {
  bool ok = theirs->count == 0 || growing_add(ours, theirs->items, theirs->count, size);
  growing_free(theirs);
  return ok;
}

/* Each column is a job, and is freed once it has been copied. */
static bool join_column(void *context, size_t job, size_t thread) {
  (void)thread;
  const Joining *joining = context;
  Kept *ours = joining->ours;
  Kept *theirs = joining->theirs;
  if (job < joining->plan->key_count) return join_array(&ours->names[job], &theirs->names[job], sizeof(Cell));
  job -= joining->plan->key_count;
  if (job == joining->plan->output_count)
    return join_array(&ours->rows, &theirs->rows, sizeof(uint64_t)) &&
           join_array(&ours->lines, &theirs->lines, sizeof(Line)) &&
           join_array(&ours->contest, &theirs->contest, sizeof(uint32_t));
  Vector more = vector_store_view(&theirs->outputs[job]);
  bool ok = vector_store_add(&ours->outputs[job], NULL, &more);
  vector_store_free(&theirs->outputs[job]);
  return ok;
}

static void renumber_contests(Kept *kept, const uint32_t *ids) {
  uint32_t *contests = kept->contest.items;
  for (size_t i = 0; i < kept->contest.count; i++) contests[i] = ids[contests[i]];
}

static bool join_share(const EachRow *each, Share *theirs) {
  Share *ours = &each->shares[0];
  uint32_t *ids = memory_array(theirs->contests.count, sizeof *ids);
  bool ok = ids && spelled_merge(&ours->contests, &theirs->contests, each->threads, ids);
  if (ok) renumber_contests(&theirs->kept, ids);
  free(ids);
  ours->kept.count += theirs->kept.count;
  arena_adopt(&ours->kept.text, &theirs->kept.text);
  size_t threads = theirs->kept.count > FEWEST_BEFORE_PRUNING ? each->threads : 1;
  return ok && (theirs->kept.count == 0 ||
                threads_run(threads, each->plan->key_count + each->plan->output_count + 1, join_column,
                            &(Joining){each->plan, &ours->kept, &theirs->kept}));
}

static bool settle(const Plan *plan, Kept *kept, Arena *arena) {
  Vector ignored;
  for (size_t k = 0; k < plan->key_count; k++) (void)growing_settle(&kept->names[k], arena);
  for (size_t i = 0; i < plan->output_count; i++)
    (void)vector_store_settle(&kept->outputs[i], arena, &ignored);
  (void)growing_settle(&kept->contest, arena);
  (void)growing_settle(&kept->rows, arena);
  (void)growing_settle(&kept->lines, arena);
  arena_adopt(arena, &kept->text);
  return !arena->failed;
}

static bool finish(Gatherer *gatherer, Notes *notes, Arena *arena, Frame *frame, Scores *scores) {
  EachRow *each = (EachRow *)gatherer;
  const Plan *plan = each->plan;
  Share *share = &each->shares[0];
  *frame = (Frame){0};
  for (size_t thread = 1; thread < each->threads; thread++)
    if (!join_share(each, &each->shares[thread])) return false;
  Mentions spellings;
  Entries contests;
  if (!spelled_mentions(&share->contests, arena, plan->contest_key_count, plan->key_count, false,
                        each->threads, &spellings) ||
      !entries_find_contests(notes, arena, &spellings, &contests) ||
      !kept_view(plan, &share->kept, contests.contest_count, arena, scores))
    return false;
  renumber_contests(&share->kept, contests.contest);
  for (size_t k = 0; k < plan->contest_key_count; k++) scores->entries.keys[k] = contests.keys[k];
  return table_settle(&share->contests, arena) && settle(plan, &share->kept, arena);
}

static void destroy(Gatherer *gatherer) {
  EachRow *each = (EachRow *)gatherer;
  for (size_t thread = 0; each->shares && thread < each->threads; thread++) {
    kept_free(each->plan, &each->shares[thread].kept);
    table_free(&each->shares[thread].contests);
  }
  free(each->shares);
  free(each);
}

Gatherer *each_row_new(const Ground *ground, Pruner *pruner, bool is_reviewed) {
  const Plan *plan = ground->plan;
  EachRow *each = memory_array(1, sizeof *each);
  if (!each) return NULL;
  /* Some warnings need to see every entry. */
  bool can_prune = plan->rules->top > 0 && plan->added == NO_INDEX;
  /* With nothing shown and no reasons for exclusion, entries that only their rows tell apart are printed
   * alike, in either order. */
  bool keeps_origins = is_reviewed || plan->show_count > 0 || plan->exclusion != NO_INDEX ||
                       plan->added != NO_INDEX || plan->row_count != NO_INDEX ||
                       plan->rules->ties == TIES_REFUSE;
  *each = (EachRow){{take, finish, destroy},   plan,          ground->threads,
                    can_prune ? pruner : NULL, keeps_origins, memory_zeroed(ground->threads, sizeof(Share))};
  bool ok = each->shares;
  for (size_t thread = 0; ok && thread < each->threads; thread++) {
    each->shares[thread].prune_at = FEWEST_BEFORE_PRUNING;
    spelled_init(&each->shares[thread].contests, 0);
    ok = kept_init(plan, &each->shares[thread].kept);
  }
  if (!ok) destroy(&each->gatherer);
  return ok ? &each->gatherer : NULL;
}
