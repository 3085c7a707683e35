/* Working a small sheet out again with all its rows at hand, and tracing which values its standings needed.
 */
#include "doubts/inquiry.h"
#include "tally/evaluate/evaluate.h"
#include "tally/faults/forms.h"
#include "tally/intake/intake.h"

static uint8_t *flags_of(Look *look, const Node *node) {
  Frame *frame = &look->frame;
  if (!look->needed[node->id])
    look->needed[node->id] = arena_zeroed(frame->arena, frame->units[node->scope->id].count, 1);
  return look->needed[node->id];
}

static bool need_all(Look *look, const Node *node) {
  uint8_t *flags = frame_evaluate(&look->frame, node) ? flags_of(look, node) : NULL;
  return flags && memset(flags, true, look->frame.units[node->scope->id].count);
}

/* An aggregate needs all the finer units within its own, and a finer value needs the unit that it lies in. */
static bool need_other_scope(Look *look, const Node *node, const Node *input) {
  Frame *frame = &look->frame;
  bool is_aggregate = node_is(node, TRAIT_ACCUMULATES);
  const Scope *fine = is_aggregate ? input->scope : node->scope;
  const uint32_t *map = frame_map(frame, fine, is_aggregate ? node->scope : input->scope);
  uint8_t *flags = flags_of(look, input);
  const uint8_t *own = look->needed[node->id];
  for (size_t unit = 0; map && flags && unit < frame->units[fine->id].count; unit++) {
    if (is_aggregate)
      flags[unit] |= own[map[unit]];
    else
      flags[map[unit]] |= own[unit];
  }
  return map && flags;
}

static bool need_inputs(Look *look, const Node *node) {
  Frame *frame = &look->frame;
  size_t count = frame->units[node->scope->id].count;
  if (!memchr(look->needed[node->id], true, count) || (look->skips_tests && node->kind == NODE_COMPARE))
    return true;
  for (size_t i = 0; i < node->inputs.count; i++) {
    const Node *input = node->inputs.items[i];
    if (input && !(node_looks_across(node)       ? need_all(look, input)
                   : input->scope != node->scope ? need_other_scope(look, node, input)
                                                 : flags_of(look, input) != NULL))
      return false;
  }
  uint32_t *inputs = arena_array(frame->arena, node->inputs.count, sizeof *inputs);
  for (size_t unit = 0; inputs && unit < count; unit++) {
    for (size_t i = look->needed[node->id][unit] ? inputs_needed(frame, node, unit, inputs) : 0; i-- > 0;) {
      const Node *input = node->inputs.items[inputs[i]];
      if (input->scope == node->scope) look->needed[input->id][unit] = true;
    }
  }
  return inputs;
}

static bool spread_needs(Look *look) {
  const Plan *plan = look->frame.plan;
  for (size_t id = plan->node_count; id-- > 0;)
    if (look->needed[id] && !need_inputs(look, plan->nodes[id])) return false;
  return true;
}

static Look *look_new(Inquiry *inquiry) {
  Look look = {.needed = arena_zeroed(&inquiry->arena, inquiry->plan->node_count, sizeof(uint8_t *))};
  return look.needed ? arena_copy(&inquiry->arena, &look, 1, sizeof look) : NULL;
}

Look *inquiry_all_rows(Inquiry *inquiry) {
  if (inquiry->all_rows || inquiry->failed || !tally_is_small(inquiry->tally)) return inquiry->all_rows;
  const Node *where = inquiry->plan->where;
  Look *look = look_new(inquiry);
  Rows rows;
  inquiry->failed = !(look && log_init(&inquiry->second_log, inquiry->context) &&
                      row_shares_join(&inquiry->tally->small_sheet, &inquiry->arena,
                                      context_row_width(inquiry->context), &rows) &&
                      frame_init(&look->frame, &inquiry->second_log, &inquiry->arena, rows) &&
                      frame_key_rows(&look->frame, &(KeyRows){0}) && (!where || need_all(look, where)) &&
                      spread_needs(look));
  inquiry->all_rows = inquiry->failed ? NULL : look;
  return inquiry->all_rows;
}

bool inquiry_row_passes(const Inquiry *inquiry, size_t row) {
  const Node *where = inquiry->plan->where;
  return !where || numbers_true_at(frame_numbers(&inquiry->all_rows->frame, where), row);
}

bool inquiry_is_excluded(const Inquiry *inquiry, const Scope *scope, size_t unit) {
  if (inquiry->plan->exclusion == NO_INDEX || scope->kind == SCOPE_POOL) return false;
  const uint32_t *entry = inquiry->counted->frame.units[scope->id].entry;
  return scores_exclusion(inquiry->plan, &inquiry->counted_scores, entry ? entry[unit] : unit).size > 0;
}

static bool need_outputs(Inquiry *inquiry, Look *look, size_t output_count) {
  const Plan *plan = inquiry->plan;
  for (size_t i = 0; i < output_count; i++) {
    const Node *node = plan->outputs[i].node;
    uint8_t *flags = frame_evaluate(&look->frame, node) ? flags_of(look, node) : NULL;
    if (!flags) return false;
    for (size_t entry = 0; entry < look->frame.entries.count; entry++)
      flags[entry] |= i == plan->exclusion || !inquiry_is_excluded(inquiry, node->scope, entry);
  }
  return spread_needs(look);
}

Look *inquiry_counted(Inquiry *inquiry) {
  const Look *all = inquiry->counted ? NULL : inquiry_all_rows(inquiry);
  Look *look = all && !inquiry->failed ? look_new(inquiry) : NULL;
  if (!look) return inquiry->counted;
  Frame sifted = all->frame;
  inquiry->counted = look;
  bool ok = intake_sift(&sifted, false) &&
            gathered_rows_work_out(&inquiry->second_log, &inquiry->arena, sifted.rows, &look->frame,
                                   &inquiry->counted_scores);
  inquiry->failed = !ok || !need_outputs(inquiry, look, inquiry->plan->output_count);
  if (inquiry->failed) inquiry->counted = NULL;
  return inquiry->counted;
}

Look *inquiry_ranked_values(Inquiry *inquiry) {
  const Look *counted = inquiry->ranked_values ? NULL : inquiry_counted(inquiry);
  Look *look = counted ? look_new(inquiry) : NULL;
  if (!look) return inquiry->ranked_values;
  look->frame = counted->frame;
  look->skips_tests = true;
  inquiry->failed |= !need_outputs(inquiry, look, inquiry->plan->criterion_count);
  inquiry->ranked_values = inquiry->failed ? NULL : look;
  return inquiry->ranked_values;
}

static void note_needed_forms(Inquiry *inquiry, const Look *look) {
  const Frame *frame = &look->frame;
  for (size_t id = 0; id < inquiry->plan->node_count; id++) {
    const Node *read = inquiry->plan->nodes[id];
    bool reads_cells = read->kind == NODE_READ && read->column != NO_INDEX && !read->has_text;
    for (size_t unit = 0; reads_cells && look->needed[id] && unit < frame->units[read->scope->id].count;
         unit++) {
      if (!look->needed[id][unit]) continue;
      Typed typed = cell_typed(frame, read, unit);
      Cell cell = input_vector(frame, read, 0)->cells[unit];
      if (typed.verdict == TYPED_TEXT && read->variant >= READ_ORDERED)
        forms_note_moment(&inquiry->second_log, read, cell, cell_line(frame, read, unit));
      else if (typed.verdict != TYPED_BLANK)
        forms_note(&inquiry->second_log, read, cell, cell_line(frame, read, unit), typed);
    }
  }
}

const Forms *inquiry_needed_forms(Inquiry *inquiry, size_t sheet, uint32_t column) {
  if (!inquiry->needed_forms && inquiry_counted(inquiry) && inquiry->all_rows) {
    inquiry->needed_forms = inquiry->second_log.columns;
    for (size_t s = 0; s < inquiry->plan->sheet_count; s++)
      memset(inquiry->needed_forms[s], 0, inquiry->plan->sheets[s].column_count * sizeof(ColumnLog));
    note_needed_forms(inquiry, inquiry->all_rows);
    note_needed_forms(inquiry, inquiry->counted);
  }
  return &(inquiry->needed_forms ? inquiry->needed_forms : inquiry->log->columns)[sheet][column].forms;
}
