#include "write/text/columns.h"

#include "base/text/display.h"

enum {
  GAP = 2,
  WIDEST_TEXT = 80, /* One long name must not push every row wide. */
  WIDEST_HEADING = 28,
  WIDEST_SERIES = 32,
  NARROWEST_TEXT = 12,
  EASY_TEXT = 24, /* Below this, a heading's words are broken first. */
  DEEPEST_INDENT = 10,
  NARROWEST_NOTE = 30,
  WIDEST_NOTE = 200,
};

static Text show(TextColumn *column, Text text) {
  column->shown.size = 0;
  display_add(&column->shown, text);
  return column->rest = buffer_text(&column->shown);
}

bool columns_init(Columns *columns, const Destination *destination, const DocumentCell *headings,
                  size_t count) {
  TextColumn *all = memory_zeroed(count, sizeof *all);
  *columns = (Columns){destination, headings, all, all ? count : 0, 0, {0}};
  for (size_t c = 0; all && c < count; c++) {
    Text heading = show(&all[c], headings[c].text);
    for (int broken = 0; broken < 2; broken++)
      all[c].heading_least[broken] = size_min(wrap_least_width(heading, broken), WIDEST_HEADING);
    all[c].heading = display_width(heading);
  }
  return all;
}

void columns_free(Columns *columns) {
  for (size_t c = 0; c < columns->count; c++) buffer_free(&columns->columns[c].shown);
  memory_free(columns->columns);
  buffer_free(&columns->beneath);
}

/* ---- Measuring and fitting ---- */

static size_t width_before(Text text, char mark) {
  const char *found = text.size > 0 ? memchr(text.bytes, mark, text.size) : NULL;
  return display_width(found ? text_slice(text, 0, (size_t)(found - text.bytes)) : text);
}

void columns_measure(Columns *columns, const DocumentCell *row) {
  for (size_t c = 0; c < columns->count; c++) {
    TextColumn *column = &columns->columns[c];
    Text text = show(column, row[c].text);
    if (text.size == 0) continue;
    size_t width = display_width(text);
    column->has_more_than_notes |= row[c].style != STYLE_NOTE;
    if (row[c].style == STYLE_FIGURE) {
      size_t whole = width_before(text, '.');
      column->whole = size_max(column->whole, whole);
      column->decimals = size_max(column->decimals, width - whole);
      continue;
    }
    size_t least = NARROWEST_TEXT;
    size_t most = row[c].style == STYLE_NOTE ? WIDEST_NOTE : WIDEST_TEXT;
    if (row[c].style == STYLE_SERIES) {
      least = size_max(NARROWEST_TEXT, width_before(text, ' ') + 2);
      most = size_max(WIDEST_SERIES, least);
    }
    column->text = size_max(column->text, size_min(width, most));
    column->text_least = size_max(column->text_least, size_min(width, least));
  }
}

/* How much room headings and text are allowed. */
typedef struct {
  size_t heading, text;
  bool breaks_words;
} Allowance;

/* The next step down, the least painful first. False where there is none. */
static bool allow_less(Allowance *allowance) {
  if (allowance->heading > 0)
    allowance->heading--;
  else if (allowance->text <= EASY_TEXT && !allowance->breaks_words)
    *allowance = (Allowance){WIDEST_HEADING, EASY_TEXT, true};
  else if (allowance->text > 0)
    allowance->text--;
  else
    return false;
  return true;
}

static size_t width_within(const TextColumn *column, Allowance allowance) {
  size_t heading = column->heading <= allowance.heading ? column->heading : column->heading_least[0];
  if (allowance.breaks_words)
    heading = column->heading_least[column->heading_least[0] > allowance.heading ? 1 : 0];
  size_t text = size_max(size_min(column->text, allowance.text), column->text_least);
  return size_max(size_max(heading, text), column->whole + column->decimals);
}

/* Sets the widths of the columns that stand side by side, and returns what they fill. */
static size_t narrow_to(Columns *columns, Allowance allowance) {
  size_t total = 0;
  for (size_t c = 0; c < columns->beside; c++) {
    columns->columns[c].width = width_within(&columns->columns[c], allowance);
    total += columns->columns[c].width + (c > 0 ? GAP : 0);
  }
  return total;
}

/* The first two stay side by side whatever the width, since they name the row. */
static size_t count_that_fit(const Columns *columns, size_t most, size_t room) {
  size_t count = 0;
  for (size_t total = 0; count < most; count++) {
    total += width_within(&columns->columns[count], (Allowance){0, 0, true}) + (count > 0 ? GAP : 0);
    if (total > room && count >= 2) break;
  }
  return count;
}

/* Notes stand beside their rows where wrapping the headings is enough to make room for them. */
static bool fit_with_notes(Columns *columns, TextColumn *notes, size_t room) {
  size_t wanted = size_max(notes->text, notes->heading);
  for (Allowance allowance = {WIDEST_HEADING, WIDEST_NOTE, false}; allowance.text == WIDEST_NOTE;
       (void)allow_less(&allowance)) {
    size_t total = narrow_to(columns, allowance) + GAP;
    if (total + size_min(wanted, NARROWEST_NOTE) > room) continue;
    notes->width = size_min(wanted, room - total);
    columns->beside++;
    return true;
  }
  return false;
}

void columns_fit(Columns *columns) {
  size_t room = columns->destination->width > 0 ? columns->destination->width : SIZE_MAX;
  TextColumn *notes = &columns->columns[columns->count - 1];
  if (columns->count == 1 || notes->has_more_than_notes ||
      (notes->text == 0 && notes->heading > 0 && columns->headings[columns->count - 1].style != STYLE_NOTE))
    notes = NULL;
  size_t others = columns->count - (notes ? 1 : 0);
  columns->beside = count_that_fit(columns, others, room);
  if (notes && notes->text + notes->heading > 0 && columns->beside == others &&
      fit_with_notes(columns, notes, room))
    return;
  Allowance allowance = {WIDEST_HEADING, WIDEST_NOTE, false};
  while (narrow_to(columns, allowance) > room && allow_less(&allowance)) continue;
}

/* ---- Printing ---- */

/* Spaces are owed until something follows them, so that no line ends in any. */
typedef struct {
  Buffer *out;
  const Destination *destination;
  size_t owed;
} Pen;

static void put(Pen *pen, const TextColumn *column, Ink ink, Text text, size_t after_figure) {
  size_t spare = column->width - size_min(column->width, display_width(text));
  size_t before = column->whole + column->decimals > 0 ? spare - size_min(spare, after_figure) : 0;
  pen->owed += before;
  if (text.size > 0) {
    buffer_repeat(pen->out, ' ', pen->owed);
    ink_add(pen->out, pen->destination, ink, text);
    pen->owed = 0;
  }
  pen->owed += spare - before + GAP;
}

static void end_line(Pen *pen) {
  buffer_add_byte(pen->out, '\n');
  pen->owed = 0;
}

static size_t count_lines(Text text, size_t width) {
  size_t lines = 0;
  for (; text.size > 0; lines++) (void)wrap_next(&text, width);
  return lines;
}

static void print_rule(Pen *pen, Columns *columns) {
  Buffer *rule = &columns->beneath;
  rule->size = 0;
  for (size_t c = 0; c < columns->beside; c++) {
    if (!columns->columns[c].has_more_than_notes && columns->columns[c].heading == 0) continue;
    buffer_repeat(rule, ' ', pen->owed);
    for (size_t i = 0; i < columns->columns[c].width; i++) buffer_add_string(rule, "─");
    pen->owed = GAP;
  }
  ink_add(pen->out, pen->destination, INK_FAINT, buffer_text(rule));
  end_line(pen);
}

static void pass_on_failure(Buffer *out, const Columns *columns) {
  bool failed = columns->beneath.failed;
  for (size_t c = 0; c < columns->count; c++) failed |= columns->columns[c].shown.failed;
  if (failed) buffer_fail(out);
}

void columns_print_headings(Buffer *out, Columns *columns) {
  Pen pen = {out, columns->destination, 0};
  size_t lines = 0;
  for (size_t c = 0; c < columns->beside; c++) {
    TextColumn *column = &columns->columns[c];
    lines = size_max(lines, count_lines(show(column, columns->headings[c].text), column->width));
  }
  for (size_t left = lines; left > 0; left--) {
    for (TextColumn *column = columns->columns; column < columns->columns + columns->beside; column++) {
      bool has_begun =
          column->rest.size < column->shown.size || count_lines(column->rest, column->width) == left;
      put(&pen, column, NULL, has_begun ? wrap_next(&column->rest, column->width) : (Text){0}, 0);
    }
    end_line(&pen);
  }
  if (lines > 0) print_rule(&pen, columns);
  pass_on_failure(out, columns);
}

static void shorten_series(TextColumn *column) {
  if (display_width(column->rest) <= column->width) return;
  size_t end = display_prefix(column->rest, column->width - 2).size;
  while (end > 0 && column->rest.bytes[end] != ' ') end--;
  column->shown.size = end;
  buffer_add_string(&column->shown, " …");
  column->rest = buffer_text(&column->shown);
}

static void put_cell(Pen *pen, TextColumn *column, CellStyle style, Ink ink) {
  Text text = column->rest;
  if (style != STYLE_FIGURE) {
    put(pen, column, style == STYLE_NOTE ? INK_FAINT : ink, wrap_next(&column->rest, column->width), 0);
    return;
  }
  column->rest.size = 0;
  put(pen, column, ink, text, column->decimals - (display_width(text) - width_before(text, '.')));
}

static void send_beneath(Buffer *out, Columns *columns, Ink ink, size_t indent) {
  if (columns->beneath.size == 0) return;
  buffer_repeat(out, ' ', indent);
  wrap_print(out, columns->destination, ink, buffer_text(&columns->beneath), indent);
  columns->beneath.size = 0;
}

/* Values go beneath as "label: value", as many to a line as fit; a note has a line of its own. */
static void print_beneath(Buffer *out, Columns *columns, const DocumentCell *row) {
  size_t indent = size_min(columns->columns[0].width + 2 * GAP, DEEPEST_INDENT);
  Buffer *line = &columns->beneath;
  line->size = 0;
  for (size_t c = columns->beside; c < columns->count; c++) {
    TextColumn *column = &columns->columns[c];
    Text text = show(column, row[c].text);
    if (text.size == 0) continue;
    size_t needed = display_width(buffer_text(line)) + column->heading + display_width(text) + 2 * GAP;
    if (row[c].style == STYLE_NOTE || indent + needed > columns->destination->width)
      send_beneath(out, columns, NULL, indent);
    if (line->size > 0) buffer_repeat(line, ' ', GAP);
    if (row[c].style != STYLE_NOTE && column->heading > 0) {
      display_add(line, columns->headings[c].text);
      buffer_add_string(line, ": ");
    }
    buffer_add(line, text);
    if (row[c].style == STYLE_NOTE) send_beneath(out, columns, INK_FAINT, indent);
  }
  send_beneath(out, columns, NULL, indent);
}

void columns_print_row(Buffer *out, Columns *columns, const DocumentCell *row, Ink ink, size_t inked) {
  Pen pen = {out, columns->destination, 0};
  for (size_t c = 0; c < columns->beside; c++) {
    (void)show(&columns->columns[c], row[c].text);
    if (row[c].style == STYLE_SERIES) shorten_series(&columns->columns[c]);
  }
  for (bool more = true; more; end_line(&pen)) {
    more = false;
    for (size_t c = 0; c < columns->beside; c++) {
      put_cell(&pen, &columns->columns[c], row[c].style, c < inked ? ink : NULL);
      more |= columns->columns[c].rest.size > 0;
    }
  }
  print_beneath(out, columns, row);
  pass_on_failure(out, columns);
}
