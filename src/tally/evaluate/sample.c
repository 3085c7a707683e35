#include "tally/evaluate/sample.h"

#include "tally/faults/faults.h"

enum { SAMPLE_UNITS = 16, FEWEST_WORTH_SAMPLING = 4 * SAMPLE_UNITS };

/* The sample is a frame too, with the same few units of a scope for every node that is tried. */
static bool add_scope(Frame *frame, const Scope *scope, const uint32_t *picked) {
  Arena *arena = frame->arena;
  if (!frame->sample) {
    Frame sample;
    if (!frame_init(&sample, frame->log, arena, (Rows){0})) return false;
    sample.entries = frame->entries;
    sample.has_entries = frame->has_entries;
    frame->sample = arena_copy(arena, &sample, 1, sizeof sample);
    if (!frame->sample) return false;
  }
  const Units *all = &frame->units[scope->id];
  Units *few = &frame->sample->units[scope->id];
  if (few->count > 0) return true;
  *few = (Units){true, SAMPLE_UNITS,
                 .lines = array_gather(arena, all->lines, sizeof(Line), picked, SAMPLE_UNITS),
                 .entry = all->entry ? array_gather(arena, all->entry, sizeof(uint32_t), picked, SAMPLE_UNITS)
                                     : arena_copy(arena, picked, SAMPLE_UNITS, sizeof *picked)};
  if (scope->kind == SCOPE_ROW)
    frame->sample->rows.sides = array_gather(arena, frame->rows.sides, 1, picked, SAMPLE_UNITS);
  return !arena->failed;
}

/* Gives the sample the values that the nodes that may grow huge start from. Their problems are left to the
 * frame. */
static bool add_inputs(Frame *frame, const Node *node, const uint32_t *picked) {
  Result *result = &frame->sample->results[node->id];
  if (result->is_done) return true;
  if (!node->may_grow_huge) {
    result->is_done = frame_evaluate(frame, node) && vector_gather(frame->arena, frame_vector(frame, node),
                                                                   picked, SAMPLE_UNITS, &result->vector);
    return result->is_done;
  }
  for (size_t i = 0; i < node->inputs.count; i++)
    if (node->inputs.items[i] && !add_inputs(frame, node->inputs.items[i], picked)) return false;
  return frame_evaluate(frame->sample, node);
}

/* Until there are entries, a message takes the name from the row. */
static bool add_names(Frame *frame, const uint32_t *picked) {
  for (size_t k = 0; !frame->has_entries && k < frame->plan->key_count; k++) {
    const Node *key = frame->plan->keys[k].node;
    if (frame->results[key->id].is_done && !add_inputs(frame, key, picked)) return false;
  }
  return true;
}

static const Fault *find_too_long(const Faults *faults) {
  const Fault *fault = faults ? faults->first : NULL;
  while (fault && fault->problem != PROBLEM_TOO_LONG) fault = fault->next;
  return fault;
}

bool sample_try(Frame *frame, const Node *node) {
  const Units *units = frame_units(frame, node->scope);
  if (!units || units->count < FEWEST_WORTH_SAMPLING) return units;
  uint32_t picked[SAMPLE_UNITS];
  for (size_t i = 0; i < SAMPLE_UNITS; i++)
    picked[i] = (uint32_t)(i * (units->count - 1) / (SAMPLE_UNITS - 1));
  Faults **faults = NULL;
  if (!add_scope(frame, node->scope, picked) || !add_names(frame, picked) ||
      !add_inputs(frame, node, picked) || !faults_gather(frame->sample, node, &faults))
    return false;

  const Fault *first = NULL;
  size_t count = 0;
  for (size_t i = 0; faults && i < SAMPLE_UNITS; i++) {
    const Fault *fault = find_too_long(faults[i]);
    if (fault && count++ == 0) first = fault;
  }
  /* An outlier may belong to an entry that turns out to be excluded. Half of all the values do not. */
  if (!first || (!node->is_certain && count < SAMPLE_UNITS / 2)) return true;
  return diagnostics_fail(&frame->log->diagnostics, PODIUM_BAD_DATA, first->error.at, "%s",
                          first->error.message);
}
