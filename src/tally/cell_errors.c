/* The wording of errors about one cell. */
#include "base/display.h"
#include "tally/evaluate.h"

typedef struct {
  const char *cell;   /* In quotes. */
  const char *column; /* As rules write it. */
  bool can_treat;
} Wording;

static void print_date_problem(Frame *frame, const Node *read, Cell cell, Wording words, Buffer *out) {
  Number ignored;
  DateVerdict verdict =
      date_read(frame->arena, cell_text(cell), reading_date_style((Reading)read->variant), &ignored);
  if (verdict == DATE_NEEDS_ORDER)
    buffer_format(out, "could have the day or the month first; write date(%s, \"dmy\") or date(%s, \"mdy\")",
                  words.column, words.column);
  else if (verdict == DATE_IMPOSSIBLE)
    buffer_format(out, "is no real day or time%s; correct it",
                  read->variant > READ_DATE ? " with day and month in the order that the rules give" : "");
  else
    buffer_format(out, "is not a date; write it as 2026-03-01, or say what it means: treat %s as blank in %s",
                  words.cell, words.column);
}

static void print_readings(Frame *frame, Cell cell, const Input *input, Buffer *out) {
  buffer_add_string(out, "could be ");
  number_print(out, typed_number(frame->arena, cell_text(cell), MARK_POINT).value, 0);
  buffer_add_string(out, " or ");
  number_print(out, typed_number(frame->arena, cell_text(cell), MARK_COMMA).value, 0);
  buffer_add_string(out, input_cure(input, "; say which with --decimal '.' or --decimal ','",
                                    "; write it with no thousands mark, or with a fourth decimal"));
}

static void print_not_a_number(Frame *frame, const Node *read, Cell cell, Wording words, Buffer *out) {
  Number ignored;
  DateVerdict as_date = date_read(frame->arena, cell_text(cell), DATE_ANY_CLEAR, &ignored);
  buffer_add_string(out, read->variant == READ_ORDERED ? "is neither a number nor an ISO date; "
                                                       : "is not a number; ");
  if (as_date == DATE_OK)
    buffer_format(out, "if it is meant as a date, write date(%s)", words.column);
  else if (as_date == DATE_NEEDS_ORDER)
    buffer_format(out, "if it is meant as a date, write date(%s, \"dmy\") or date(%s, \"mdy\")", words.column,
                  words.column);
  else if (read->inputs.items[0]->kind == NODE_KEY && !ascii_is_digit(cell.bytes[0]))
    buffer_format(out, "to rank by names, write `alphabetical` before %s", words.column);
  else if (words.can_treat)
    buffer_format(out, "correct it, or say what it means: treat %s as blank in %s", words.cell, words.column);
  else
    buffer_add_string(out, "correct it, or use number() to take such cells as blank");
}

static void print_verdict(Frame *frame, const Node *read, Cell cell, Line line, Wording words, Buffer *out) {
  const InputColumn *column = ground_column(frame->ground, read->sheet, read->column, line);
  const Input *input = ground_input(frame->ground, line);
  bool uses_comma = column && column->mark == MARK_COMMA && cell.kind == CELL_TYPED;
  switch (ground_read_cell(frame->ground, frame->arena, column, line, cell).verdict) {
  case TYPED_AMBIGUOUS: print_readings(frame, cell, input, out); break;
  case TYPED_BRACKETED:
    buffer_format(out,
                  "could be a negative number or a discarded result; write it with a minus, or say what it "
                  "means: treat %s as blank in %s",
                  words.cell, words.column);
    break;
  case TYPED_OTHER_MARK:
    buffer_format(out, "has a decimal %s, but the column is read with a decimal %s; correct it",
                  uses_comma ? "point" : "comma", uses_comma ? "comma" : "point");
    if (input->lookup.size == 0) buffer_format(out, ", or give --decimal '%c'", uses_comma ? '.' : ',');
    break;
  case TYPED_TOO_LONG:
    buffer_format(out, "is past the limit for a number in a cell: %d digits, and an exponent of ±%d",
                  CELL_DIGITS_LIMIT, CELL_EXPONENT_LIMIT);
    break;
  default: print_not_a_number(frame, read, cell, words, out); break;
  }
}

void cell_print_problem(Frame *frame, const Node *read, Cell cell, Line line, Buffer *out) {
  const PlanColumn *column = node_column(frame->plan, read);
  Buffer name = {0};
  plan_print_name(&name, column ? column->name : span_text(read->span));
  Excerpt text = quoted(cell_text(cell));
  Wording words = {text.text, buffer_string(&name), read->sheet == 0};
  buffer_format(out, "%s in ", words.cell);
  buffer_add_buffer(out, &name);
  buffer_add_byte(out, ' ');
  if (cell.kind == CELL_ERROR)
    buffer_add_string(out, "is not a value that can be used; correct the cell, and save the file again");
  else if (read->variant >= READ_DATE)
    print_date_problem(frame, read, cell, words, out);
  else
    print_verdict(frame, read, cell, line, words, out);
  buffer_free(&name);
}
