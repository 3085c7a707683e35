/* A tally's state has these in turn, as load.c takes them: the readers' diagnostics, the logs, the marks on
 * the lookups, the small sheet, the evidence, and what the gatherer has. */
#include "tally/inputs.h"
#include "tally/partial/description.h"
#include "tally/partial/level_matches.h"
#include "tally/partial/notes.h"
#include "tally/partial/outbox.h"
#include "tally/partial/partial.h"
#include "tally/partial/row_streams.h"
#include "tally/partial/shard_scores.h"

bool tally_hash(const Tally *tally, Partial *partial) {
  const Plan *plan = &tally->plan;
  *partial = (Partial){.rules_hash = partial_hash_rules(tally->rules)};
  if (!tally->workers) return true;
  Buffer marks = {0};
  for (size_t c = 0; c < plan->sheets[0].column_count; c++)
    wire_put_text(&marks, plan->sheets[0].columns[c].folded);
  for (size_t id = 0; id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    wire_put(&marks, node->kind);
    wire_put(&marks, node->column);
    for (size_t i = 0; i < node->inputs.count; i++)
      wire_put(&marks, node->inputs.items[i] ? node->inputs.items[i]->id : id);
  }
  for (size_t i = 0; i < tally->named.query_count; i++) wire_put_text(&marks, tally->named.queries[i].key);
  wire_put(&marks, tally->all.wants_all);
  wire_put(&marks, plan->mode == MODE_EACH_ROW && tally->rules->top > 0 && tally->options.prune);
  partial->tables_hash = partial_hash_tables(&tally->context);
  partial->plan_hash = partial_hash(buffer_text(&marks)) | 1;
  bool ok = !marks.failed;
  buffer_free(&marks);
  return ok;
}

static bool hand_over(Buffer *bytes, Arena *arena, Text *text) {
  *text = buffer_text(bytes);
  return !bytes->failed && (!bytes->bytes || arena_own(arena, bytes->bytes));
}

static bool save_notes(Buffer *out, const Tally *tally, size_t log_count) {
  const TallyContext *context = &tally->context;
  save_diagnostics(out, context, &tally->diagnostics);
  for (size_t thread = 0; thread < log_count; thread++) {
    const WarningLog *log = &tally->workers[thread].log;
    if (!log->context) continue;
    wire_put(out, true);
    if (!log_ok(log) || log->diagnostics.failure.message || !save_log(out, log)) return false;
  }
  wire_put(out, false);
  save_lookup_marks(out, context);
  wire_put(out, tally->small_sheet.count > 0);
  wire_put(out, tally->small_sheet_bytes);
  wire_put(out, tally->all.bytes);
  wire_put(out, tally->all.counted_rows);
  return save_row_shares(out, &tally->small_sheet, tally_is_small(tally)) &&
         save_row_shares(out, &tally->named.shares, true) &&
         save_row_shares(out, &tally->all.shares, !evidence_is_past_limit(&tally->all));
}

static bool save_state(Tally *tally, Arena *arena, Partial *partial) {
  Buffer state = {0};
  bool ok = save_notes(&state, tally, tally->context.threads) &&
            (!tally->gatherer->save || tally->gatherer->save(tally->gatherer, &state));
  return hand_over(&state, arena, &partial->state) && ok;
}

bool tally_save_part(Tally *tally, size_t shard, Arena *arena, Partial *partial) {
  const TallyOptions *options = &tally->options;
  SavedPart *part = arena_zeroed(arena, 1, sizeof *part);
  if (!part || !inputs_flush(tally) || !tally_hash(tally, partial)) return false;
  *part = (SavedPart){.number = options->part};
  partial->shard = shard;
  partial->shard_count = options->shard_count;
  partial->parts = part;
  partial->part_count = 1;
  if (!tally->gatherer) return true;
  part->row_count = tally->rows_read;
  part->input_count = tally->context.input_count - tally->rules->lookup_count;
  Buffer description = {0};
  Buffer rows = {0};
  save_description(&description, tally);
  if (!hand_over(&description, arena, &part->description)) return false;
  if (tally_sends_rows(tally)) outbox_save(tally->gatherer, shard, &rows);
  /* The parts' notes are spread over the shards, so that no one worker gets them all. */
  bool has_notes = shard == (options->part - 1) % size_max(options->shard_count, 1);
  return hand_over(&rows, arena, &part->rows) && (!has_notes || save_state(tally, arena, partial));
}

/* The notes come first, but are complete only once the scores have been worked out. By then they are all in
 * the first log. */
static bool save_shard(Tally *tally, Arena *arena, Partial *united) {
  Buffer scores = {0};
  Buffer state = {0};
  bool ok = tally_gather(tally) &&
            save_shard_scores(&scores, &tally->sharing, tally->scores.outputs ? &tally->frame : NULL) &&
            save_notes(&state, tally, 1);
  buffer_add_buffer(&state, &scores);
  buffer_free(&scores);
  ok = ok && (!tally->frame.opponent_of_row || save_level_matches(&state, &tally->frame));
  return (hand_over(&state, arena, &united->state) && ok) || tally_note_stop(tally);
}

bool tally_save_loaded(Tally *tally, LoadPurpose purpose, Arena *arena, Partial *united) {
  if (purpose == LOAD_TO_SAVE) return !tally->gatherer || save_state(tally, arena, united);
  united->has_scores = true;
  for (SavedPart *part = united->parts; part < united->parts + united->part_count; part++) {
    part->rows = (Text){0};
    if (united->shard > 0) part->description = (Text){0};
  }
  return !tally->gatherer || save_shard(tally, arena, united);
}
