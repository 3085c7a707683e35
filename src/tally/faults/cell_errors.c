/* The wording and the cures of errors about one cell. */
#include "base/text/display.h"
#include "number/read/figures.h"
#include "tally/evaluate/evaluate.h"
#include "tally/faults/problems.h"

typedef struct {
  Frame *frame;
  const Node *read;
  Cell cell;
  const InputColumn *spelling; /* NULL where the cell is from no column. */
  DecimalMark mark;
  const char *column; /* As rules write it. */
  Facts facts;
  Buffer message;
  const char *option; /* The tally's option that would settle it too, if any. */
} BadCell;

/* The first run of digits in the text, with the marks between them. `*rest` gets what follows it. */
static Text first_figures(Text text, Text *rest) {
  size_t from = 0;
  while (from < text.size && !ascii_is_digit(text.bytes[from])) from++;
  size_t to = from;
  while (to < text.size && (ascii_is_digit(text.bytes[to]) ||
                            (to + 1 < text.size && text.bytes[to] && strchr(".,:", text.bytes[to]) &&
                             ascii_is_digit(text.bytes[to + 1]))))
    to++;
  *rest = text_slice(text, to, text.size);
  return text_slice(text, from, to);
}

/* As a statement must write it; empty for a blank, and for one whose decimals never end. */
static Text as_literal(Arena *arena, Number number, bool is_time) {
  if (number_is_blank(number) || !number_decimals_end(number)) return (Text){0};
  Buffer literal = {0};
  buffer_repeat(&literal, '"', is_time);
  (is_time ? number_print_time : number_print)(&literal, number, 0);
  buffer_repeat(&literal, '"', is_time);
  arena->failed |= literal.failed;
  Text kept = cell_text(cell_new(arena, buffer_text(&literal), CELL_PLAIN));
  buffer_free(&literal);
  return kept;
}

static bool has_digit(Text text) { return first_figures(text, &(Text){0}).size > 0; }

/* After these, a number is not what it seems: $1.2k, +1 lap, 1:05 PM, 9 (DQ). */
static bool changes_number(Text tail) {
  static const char *const WORDS[] = {"k",   "mn",   "bn", "million", "h",   "am", "pm",
                                      "lap", "laps", "dq", "dsq",     "dnf", "wd"};
  for (size_t from = 0, at = 0; at <= tail.size; at++) {
    if (at < tail.size && ascii_lower(tail.bytes[at]) >= 'a' && ascii_lower(tail.bytes[at]) <= 'z') continue;
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
      if (text_is_word(text_slice(tail, from, at), WORDS[i])) return true;
    from = at + 1;
  }
  return false;
}

/* The number that stands before the last words, or else the only one. Of a mark like 7/10, it is the first.
 */
Text first_number_in(Arena *arena, Text text, DecimalMark mark) {
  size_t end = text.size;
  while (end > 0 && !ascii_is_digit(text.bytes[end - 1])) end--;
  if (changes_number(text_slice(text, end, text.size))) return (Text){0};
  Typed typed = typed_number(arena, text_slice(text, 0, end), mark);
  if (typed.verdict != TYPED_NUMBER) {
    Text rest;
    Text figures = first_figures(text, &rest);
    bool is_mark = text_starts_with(text_trim(rest), "/");
    if (is_mark) first_figures(rest, &rest);
    if (has_digit(rest)) return (Text){0};
    typed = typed_number(arena, figures, mark);
    if (typed.verdict == TYPED_OTHER_MARK) typed = typed_number(arena, figures, MARK_OPEN);
  }
  return as_literal(arena, typed.value, typed.is_time);
}

/* What else the cell may stand for: 1/2 for a half, (4) for minus four, and a golfer's E for level par. */
static Text other_number_in(Arena *arena, Text text, DecimalMark mark) {
  Text rest;
  Number first = typed_number(arena, first_figures(text, &rest), mark).value;
  if (text_is_word(text, "e") || text_is_word(text, "even")) return text_of("0");
  if (text_starts_with(text, "("))
    return as_literal(arena, number_work(arena, number_whole(0), '-', first), false);
  rest = text_trim(rest);
  if (!text_starts_with(rest, "/")) return (Text){0};
  Number divisor = typed_number(arena, text_slice(rest, 1, rest.size), mark).value;
  return as_literal(arena, number_work(arena, first, '/', divisor), false);
}

/* Whether `let x = part(x, 1)` would reach every use of the column, and leave its other numbers as they are.
 */
static bool may_take_part(const BadCell *bad) {
  const Plan *plan = bad->frame->plan;
  const Node *read = bad->read;
  const PlanColumn *column = node_column(plan, read);
  if (!column || read->sheet > 0 || !bad->spelling || bad->spelling->has_long_forms ||
      !figures_lead(cell_text(bad->cell)) || plan_hides_a_column(plan, read))
    return false;
  for (size_t i = 0; column->kind == COLUMN_OF_SHEET && i < plan->range_count; i++)
    if (plan->ranges[i].first <= column->position && column->position <= plan->ranges[i].last) return false;
  for (size_t id = 0; id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    if (node->is_used && node->kind == NODE_READ && node->variant == READ_TEXT &&
        node_column(plan, node) == column)
      return false;
  }
  return true;
}

/* A cell with a digit in it has data, so taking it for blank is never the first cure. */
static Doubt offer_treat(BadCell *bad) {
  Text cell = cell_text(bad->cell);
  bad->facts.cell = cell;
  if (bad->read->variant < READ_DATE) {
    bad->facts.value = other_number_in(bad->frame->arena, cell, bad->mark);
    bad->facts.rule = first_number_in(bad->frame->arena, cell, bad->mark);
  }
  if (bad->read->variant < READ_DATE && may_take_part(bad)) bad->facts.name = bad->facts.column;
  if (bad->facts.rule.size > 0 || !has_digit(cell)) bad->facts.other = cell;
  buffer_add_string(&bad->message,
                    bad->facts.in_lookup && bad->read->variant < READ_DATE
                        ? "correct it, or use number() to take such cells as blank"
                    : bad->facts.name.size > 0
                        ? "correct it, take one of its numbers with `part`, or say with `treat` what it means"
                        : "correct it, or say with `treat` what it means");
  return DOUBT_NOT_A_NUMBER;
}

static Doubt describe_date(BadCell *bad) {
  Number ignored;
  DateVerdict verdict = date_read(bad->frame->arena, cell_text(bad->cell),
                                  reading_date_style((Reading)bad->read->variant), &ignored);
  if (verdict == DATE_NEEDS_ORDER) {
    message_format(&bad->message,
                   "could have the day or the month first; write date(%s, \"dmy\") or date(%s, \"mdy\")",
                   bad->column, bad->column);
  } else if (verdict == DATE_IMPOSSIBLE) {
    message_format(&bad->message, "is no real day or time%s; correct it",
                   reading_date_style((Reading)bad->read->variant) > DATE_ANY_CLEAR
                       ? " with day and month in the order that the rules give"
                       : "");
  } else {
    message_add(&bad->message, "is not a date such as 2026-03-01; ");
    return offer_treat(bad);
  }
  return DOUBT_NOT_A_NUMBER;
}

static Doubt describe_text(BadCell *bad) {
  Number ignored;
  Buffer *out = &bad->message;
  DateVerdict as_date = date_read(bad->frame->arena, cell_text(bad->cell), DATE_ANY_CLEAR, &ignored);
  message_add(out, bad->read->variant == READ_ORDERED ? "is neither a number nor an ISO date; "
                                                      : "is not a number; ");
  if (as_date == DATE_OK)
    buffer_format(out, "if it is meant as a date, write date(%s)", bad->column);
  else if (as_date == DATE_NEEDS_ORDER)
    buffer_format(out, "if it is meant as a date, write date(%s, \"dmy\") or date(%s, \"mdy\")", bad->column,
                  bad->column);
  else if (bad->read->inputs.items[0]->kind == NODE_KEY && !ascii_is_digit(bad->cell.bytes[0]))
    buffer_format(out, "to rank by names, write `alphabetical` before %s", bad->column);
  else
    return offer_treat(bad);
  return DOUBT_NOT_A_NUMBER;
}

static Doubt describe_ambiguous(BadCell *bad) {
  Arena *arena = bad->frame->arena;
  buffer_add_string(&bad->message, "could be ");
  number_print(&bad->message, typed_number(arena, cell_text(bad->cell), MARK_POINT).value, 0);
  buffer_add_string(&bad->message, " with a decimal point, or ");
  number_print(&bad->message, typed_number(arena, cell_text(bad->cell), MARK_COMMA).value, 0);
  message_add(&bad->message, " with a decimal comma; say which");
  bad->option = bad->facts.in_lookup ? NULL : "decimal";
  bad->facts.cell = text_of(".");
  bad->facts.other = text_of(",");
  return DOUBT_DECIMAL_MARK;
}

static Doubt describe_bracketed(BadCell *bad) {
  message_add(&bad->message, "could be a negative number or a discarded result; ");
  return offer_treat(bad);
}

static Doubt describe_number(BadCell *bad, Typed typed) {
  bool uses_comma = bad->mark == MARK_COMMA && bad->cell.kind == CELL_TYPED;
  switch (typed.verdict) {
  case TYPED_AMBIGUOUS: return describe_ambiguous(bad);
  case TYPED_BRACKETED: return describe_bracketed(bad);
  case TYPED_OTHER_MARK:
    message_format(
        &bad->message,
        "has a decimal %s, but the column is read with a decimal %s; correct it, unless all are so",
        uses_comma ? "point" : "comma", uses_comma ? "comma" : "point");
    bad->facts.cell = text_of(uses_comma ? "." : ",");
    return DOUBT_DECIMAL_MARK;
  case TYPED_TOO_LONG:
    buffer_format(&bad->message,
                  "is past the limit for a number in a cell: %d digits, and an exponent of ±%d",
                  CELL_DIGITS_LIMIT, CELL_EXPONENT_LIMIT);
    return DOUBT_NOT_A_NUMBER;
  default: return describe_text(bad);
  }
}

Diagnostic cell_describe_problem(Frame *frame, const Node *read, size_t unit, Location at) {
  const PlanColumn *column = node_column(frame->plan, read);
  const InputColumn *spelling =
      context_column(frame->context, read->sheet, read->column, cell_line(frame, read, unit));
  Buffer name = {0};
  plan_print_name(&name, column ? column->name : span_text(read->span));
  BadCell bad = {frame,
                 read,
                 input_vector(frame, read, 0)->cells[unit],
                 spelling,
                 spelling ? spelling->mark : MARK_OPEN,
                 buffer_string(&name),
                 .facts = plan_column_facts(frame->plan, read->sheet, read->column)};
  buffer_format(&bad.message, "%s in %s ", quoted(cell_text(bad.cell)).text, bad.column);
  Doubt doubt = DOUBT_NOT_A_NUMBER;
  if (bad.cell.kind == CELL_ERROR && at.is_row)
    message_add(&bad.message, "is not a value that can be used; correct it, or leave its row out");
  else if (bad.cell.kind == CELL_ERROR)
    message_add(&bad.message, "is not a value that can be used; correct the cell, and save the file again");
  else if (read->variant >= READ_DATE)
    doubt = describe_date(&bad);
  else
    doubt = describe_number(&bad, cell_typed(frame, read, unit));
  if (name.failed) buffer_fail(&bad.message);
  buffer_free(&name);
  Diagnostic diagnostic = problem_with_cures(doubt, at, bad.facts, &bad.message);
  if (bad.option) diagnostic_add_fact(&diagnostic, "option", text_of(bad.option));
  return diagnostic;
}
