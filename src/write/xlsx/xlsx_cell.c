#include "write/xlsx/xlsx_cell.h"

#include "number/print.h"

#include <ctype.h>
#include <stdlib.h>

enum {
  DIGITS_KEPT = 15,
  DECIMALS_SHOWN = 30,       /* The most that a format code may have. */
  SECOND_DECIMALS_SHOWN = 3, /* The same, for seconds. */
  LONGEST_NUMBER = 250,      /* Well within a double's range. */
  DAY_SECONDS = 86400,
};

/* Where a count of days still tells each microsecond of a time, or each millisecond of a date, from the next.
 */
static const struct {
  double origin, first, last;
  size_t decimals;
} DAYS[] = {
    [FORMAT_TIME] = {0, 0, 1000, 6},
    /* From 1 March 1900, before which spreadsheets disagree, to the end of 9999. */
    [FORMAT_DATE] = {25569, 61, 2958466, 3},
};

static size_t significant_digits(Text printed) {
  size_t seen = 0;
  size_t significant = 0;
  for (size_t i = 0; i < printed.size; i++) {
    if (!ascii_is_digit(printed.bytes[i]) || (seen == 0 && printed.bytes[i] == '0')) continue;
    seen++;
    if (printed.bytes[i] != '0') significant = seen;
  }
  return significant;
}

XlsxCell xlsx_cell(const Grid *grid, const GridColumn *column, size_t position, Buffer *scratch) {
  Number number = column->format == FORMAT_HEX ? number_blank() : grid_number(grid, column, position);
  scratch->size = 0;
  /* A number that `show` prints as it was typed may be spelled in any way. */
  if (number_is_blank(number))
    grid_print(scratch, grid, column, position);
  else
    value_print(scratch, number, column->format, column->places);
  const char *string = buffer_string(scratch);
  XlsxCell cell = {STORED_TEXT, buffer_text(scratch), 0, 0, 0};
  if (scratch->failed || cell.printed.size == 0) return (XlsxCell){0};
  if (number_is_blank(number)) return cell;
  const char *point = strchr(string, '.');
  cell.decimals = point ? strlen(point + 1) : 0;
  for (const char *at = string; *at; at++) cell.colons += *at == ':';
  bool fits = false;
  if (column->format == FORMAT_PLAIN) {
    cell.value = strtod(string, NULL);
    fits = cell.printed.size <= LONGEST_NUMBER && significant_digits(cell.printed) <= DIGITS_KEPT &&
           cell.decimals <= DECIMALS_SHOWN;
  } else {
    cell.value = DAYS[column->format].origin + number_approximate(number) / DAY_SECONDS;
    fits = cell.value >= DAYS[column->format].first && cell.value < DAYS[column->format].last &&
           cell.decimals <= DAYS[column->format].decimals;
    /* A spreadsheet would show a time of less than a millisecond as 0. */
    fits &= column->format != FORMAT_TIME ||
            print_places(number, SECOND_DECIMALS_SHOWN, 1) == SECOND_DECIMALS_SHOWN;
  }
  cell.stored = fits ? STORED_NUMBER : STORED_FIGURE_AS_TEXT;
  return cell;
}

void xlsx_format_print(Buffer *out, PrintFormat format, size_t decimals, size_t colons) {
  if (format == FORMAT_TIME)
    buffer_add_string(out, colons > 1 ? "[h]:mm:ss" : "[m]:ss");
  else if (format == FORMAT_DATE)
    buffer_add_string(out, colons > 0 ? "yyyy\\-mm\\-dd\\ hh:mm:ss" : "yyyy\\-mm\\-dd");
  else
    buffer_add_byte(out, '0');
  if (decimals > 0) buffer_add_byte(out, '.');
  buffer_repeat(out, '0', format == FORMAT_PLAIN ? decimals : size_min(decimals, SECOND_DECIMALS_SHOWN));
}

/* Whether a reader could take what follows this "_" for an escape. */
static bool looks_escaped(Text rest) {
  bool looks = rest.size >= 6 && rest.bytes[0] == 'x';
  for (size_t i = 1; looks && i <= 4; i++) looks = isxdigit((unsigned char)rest.bytes[i]);
  return looks;
}

size_t xlsx_text_add(Buffer *out, Text text) {
  size_t length = 0;
  for (size_t at = 0; at < text.size;) {
    uint32_t c = text_next(text, &at);
    bool escaped = (c < ' ' && c != '\n' && c != '\t') || c == 0xFFFE || c == 0xFFFF ||
                   (c == '_' && looks_escaped(text_slice(text, at, text.size)));
    if (escaped)
      buffer_format(out, "_x%04X_", c);
    else if (c == '&' || c == '<' || c == '>')
      buffer_add_string(out, c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&gt;");
    else
      buffer_add_character(out, c);
    length += escaped ? strlen("_x0000_") : c > 0xFFFF ? 2 : 1;
  }
  return length;
}
