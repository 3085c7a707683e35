#include "explain/offered.h"

#include "tally/evaluate/evaluate.h"
#include "write/document.h"

#include <stdlib.h>

void offered_add(Offered *offered, Origin origin, Shown value) {
  value.is_condition = false;
  if (offered->count < VALUES_LISTED) {
    offered->values[offered->count] = value;
    offered->origins[offered->count] = origin;
  }
  offered->count++;
}

static void offer_feed(const Replay *replay, const Node *feed, Offered *offered) {
  const Node *const *inputs = feed->inputs.items;
  const Units *units = &replay->frame.units[feed->scope->id];
  for (uint32_t unit = 0; unit < units->count; unit++) {
    Shown value = replay_value(replay, inputs[0], unit);
    if (inputs[1] && !numbers_true_at(frame_numbers(&replay->frame, inputs[1]), unit))
      offered->filtered++;
    else if (shown_is_blank(value) || (inputs[2] && shown_is_blank(replay_value(replay, inputs[2], unit))))
      offered->blanks++;
    else
      offered_add(offered, (Origin){(uint32_t)feed->id, unit, units->rows[unit], units->lines[unit]}, value);
  }
}

void offered_add_all(const Replay *replay, Nodes inputs, Offered *offered) {
  for (size_t k = 0; k < inputs.count; k++) {
    const Node *input = inputs.items[k];
    if (input->kind == NODE_FEED) offer_feed(replay, input, offered);
    if (input->kind == NODE_LIST) offered_add_all(replay, input->inputs, offered);
    if (!node_calls(input, FUNCTION_GIVES_LIST)) continue;
    const List *list = replay->frame.results[input->id].list;
    for (size_t i = 0; i < list->starts[replay->frame.units[input->scope->id].count]; i++)
      offered_add(offered, list->origins[i],
                  (Shown){numbers_get(&list->values.numbers, i), cell_text(vector_cell(&list->values, i)),
                          replay->standings->formats[input->id], false});
  }
}

static int compare_values(const void *left, const void *right) {
  return shown_compare(*(const Shown *)left, *(const Shown *)right);
}

void offered_sort(Offered *offered) {
  qsort(offered->values, size_min(offered->count, VALUES_LISTED), sizeof(Shown), compare_values);
}

void offered_print(Buffer *out, const Offered *offered) {
  if (offered->count == 0) buffer_add_string(out, "no values");
  if (offered->count > VALUES_LISTED) say_count(out, offered->count, "value");
  for (size_t i = 0; offered->count <= VALUES_LISTED && i < offered->count; i++) {
    buffer_add_joiner(out, i, offered->count);
    formula_print_value(out, offered->values[i]);
  }
}

void offered_print_joined(Buffer *out, const Function *function, const Offered *offered) {
  if (offered->count == 0 || offered->count > VALUES_LISTED) {
    buffer_format(out, "%s of ", function->wording);
    offered_print(out, offered);
    return;
  }
  for (size_t i = 0; i < offered->count; i++) {
    bool is_negative = i > 0 && number_sign(offered->values[i].number) < 0;
    if (i > 0) buffer_format(out, " %s %s", function->joiner, is_negative ? "(" : "");
    formula_print_value(out, offered->values[i]);
    if (is_negative) buffer_add_byte(out, ')');
  }
}
