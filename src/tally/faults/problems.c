#include "tally/faults/problems.h"

#include "base/text/display.h"

#include <inttypes.h>

/* A message that has been put together, with no code or cure. It takes the buffer over. */
static Diagnostic problem_without_cure(Location at, Buffer *message) {
  (void)buffer_string(message);
  return (Diagnostic){.at = at, .message = message->bytes, .lines = {at.line}, .line_count = at.line > 0};
}

Diagnostic problem_with_cures(Doubt doubt, Location at, Facts facts, Buffer *message) {
  const char *words = buffer_string(message);
  Diagnostic diagnostic = message->failed ? (Diagnostic){0} : doubt_describe(doubt, at, facts, words);
  buffer_free(message);
  return diagnostic;
}

/* "count(J1..J5) < 3", where that says the same at the margin as the trim's arguments do where they stand. */
static void print_too_few(Frame *frame, const Node *trim, int64_t fewest, Buffer *out) {
  Text call = span_words(frame->arena, trim->span);
  const char *open = call.size > 0 ? memchr(call.bytes, '(', call.size) : NULL;
  while (call.size > 0 && call.bytes[call.size - 1] != ',') call.size--;
  if (!open || trim->scope->kind != SCOPE_ENTRY || trim->inputs.items[1]->kind != NODE_CONSTANT ||
      plan_hides_a_column(frame->plan, trim))
    return;
  buffer_add_string(out, "count");
  buffer_add(out, text_slice(call, (size_t)(open - call.bytes), call.size - 1));
  buffer_format(out, ") < %" PRId64, fewest);
}

static Diagnostic describe_short_trim(Frame *frame, const Node *trim, size_t unit, Location at,
                                      Buffer *message) {
  const List *list = frame->results[trim->inputs.items[0]->id].list;
  uint32_t size = list->starts[unit + 1] - list->starts[unit];
  int64_t dropped = 0;
  (void)number_to_whole(numbers_get(frame_numbers(frame, trim->inputs.items[1]), unit), &dropped);
  message_format(message,
                 "has only %" PRIu32
                 " %s, so it would leave none; either %s untrimmed, which may be an advantage, or "
                 "the entry has no result; for the first, choose with `if` and count()",
                 size, size == 1 ? "value" : "values", size == 1 ? "that counts" : "they count");
  Buffer few = {0};
  Buffer entry = {0};
  if (dropped < INT32_MAX) print_too_few(frame, trim, 2 * dropped + 1, &few);
  frame_print_entry_condition(frame, trim->scope, unit, &entry);
  if (few.failed || entry.failed) buffer_fail(message);
  Diagnostic diagnostic = problem_with_cures(
      DOUBT_TOO_FEW_TO_TRIM, at, (Facts){.value = buffer_text(&few), .rule = buffer_text(&entry)}, message);
  buffer_free(&few);
  buffer_free(&entry);
  return diagnostic;
}

static Diagnostic describe_other_contest(Frame *frame, const Node *overall, size_t unit, Location at,
                                         Buffer *message) {
  buffer_add_string(message, "finds nothing for ");
  for (size_t i = 1; i < overall->inputs.count; i++)
    buffer_format(message, "%s, ", quoted(cell_text(frame_cell(frame, overall->inputs.items[i], unit))).text);
  message_add(
      message,
      "who is in another contest and would count for nothing; to look there too, change the statement");
  Span end = {overall->span.part, overall->span.end - 1, overall->span.end - 1};
  Buffer rule = {0};
  rules_print_changed(frame->plan->rules, end, text_of(" in all contests"), frame->arena, &rule);
  if (rule.failed) buffer_fail(message);
  Diagnostic diagnostic =
      problem_with_cures(DOUBT_OTHER_CONTEST, at, (Facts){.rule = buffer_text(&rule)}, message);
  buffer_free(&rule);
  return diagnostic;
}

static const char *plain_words(const Node *node, Problem problem) {
  switch (problem) {
  case PROBLEM_DIVIDED_BY_ZERO:
    return "divides by zero; correct the cell, or say what counts then, as in if(b = 0, 0, a / b)";
  case PROBLEM_TOO_LONG: return "gives a number past the limit of 100,000 digits; round it on the way";
  case PROBLEM_AMBIGUOUS: return node->function->ambiguous;
  default:
    return node->function ? node->function->out_of_range
                          : "takes a root of a negative number; correct the cell, or say what counts then, "
                            "as in greatest(x, 0) ^ y";
  }
}

Diagnostic problem_describe(Frame *frame, const Node *node, size_t unit, Problem problem, Location at) {
  if (problem >= PROBLEM_BAD_CELL) return cell_describe_problem(frame, node, unit, at);
  Buffer message = {0};
  frame_print_entry(frame, node->scope, unit, &message);
  Excerpt entry = quoted(buffer_text(&message));
  bool is_named = message.size > 0;
  message.size = 0;
  if (is_named) buffer_format(&message, "for %s, ", entry.text);
  buffer_format(&message, "%s ", excerpt(span_words(frame->arena, node->span)).text);
  if (problem == PROBLEM_SHORT_TRIM) return describe_short_trim(frame, node, unit, at, &message);
  if (problem == PROBLEM_OTHER_CONTEST) return describe_other_contest(frame, node, unit, at, &message);
  message_add(&message, plain_words(node, problem));
  return problem_without_cure(at, &message);
}
