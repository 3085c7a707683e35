#include "base/platform/threads.h"
#include "tally/inputs.h"
#include "tally/partial/description.h"
#include "tally/partial/partial.h"
#include "tally/partial/wire/notes.h"
#include "tally/partial/wire/row_streams.h"

#include <stdlib.h>

typedef struct {
  Tally *tally;
  const Partial *partials;
  size_t count;
  Arena *arena;
  Partial *united;
  PartOffsets *offsets; /* For each of its parts, as if that had been saved alone. */
  WireState state;
  bool is_refused; /* By an error in the data, where all else that ends the loading is a failure. */
} Merger;

static bool refuse(Merger *merger, const char *words) {
  return diagnostics_fail_as(
      &merger->tally->diagnostics, "other-shard", PODIUM_BAD_REQUEST, (Location){0},
      "%s; merge one shard of every part and save its scores, then merge the scores of "
      "every shard and finish",
      words);
}

static bool check_purpose(Merger *merger, LoadPurpose purpose) {
  const Partial *first = merger->partials;
  if (first->has_scores && purpose != LOAD_TO_FINISH)
    return refuse(merger, "shards' scores cannot be saved again");
  if (first->has_scores && merger->count < first->shard_count)
    return refuse(merger, "the scores of some shards are missing");
  if (purpose == LOAD_TO_SCORE && first->shard_count == 0)
    return refuse(merger, "these parts have no shards");
  return purpose != LOAD_TO_FINISH || first->shard_count == 0 || first->has_scores ||
         refuse(merger, "this is only one shard of the rows");
}

/* ---- The parts ---- */

static int compare_parts(const void *a, const void *b) {
  uint64_t first = ((const SavedPart *)a)->number;
  uint64_t second = ((const SavedPart *)b)->number;
  return (first > second) - (first < second);
}

static bool unite_parts(Merger *merger) {
  Partial *united = merger->united;
  *united = (Partial){.shard = merger->partials->shard, .shard_count = merger->partials->shard_count};
  for (const Partial *partial = merger->partials; partial < merger->partials + merger->count; partial++) {
    for (size_t i = 0; (!partial->has_scores || partial->shard == 0) && i < partial->part_count; i++) {
      SavedPart *part = arena_push(merger->arena, &united->parts, &united->part_count, sizeof *part);
      if (!part) return false;
      *part = partial->parts[i];
    }
  }
  qsort(united->parts, united->part_count, sizeof(SavedPart), compare_parts);
  merger->offsets = arena_array(merger->arena, united->part_count, sizeof(PartOffsets));
  return merger->offsets;
}

static Loader loader_of_part(const Merger *merger, size_t part, Text bytes, WireState *state) {
  return (Loader){{bytes, state}, &merger->tally->context, &merger->offsets[part], 1};
}

static bool check_size(Tally *tally) {
  return (tally->rows_read < ROSTER_ROWS >> tally->plan.item_bits &&
          tally->context.input_count <= line_input(UINT64_MAX)) ||
         diagnostics_fail(
             &tally->diagnostics, PODIUM_BAD_DATA, (Location){0},
             "together, the parts have more rows or files than one tally can number; rank fewer at once");
}

/* The first part that has an input gives the header, from which the tally makes its plan. */
static bool load_parts(Merger *merger) {
  Tally *tally = merger->tally;
  size_t lookup_count = tally->rules->lookup_count;
  for (size_t i = 0; i < merger->united->part_count; i++) {
    const SavedPart *part = &merger->united->parts[i];
    merger->offsets[i] = (PartOffsets){0,
                                       tally->rows_read,
                                       part->row_count,
                                       lookup_count,
                                       size_max(tally->context.input_count, lookup_count),
                                       part->input_count};
    tally->rows_read += part->row_count;
    Loader loader = loader_of_part(merger, i, part->description, &merger->state);
    if ((part->input_count > 0 && !load_description(&loader, tally)) || !check_size(tally)) return false;
  }
  return true;
}

static bool check_hashes(Merger *merger) {
  Partial own;
  if (!tally_hash(merger->tally, &own)) return false;
  for (size_t i = 0; i < merger->count; i++)
    if (!partials_agree(&own, &merger->partials[i], &merger->tally->diagnostics)) return false;
  merger->united->rules_hash = own.rules_hash;
  merger->united->tables_hash = own.tables_hash;
  merger->united->plan_hash = own.plan_hash;
  return true;
}

/* ---- Their state, as save.c lays it out ---- */

static Loaders open_states(Merger *merger) {
  Loaders loaders = {arena_array(merger->arena, merger->count, sizeof(Loader)), 0};
  for (const Partial *partial = merger->partials; loaders.items && partial < merger->partials + merger->count;
       partial++) {
    if (partial->state.size == 0 && !partial->has_scores) continue;
    PartOffsets *offsets = arena_array(merger->arena, partial->part_count, sizeof *offsets);
    uint64_t rows = 0;
    size_t inputs = merger->tally->rules->lookup_count;
    for (size_t i = 0, at = 0; offsets && i < partial->part_count; i++) {
      while (merger->united->parts[at].number < partial->parts[i].number) at++;
      offsets[i] = merger->offsets[at];
      offsets[i].saved_rows = rows;
      offsets[i].saved_inputs = inputs;
      rows += offsets[i].row_count;
      inputs += offsets[i].input_count;
    }
    loaders.items[loaders.count++] =
        (Loader){{partial->state, &merger->state}, &merger->tally->context, offsets, partial->part_count};
  }
  return loaders;
}

static bool load_notes(Tally *tally, Loader *loader) {
  Wire *wire = &loader->wire;
  load_diagnostics(loader, &tally->arena, &tally->diagnostics);
  while (wire_take_flag(wire))
    if (!load_log(loader, tally_log(tally))) return false;
  if (!load_lookup_marks(loader, tally_log(tally))) return false;
  if (!wire_take_flag(wire)) row_shares_free(&tally->small_sheet);
  tally->small_sheet_bytes += wire_take(wire, ROSTER_ROWS);
  tally->all.bytes += wire_take(wire, ROSTER_ROWS);
  tally->all.counted_rows += wire_take(wire, ROSTER_ROWS);
  return !tally->arena.failed && wire_is_sound(wire);
}

static bool load_states(Merger *merger) {
  Tally *tally = merger->tally;
  Loaders loaders = open_states(merger);
  size_t width = context_row_width(&tally->context);
  RowShares none = {0};
  if (merger->arena->failed) return false;
  for (size_t i = 0; i < loaders.count; i++)
    if (!load_notes(tally, &loaders.items[i])) return false;
  bool has_state =
      merger->partials->has_scores || (merger->united->shard_count == 0 && tally->sharing.merges);
  return load_row_shares(loaders, tally_is_small(tally) ? &tally->small_sheet : &none, width) &&
         load_row_shares(loaders, &tally->named.shares, width) &&
         load_row_shares(loaders, evidence_is_past_limit(&tally->all) ? &none : &tally->all.shares, width) &&
         (!has_state || tally->gatherer->load(tally->gatherer, tally_log(tally), &tally->arena, loaders));
}

/* ---- Their rows. Each thread takes a part at a time. ---- */

typedef struct {
  const Merger *merger;
  WireState *states; /* For each part. */
} Replay;

typedef struct {
  Tally *tally;
  size_t thread;
} ReplayThread;

static bool take_as_read(void *context, size_t stream, Arena *arena, Rows *rows) {
  (void)stream, (void)arena;
  const ReplayThread *own = context;
  Batch batch = {.count = rows->count,
                 .columns = rows->columns,
                 .lines = rows->lines,
                 .first_row = rows->numbers[0],
                 .blocks = rows->blocks,
                 .presence = rows->presence,
                 .has_error_cells = rows->has_error_cells};
  return tally_take_batch(own->tally, own->thread, &batch);
}

static bool take_of_shard(void *context, size_t stream, Arena *arena, Rows *rows) {
  (void)stream;
  const ReplayThread *own = context;
  return tally_take_rows(own->tally, own->thread, arena, rows);
}

static bool replay_part(void *context, size_t part, size_t thread) {
  const Replay *replay = context;
  const Merger *merger = replay->merger;
  Tally *tally = merger->tally;
  Loader loader = loader_of_part(merger, part, merger->united->parts[part].rows, &replay->states[part]);
  if (loader.parts->input_count == 0) return true;
  bool is_shard = merger->united->shard_count > 0;
  RowLoading loading = {is_shard ? ROWS_TAKEN_IN : ROWS_AS_READ,
                        is_shard ? context_row_width(&tally->context) : tally->plan.sheets[0].column_count,
                        tally_batch_rows(tally), is_shard ? take_of_shard : take_as_read,
                        &(ReplayThread){tally, thread}};
  Arena arena = {0};
  Loaders streams = load_shares((Loaders){&loader, 1}, &arena);
  bool ok = !arena.failed && wire_is_sound(&loader.wire) && load_row_streams(streams, &loading);
  arena_free(&arena);
  return ok;
}

static bool replay_rows(Merger *merger) {
  size_t count = merger->united->part_count;
  Replay replay = {merger, arena_zeroed(merger->arena, count, sizeof(WireState))};
  if (!replay.states) return false;
  bool ok = threads_run(merger->tally->context.threads, count, replay_part, &replay);
  for (size_t part = 0; part < count; part++)
    if (replay.states[part] == WIRE_DAMAGED) merger->state = WIRE_DAMAGED;
  return ok;
}

static bool load_all(Merger *merger, LoadPurpose purpose) {
  Tally *tally = merger->tally;
  const Partial *first = merger->partials;
  tally->options.role = first->has_scores          ? ROLE_OF_SCORES
                        : purpose == LOAD_TO_SAVE  ? ROLE_PART
                        : purpose == LOAD_TO_SCORE ? ROLE_SHARD
                                                   : ROLE_WHOLE;
  tally->options.shard = first->shard;
  tally->options.shard_count = first->shard_count;
  if (!check_purpose(merger, purpose) || !unite_parts(merger) || !load_parts(merger) || !check_hashes(merger))
    return false;
  if (!tally->gatherer) return true;
  bool has_rows = !first->has_scores && (first->shard_count > 0 || !tally->sharing.merges);
  merger->is_refused = !parts_read_alike(tally, first->shard_count > 0 || tally->sharing.merges);
  return !merger->is_refused && load_states(merger) &&
         (!has_rows || purpose == LOAD_TO_SAVE || replay_rows(merger));
}

bool tally_load(Tally *tally, const Partial *partials, size_t count, LoadPurpose purpose, Arena *arena,
                Partial *united) {
  Merger merger = {tally, partials, count, arena, united, NULL, WIRE_SOUND, false};
  bool ok = load_all(&merger, purpose);
  /* The errors that were loaded until then must not pass for the whole list. */
  if (!ok && tally->workers && !merger.is_refused) (void)tally_note_stop(tally);
  if (merger.state != WIRE_DAMAGED) return ok && merger.state == WIRE_SOUND;
  tally_collect_diagnostics(tally);
  return partial_fail_as_damaged(&tally->diagnostics);
}
