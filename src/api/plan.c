/* What a tally would read of a sheet, and how processes could share the work. */
#include "api/objects.h"

/* What the caller is shown comes first, so a pointer to it is one to the whole. */
typedef struct {
  podium_plan shown;
  Arena arena;
} Planned;

static bool list_columns(Planned *planned, const PlanSheet *sheet) {
  bool *is_read = arena_zeroed(&planned->arena, sheet->header->count, sizeof *is_read);
  const char **names = arena_array(&planned->arena, sheet->header->count, sizeof *names);
  if (!is_read || !names) return false;
  for (size_t c = 0; c < sheet->column_count; c++) is_read[sheet->columns[c].position] = true;
  for (size_t at = 0; at < sheet->header->count; at++)
    if (is_read[at])
      names[planned->shown.column_count++] =
          arena_string(&planned->arena, sheet->header->names[at].bytes, sheet->header->names[at].size);
  planned->shown.columns = names;
  return !planned->arena.failed;
}

static bool choose_sharing(Planned *planned, const Tally *inner) {
  const Sharing *sharing = &inner->sharing;
  podium_plan *shown = &planned->shown;
  shown->sharing = sharing->merges                            ? PODIUM_MERGE
                   : sharing->shard_keys == SHARDS_BY_ENTRY   ? PODIUM_BY_ENTRY
                   : sharing->shard_keys == SHARDS_BY_CONTEST ? PODIUM_BY_CONTEST
                                                              : PODIUM_WHOLE;
  Buffer reason = {0};
  if (shown->sharing == PODIUM_BY_CONTEST)
    buffer_format(&reason, "these rules must see a whole contest at once, so %s",
                  inner->plan.contest_key_count > 0 ? "each contest's rows go to one worker"
                                                    : "all the rows go to one worker");
  if (shown->sharing == PODIUM_WHOLE)
    buffer_format(&reason,
                  "%s needs the rows beside the standings, so all the rows go to the process that finishes",
                  sharing->obstacle);
  shown->reason = arena_string(&planned->arena, reason.bytes, reason.size);
  bool ok = shown->reason && !reason.failed;
  buffer_free(&reason);
  return ok;
}

static bool look(Planned *planned, Tally *inner, const podium_input *input) {
  Series *series = series_new(input->source, input->name);
  bool ok = series && tally_make_plan(inner, series) && list_columns(planned, &inner->plan.sheets[0]) &&
            choose_sharing(planned, inner);
  series_free(series);
  return ok;
}

podium_plan *podium_tally_plan(podium_tally *tally, podium_input *input, podium_error *error) {
  Planned *planned = input ? memory_zeroed(1, sizeof *planned) : NULL;
  bool ok = planned ? check_not_begun(tally, "a plan must be asked for", error) : error_no_memory(error);
  if (planned && ok) {
    Tally inner = tally_for_a_look(tally);
    tally_enter(tally);
    ok = tally_leave(tally, &inner,
                     tally_keep_as(&inner, &tally->result->tally) && look(planned, &inner, input), error);
    tally_free(&inner);
  }
  podium_input_free(input);
  podium_plan *plan = (podium_plan *)planned;
  if (ok) return plan;
  podium_plan_free(plan);
  return NULL;
}

void podium_plan_free(podium_plan *plan) {
  if (plan) arena_free(&((Planned *)plan)->arena);
  memory_free(plan);
}
