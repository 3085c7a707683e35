/* The standings as a workbook with one sheet, which has the columns and rows of the CSV. */
#include "base/text/display.h"
#include "write/writer.h"
#include "write/xlsx/xlsx_cell.h"
#include "write/xlsx/xlsx_library.h"

#include <errno.h>
#include <expat.h>
#include <locale.h>
#include <sys/mman.h>
#include <unistd.h>
#include <unzip.h>

enum {
  ROWS_LIMIT = 1048576,
  LONGEST_TEXT = 32767,
  WIDEST_COLUMN = 60,
  WIDEST_HEADING = 24,
  MARGIN = 2,
  CHUNK = 1 << 16,
  /* The zip format's first day stands for the time of writing, so that the bytes depend on the input alone.
   */
  CREATED = 315532800,
};

typedef struct {
  size_t whole, decimals,
      colons; /* The most that its numbers have; `whole` is what comes before the point. */
  size_t width;
  lxw_format *format;
} SheetColumn;

typedef struct {
  const Destination *destination;
  XlsxLibrary library;
  Grid grid;
  SheetColumn *columns;
  lxw_worksheet *sheet;
  Buffer printed, spelled;
} Book;

static bool refuse_size(const Book *book, const char *what, size_t count, size_t limit, const char *cure) {
  return diagnostics_fail(book->destination->diagnostics, PODIUM_BAD_DATA, (Location){0},
                          "a spreadsheet holds at most %zu %s, and these standings need %zu; %s", limit, what,
                          count, cure);
}

static bool fail_to_build(const Book *book) {
  return diagnostics_fail(book->destination->diagnostics, PODIUM_SYSTEM_ERROR, (Location){0},
                          "the workbook could not be put together; see that there is room in the temporary "
                          "folder, or set TMPDIR to another");
}

/* The text as the workbook has it, or NULL after a failure. */
static const char *spell(Book *book, Text text) {
  book->spelled.size = 0;
  size_t length = xlsx_text_add(&book->spelled, text);
  const char *spelled = buffer_string(&book->spelled);
  if (length <= LONGEST_TEXT) return book->spelled.failed ? NULL : spelled;
  (void)diagnostics_fail(
      book->destination->diagnostics, PODIUM_BAD_DATA, (Location){0},
      "a spreadsheet's cell holds at most %d characters, and %s needs %zu; write CSV instead", LONGEST_TEXT,
      quoted(text).text, length);
  return NULL;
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
    if (!spell(book, cell.printed)) return false;
    column->width = size_max(column->width, size_min(shown_width(book, cell.printed), WIDEST_COLUMN));
  }
  /* A number that does not fit is shown as ###, so numbers get all that they need. */
  column->width = size_max(column->width, column->whole + column->decimals + (column->decimals > 0));
  column->width = size_max(column->width, size_min(shown_width(book, from->label), WIDEST_HEADING));
  return spell(book, from->label) && !book->printed.failed;
}

static bool measure(Book *book) {
  size_t rows = book->grid.standings->row_count + 1;
  if (rows > ROWS_LIMIT)
    return refuse_size(book, "rows", rows, ROWS_LIMIT, "give --top, or write CSV instead");
  if (book->grid.column_count > COLUMNS_LIMIT)
    return refuse_size(book, "columns", book->grid.column_count, COLUMNS_LIMIT, "write CSV instead");
  for (size_t c = 0; c < book->grid.column_count; c++)
    if (!measure_column(book, c)) return false;
  return true;
}

static bool add_text(Book *book, size_t row, size_t c, Text text, lxw_format *format) {
  const char *spelled = spell(book, text);
  return spelled && book->library.worksheet_write_string(book->sheet, (lxw_row_t)row, (lxw_col_t)c, spelled,
                                                         format) == LXW_NO_ERROR;
}

static lxw_format *aligned_format(const Book *book, lxw_workbook *workbook, uint8_t alignment,
                                  bool is_heading) {
  lxw_format *format = book->library.workbook_add_format(workbook);
  if (!format) return NULL;
  book->library.format_set_align(format, alignment);
  if (!is_heading) return format;
  book->library.format_set_bold(format);
  book->library.format_set_text_wrap(format);
  book->library.format_set_bottom(format, LXW_BORDER_THIN);
  return format;
}

static bool set_up_column(Book *book, lxw_workbook *workbook, size_t c) {
  SheetColumn *column = &book->columns[c];
  /* Places keep the general format, so that one 2.5 does not make the winner 1.0. */
  if (column->whole > 0 && book->grid.columns[c].role != ROLE_PLACE) {
    book->spelled.size = 0;
    xlsx_format_print(&book->spelled, book->grid.columns[c].format, column->decimals, column->colons);
    if (!(column->format = book->library.workbook_add_format(workbook))) return false;
    book->library.format_set_num_format(column->format, buffer_string(&book->spelled));
  }
  return book->library.worksheet_set_column(book->sheet, (lxw_col_t)c, (lxw_col_t)c,
                                            (double)(column->width + MARGIN), NULL) == LXW_NO_ERROR;
}

static bool add_headings(Book *book, lxw_workbook *workbook) {
  lxw_format *left = aligned_format(book, workbook, LXW_ALIGN_LEFT, true);
  lxw_format *right = aligned_format(book, workbook, LXW_ALIGN_RIGHT, true);
  bool ok = left && right;
  for (size_t c = 0; ok && c < book->grid.column_count; c++)
    ok = set_up_column(book, workbook, c) &&
         add_text(book, 0, c, book->grid.columns[c].label, book->columns[c].whole > 0 ? right : left);
  book->library.worksheet_freeze_panes(book->sheet, 1, 0);
  return ok && book->library.worksheet_repeat_rows(book->sheet, 0, 0) == LXW_NO_ERROR;
}

static bool add_rows(Book *book, lxw_workbook *workbook) {
  const Standings *standings = book->grid.standings;
  lxw_format *right = aligned_format(book, workbook, LXW_ALIGN_RIGHT, false);
  bool ok = right;
  for (size_t row = 1; ok && row <= standings->row_count; row++) {
    for (size_t c = 0; ok && c < book->grid.column_count; c++) {
      XlsxCell cell = xlsx_cell(&book->grid, &book->grid.columns[c], standings_position(standings, row - 1),
                                &book->printed);
      if (cell.stored == STORED_NUMBER)
        ok = book->library.worksheet_write_number(book->sheet, (lxw_row_t)row, (lxw_col_t)c, cell.value,
                                                  book->columns[c].format) == LXW_NO_ERROR;
      else if (cell.stored != STORED_NOTHING)
        ok = add_text(book, row, c, cell.printed, cell.stored == STORED_TEXT ? NULL : right);
    }
  }
  return ok && !book->printed.failed;
}

static bool part_is_whole(unzFile zip, char *chunk) {
  XML_Parser parser = XML_ParserCreate(NULL);
  bool ok = parser && unzOpenCurrentFile(zip) == UNZ_OK;
  for (int size = 1; ok && size > 0;) {
    size = unzReadCurrentFile(zip, chunk, CHUNK);
    ok = size >= 0 && XML_Parse(parser, chunk, size, size == 0) == XML_STATUS_OK;
  }
  XML_ParserFree(parser);
  return unzCloseCurrentFile(zip) == UNZ_OK && ok;
}

/* libxlsxwriter does not check what it writes to its temporary files: on a full disk it packs parts that are
 * cut short, and reports success. */
static bool is_whole(const char *path, char *chunk) {
  unzFile zip = unzOpen64(path);
  if (!zip) return false;
  int status = unzGoToFirstFile(zip);
  while (status == UNZ_OK && part_is_whole(zip, chunk)) status = unzGoToNextFile(zip);
  (void)unzClose(zip);
  return status == UNZ_END_OF_LIST_OF_FILE;
}

static bool build(Book *book, const char *path) {
  char *chunk = buffer_room(&book->printed, CHUNK);
  lxw_workbook *workbook =
      chunk ? book->library.workbook_new_opt(path, &(lxw_workbook_options){.constant_memory = true}) : NULL;
  if (!workbook) return false;
  book->sheet = book->library.workbook_add_worksheet(workbook, "Standings");
  bool filled = book->sheet &&
                book->library.workbook_set_properties(workbook, &(lxw_doc_properties){.created = CREATED}) ==
                    LXW_NO_ERROR &&
                add_headings(book, workbook) && add_rows(book, workbook) &&
                fflush(book->sheet->optimize_tmpfile) == 0 && !ferror(book->sheet->optimize_tmpfile);
  /* Only this closes its temporary file, so it is called after a failure too. */
  bool closed = book->library.workbook_close(workbook) == LXW_NO_ERROR;
  if (book->printed.failed || book->spelled.failed) return false;
  return (filled && closed && is_whole(path, book->printed.bytes)) || fail_to_build(book);
}

static bool send_file(Book *book, int fd) {
  book->printed.size = 0;
  for (;;) {
    ssize_t size = read(fd, book->printed.bytes, CHUNK);
    if (size <= 0) return size == 0 || fail_to_build(book);
    book->printed.size = (size_t)size;
    if (!destination_send(book->destination, &book->printed)) return false;
  }
}

/* libxlsxwriter writes only to a path. That of a file in memory leaves nothing behind, however we end. */
static bool build_and_send(Book *book) {
  char path[32];
  int fd = memfd_create("podium.xlsx", MFD_CLOEXEC);
  (void)snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
  bool ok = fd >= 0 && access(path, W_OK) == 0;
  if (!ok)
    (void)diagnostics_fail(book->destination->diagnostics, PODIUM_SYSTEM_ERROR, (Location){0},
                           "the workbook needs a file in memory, reached through /proc: %s", strerror(errno));
  ok = ok && build(book, path) && send_file(book, fd);
  if (fd >= 0) (void)close(fd);
  return ok;
}

bool write_xlsx(const Standings *standings, const Destination *destination) {
  /* libxlsxwriter prints numbers by the locale, which the program that holds us may have set. */
  locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  if (!plain) return false;
  locale_t before = uselocale(plain);
  Arena arena = {0};
  Book book = {.destination = destination};
  bool ok = grid_make(&book.grid, &arena, standings, destination->why, PLACES_IN_FILES) &&
            (book.columns = arena_zeroed(&arena, book.grid.column_count, sizeof(SheetColumn))) &&
            measure(&book) && xlsx_library_load(&book.library, destination->diagnostics) &&
            build_and_send(&book);
  buffer_free(&book.printed);
  buffer_free(&book.spelled);
  arena_free(&arena);
  (void)uselocale(before);
  freelocale(plain);
  return ok;
}
