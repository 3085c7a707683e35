/* Saving, merging and snapshots. What is merged is only kept, until a call loads it into a new tally. */
#include "api/objects.h"

bool check_part(const podium_tally *tally, bool reads, podium_error *error) {
  if (!check_alive(tally, error)) return false;
  const TallyOptions *options = &tally->result->tally.options;
  if (options->keeps_rows)
    return error_refuse(error,
                        "an audit and feedback need the sheet itself; tally it whole, and not in parts");
  return options->part > 0 || !reads ||
         error_refuse(error,
                      "this tally's rows have no place among the parts; set the option part before it reads");
}

/* A tally that merges is a part itself only once it has read something. */
static bool is_own_part(const podium_tally *tally) {
  return tally->has_read || (tally->merged.count == 0 && tally->result->tally.options.part > 0);
}

static bool check_has_parts(const podium_tally *tally, size_t shard, podium_error *error) {
  if (!check_part(tally, tally->has_read, error)) return false;
  const Partial *merged = tally->merged.items;
  if (!is_own_part(tally) && tally->merged.count == 0)
    return error_refuse(error, "this tally has no parts; set the option part, or merge some");
  return (tally->merged.count > 0 ? merged->has_scores || shard == merged->shard
                                  : shard < size_max(tally->result->tally.options.shard_count, 1)) ||
         error_refuse(error, "this tally has no shard %zu", shard);
}

static size_t merged_shard(const podium_tally *tally) {
  return tally->merged.count > 0 ? ((const Partial *)tally->merged.items)->shard : 0;
}

static bool fits_merged(const podium_tally *tally, const Partial *partial, Diagnostics *diagnostics) {
  const Partial *merged = tally->merged.items;
  for (size_t i = 0; i < tally->merged.count; i++) {
    /* Scores that fit the first shard's have the same parts as all the others, which may be thousands. */
    bool is_settled = i > 0 && partial->has_scores && partial->shard != merged[i].shard;
    if (!is_settled && !partials_fit(&merged[i], partial, diagnostics)) return false;
  }
  return true;
}

static bool fits_own(const podium_tally *tally, const Partial *partial, Diagnostics *diagnostics) {
  const Tally *inner = &tally->result->tally;
  Partial own = {partial_hash_rules(inner->rules), .shard = partial->shard,
                 .shard_count = inner->options.shard_count,
                 .parts = &(SavedPart){.number = inner->options.part}, .part_count = 1};
  return (tally->has_read ? partials_fit : partials_agree)(&own, partial, diagnostics);
}

bool podium_tally_merge(podium_tally *tally, const void *bytes, size_t size, podium_error *error) {
  if (!check_part(tally, tally->has_read, error)) return false;
  Tally refusal = {0};
  Arena arena = {0};
  Partial partial;
  tally_enter(tally);
  const char *copy = arena_string(&arena, bytes, size);
  bool ok = copy && partial_read(&partial, (Text){copy, size}, &arena, &refusal.diagnostics) &&
            fits_own(tally, &partial, &refusal.diagnostics) &&
            fits_merged(tally, &partial, &refusal.diagnostics) &&
            array_add(&tally->merged, &partial, 1, sizeof partial);
  if (ok) arena_adopt(&tally->merged_bytes, &arena);
  arena_free(&arena);
  tally->has_begun |= ok;
  ok = tally_leave(tally, &refusal, ok, error);
  diagnostics_free(&refusal.diagnostics);
  return ok;
}

/* ---- Loading ---- */

/* A failure to save the tally's own part spoils it, and is reported by the new one. */
static bool save_own(podium_tally *tally, size_t shard, Arena *arena, Partial *own, Tally *fresh) {
  Tally *inner = &tally->result->tally;
  if (tally_save_part(inner, shard, arena, own)) return true;
  tally_collect_diagnostics(inner);
  diagnostics_merge(&fresh->diagnostics, &inner->diagnostics);
  tally->is_spoiled = true;
  return false;
}

static bool load_parts_of(podium_tally *tally, LoadPurpose purpose, Arena *arena, Tally *fresh,
                          Partial *united) {
  size_t count = tally->merged.count;
  Partial *partials = arena_array(arena, count + 1, sizeof *partials);
  if (!partials || !tally_keep_as(fresh, &tally->result->tally)) return false;
  if (count > 0) memcpy(partials, tally->merged.items, count * sizeof *partials);
  if (is_own_part(tally) && !(save_own(tally, merged_shard(tally), arena, &partials[count], fresh) &&
                              fits_merged(tally, &partials[count++], &fresh->diagnostics)))
    return false;
  return tally_load(fresh, partials, count, purpose, arena, united);
}

/* Loading merges what each thread has. Rows that travel gain nothing by it. */
static bool save(podium_tally *tally, size_t shard, LoadPurpose purpose, podium_write_fn *write,
                 void *context, podium_error *error) {
  if (!check_has_parts(tally, shard, error)) return false;
  const Tally *inner = &tally->result->tally;
  bool is_ready = purpose == LOAD_TO_SAVE && tally->merged.count == 0 &&
                  (inner->options.threads == 1 || !inner->gatherer || tally_sends_rows(inner));
  Tally fresh = tally_for_a_look(tally);
  Arena arena = {0};
  Partial partial;
  fresh.options.threads = inner->options.threads;
  tally_enter(tally);
  bool ok = (is_ready ? save_own(tally, shard, &arena, &partial, &fresh)
                      : load_parts_of(tally, purpose, &arena, &fresh, &partial) &&
                            tally_save_loaded(&fresh, purpose, &arena, &partial)) &&
            partial_write(&partial, write, context, &fresh.diagnostics);
  ok = tally_leave(tally, &fresh, ok, error);
  tally_free(&fresh);
  arena_free(&arena);
  return ok;
}

bool podium_tally_save(podium_tally *tally, size_t shard, podium_write_fn *write, void *context,
                       podium_error *error) {
  return save(tally, shard, LOAD_TO_SAVE, write, context, error);
}

bool podium_tally_save_scores(podium_tally *tally, podium_write_fn *write, void *context,
                              podium_error *error) {
  return save(tally, merged_shard(tally), LOAD_TO_SCORE, write, context, error);
}

podium_standings *standings_of_parts(podium_tally *tally, const podium_input *since, podium_error *error) {
  if (!check_has_parts(tally, merged_shard(tally), error)) return NULL;
  podium_standings *result = standings_new(tally_for_a_look(tally));
  if (!result) {
    (void)error_no_memory(error);
    return NULL;
  }
  Arena arena = {0};
  Partial united;
  result->tally.options.threads = tally->result->tally.options.threads;
  result->has_every_entry = tally->result->has_every_entry;
  tally_enter(tally);
  bool ok = load_parts_of(tally, LOAD_TO_FINISH, &arena, &result->tally, &united);
  arena_free(&arena);
  return standings_conclude(tally, result, ok, since, error);
}

podium_standings *podium_tally_snapshot(podium_tally *tally, podium_error *error) {
  return standings_of_parts(tally, NULL, error);
}
