#include "tally/ground.h"

#include "base/display.h"

#include <inttypes.h>

Location ground_cell_location(const Ground *ground, size_t sheet, uint32_t column, Line line) {
  const InputColumn *found = ground_column(ground, sheet, column, line);
  return input_location(ground_input(ground, line), line_number(line), found ? found->position + 1 : 0);
}

Typed ground_read_cell(const Ground *ground, Arena *arena, const InputColumn *column, Line line, Cell cell) {
  Typed typed = typed_number(arena, cell_text(cell),
                             cell.kind == CELL_PLAIN ? MARK_POINT
                             : column                ? column->mark
                                                     : MARK_OPEN);
  /* A contest format has plain numbers alone: to it, N/A and 1,000 are mistakes. */
  bool is_plain = typed.verdict != TYPED_BLANK && !typed.is_percent && typed.currency.size == 0 &&
                  !typed.is_word_form && !memchr(cell.bytes, ',', cell.size);
  return is_plain || cell.size == 0 || !ground_input(ground, line)->is_layout
             ? typed
             : (Typed){.verdict = TYPED_TEXT};
}

void ground_print_line(const Ground *ground, Line line, Line beside, Buffer *out) {
  const Input *input = ground_input(ground, line);
  buffer_format(out, "%s %" PRIu64, input->sheet ? "row" : "line", line_number(line));
  if (line_input(line) != line_input(beside))
    buffer_format(out, " of %s", excerpt(text_of(input->name)).text);
}
