/* The standings as a workbook with one sheet, which has the columns and rows of the CSV. */
#include "base/text/display.h"
#include "write/writer.h"
#include "write/xlsx/xlsx_cell.h"
#include "write/xlsx/xlsx_package.h"

#include <locale.h>

enum {
  ROWS_LIMIT = 1048576,
  LONGEST_TEXT = 32767,
  SHEET_MEGABYTES_LIMIT = 4000, /* A part of a plain zip file must be under 4 GiB. */
  WIDEST_COLUMN = 60,
  WIDEST_HEADING = 24,
  MARGIN = 2,
  WORTH_PACKING = 1 << 16,
};

typedef struct {
  /* The most that any of its numbers has. `whole` counts the characters before the point. */
  size_t whole, decimals, colons;
  size_t width;
  size_t number_style;
} SheetColumn;

typedef struct {
  const Destination *destination;
  Arena arena;
  Grid grid;
  SheetColumn *columns;
  const char **format_codes; /* Each once. */
  size_t format_count;
  XlsxPackage package;
  Buffer printed, spelled, xml;
} Book;

static bool refuse_size(const Book *book, const char *what, size_t count, size_t limit, const char *code) {
  return diagnostics_fail_as(
      book->destination->diagnostics, code, PODIUM_BAD_DATA, (Location){0},
      "a spreadsheet holds at most %zu %s, and these standings need %zu; write CSV instead", limit, what,
      count);
}

static bool check_length(Book *book, Text text) {
  book->spelled.size = 0;
  size_t length = xlsx_text_add(&book->spelled, text);
  return length <= LONGEST_TEXT ||
         diagnostics_fail(
             book->destination->diagnostics, PODIUM_BAD_DATA, (Location){0},
             "a spreadsheet's cell holds at most %d characters, and %s needs %zu; write CSV instead",
             LONGEST_TEXT, quoted(text).text, length);
}

static size_t shown_width(Book *book, Text text) {
  book->spelled.size = 0;
  display_add(&book->spelled, text);
  return display_width(buffer_text(&book->spelled));
}

static bool measure_column(Book *book, size_t c) {
  const Standings *standings = book->grid.standings;
  const GridColumn *from = &book->grid.columns[c];
  SheetColumn *column = &book->columns[c];
  for (size_t row = 0; row < standings->row_count; row++) {
    XlsxCell cell = xlsx_cell(&book->grid, from, standings_position(standings, row), &book->printed);
    if (cell.stored == STORED_NUMBER) {
      column->whole = size_max(column->whole, cell.printed.size - cell.decimals - (cell.decimals > 0));
      column->decimals = size_max(column->decimals, cell.decimals);
      column->colons = size_max(column->colons, cell.colons);
      continue;
    }
    if (!check_length(book, cell.printed)) return false;
    column->width = size_max(column->width, size_min(shown_width(book, cell.printed), WIDEST_COLUMN));
  }
  /* A number that does not fit is shown as ###, so numbers get all that they need. */
  column->width = size_max(column->width, column->whole + column->decimals + (column->decimals > 0));
  column->width = size_max(column->width, size_min(shown_width(book, from->label), WIDEST_HEADING));
  return check_length(book, from->label) && !book->printed.failed && !book->spelled.failed;
}

static bool choose_style(Book *book, size_t c) {
  SheetColumn *column = &book->columns[c];
  /* Places keep the general format, so that one 2.5 does not make the winner 1.0. */
  if (column->whole == 0 || role_counts_places(book->grid.columns[c].role)) return true;
  book->spelled.size = 0;
  xlsx_format_print(&book->spelled, book->grid.columns[c].format, column->decimals, column->colons);
  const char *code = buffer_string(&book->spelled);
  size_t index = 0;
  while (index < book->format_count && strcmp(book->format_codes[index], code) != 0) index++;
  column->number_style = FIRST_NUMBER_STYLE + index;
  if (index == book->format_count)
    book->format_codes[book->format_count++] = arena_string(&book->arena, code, strlen(code));
  return !book->spelled.failed && !book->arena.failed;
}

static bool measure(Book *book) {
  size_t rows = book->grid.standings->row_count + 1;
  if (rows > ROWS_LIMIT) return refuse_size(book, "rows", rows, ROWS_LIMIT, "too-many-rows");
  if (book->grid.column_count > COLUMNS_LIMIT)
    return refuse_size(book, "columns", book->grid.column_count, COLUMNS_LIMIT, "too-many-columns");
  for (size_t c = 0; c < book->grid.column_count; c++)
    if (!measure_column(book, c) || !choose_style(book, c)) return false;
  return true;
}

/* Leaves the tag open for more attributes. Rows and columns are counted from 0. */
static void start_cell(Book *book, size_t row, size_t c, size_t style) {
  buffer_add_string(&book->xml, "<c r=\"");
  column_letters_print(c + 1, &book->xml);
  buffer_format(&book->xml, "%zu\"", row + 1);
  if (style != STYLE_GENERAL) buffer_format(&book->xml, " s=\"%zu\"", style);
}

static void add_text(Book *book, size_t row, size_t c, Text text, size_t style) {
  bool has_outer_space =
      text.size > 0 && (ascii_is_space(text.bytes[0]) || ascii_is_space(text.bytes[text.size - 1]));
  start_cell(book, row, c, style);
  buffer_format(&book->xml, " t=\"inlineStr\"><is><t%s>", has_outer_space ? " xml:space=\"preserve\"" : "");
  (void)xlsx_text_add(&book->xml, text);
  buffer_add_string(&book->xml, "</t></is></c>");
}

static void add_headings(Book *book) {
  Buffer *xml = &book->xml;
  buffer_add_string(xml, "<dimension ref=\"A1:");
  column_letters_print(book->grid.column_count, xml);
  buffer_format(
      xml,
      "%zu\"/><sheetViews><sheetView tabSelected=\"1\" workbookViewId=\"0\"><pane ySplit=\"1\" "
      "topLeftCell=\"A2\" activePane=\"bottomLeft\" state=\"frozen\"/><selection pane=\"bottomLeft\"/>"
      "</sheetView></sheetViews><sheetFormatPr defaultRowHeight=\"15\"/><cols>",
      book->grid.standings->row_count + 1);
  /* A width counts digits of 7 pixels, and takes in 5 pixels of padding. */
  for (size_t c = 0; c < book->grid.column_count; c++)
    buffer_format(xml, "<col min=\"%zu\" max=\"%zu\" width=\"%zu.7109375\" customWidth=\"1\"/>", c + 1, c + 1,
                  book->columns[c].width + MARGIN);
  buffer_add_string(xml, "</cols><sheetData><row r=\"1\">");
  for (size_t c = 0; c < book->grid.column_count; c++)
    add_text(book, 0, c, book->grid.columns[c].label,
             book->columns[c].whole > 0 ? STYLE_HEADING_RIGHT : STYLE_HEADING_LEFT);
  buffer_add_string(xml, "</row>");
}

static void add_row(Book *book, size_t row) {
  size_t position = standings_position(book->grid.standings, row - 1);
  buffer_format(&book->xml, "<row r=\"%zu\">", row + 1);
  for (size_t c = 0; c < book->grid.column_count; c++) {
    XlsxCell cell = xlsx_cell(&book->grid, &book->grid.columns[c], position, &book->printed);
    if (cell.stored == STORED_NUMBER) {
      start_cell(book, row, c, book->columns[c].number_style);
      buffer_format(&book->xml, "><v>%.16G</v></c>", cell.value);
    } else if (cell.stored != STORED_NOTHING) {
      add_text(book, row, c, cell.printed, cell.stored == STORED_TEXT ? STYLE_GENERAL : STYLE_RIGHT);
    }
  }
  buffer_add_string(&book->xml, "</row>");
}

static bool build(Book *book) {
  XlsxPackage *package = &book->package;
  xlsx_package_open(package, book->format_codes, book->format_count);
  add_headings(book);
  for (size_t row = 1; row <= book->grid.standings->row_count && !package->zip.failed; row++) {
    add_row(book, row);
    if (book->xml.size >= WORTH_PACKING) xlsx_package_add(package, &book->xml);
  }
  buffer_add_string(&book->xml,
                    "</sheetData><pageMargins left=\"0.7\" right=\"0.7\" top=\"0.75\" bottom=\"0.75\" "
                    "header=\"0.3\" footer=\"0.3\"/>");
  xlsx_package_add(package, &book->xml);
  size_t megabytes = (size_t)(package->sheet_size >> 20);
  bool ok = xlsx_package_close(package) && !book->printed.failed;
  if (megabytes <= SHEET_MEGABYTES_LIMIT) return ok;
  return refuse_size(book, "MiB", megabytes, SHEET_MEGABYTES_LIMIT, "write CSV instead");
}

bool write_xlsx(const Standings *standings, const Destination *destination) {
  /* The C library reads and prints doubles by the locale, which the calling program may have set. */
  locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  if (!plain) return false;
  locale_t before = uselocale(plain);
  Book book = {.destination = destination};
  bool ok = grid_make(&book.grid, &book.arena, standings, destination->why, PLACES_IN_FILES) &&
            (book.columns = arena_zeroed(&book.arena, book.grid.column_count, sizeof(SheetColumn))) &&
            (book.format_codes = arena_array(&book.arena, book.grid.column_count, sizeof(char *))) &&
            measure(&book) && build(&book) && destination_send(destination, &book.package.zip.packed);
  buffer_free(&book.package.zip.packed);
  buffer_free(&book.printed);
  buffer_free(&book.spelled);
  buffer_free(&book.xml);
  arena_free(&book.arena);
  (void)uselocale(before);
  freelocale(plain);
  return ok;
}
