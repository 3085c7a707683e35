#include "read/workbook.h"

#include "base/display.h"
#include "base/names.h"
#include "read/workbook_format.h"

#include <stdlib.h>

enum { SHEETS_LISTED = 20 };

static const WorkbookFormat *const FORMATS[] = {&XLSX_FORMAT, &ODS_FORMAT};

typedef struct {
  Records records;
  RecordsRequest request;
  Book book;
  const WorkbookFormat *format;
  void *reader;
  Record first; /* Read to learn that the sheet has data. */
  bool holds_first, ended;
} Workbook;

SheetTab *book_add_tab(Book *book, const char *name, bool is_hidden) {
  const char *copy = name ? arena_string(&book->arena, name, strlen(name)) : "";
  SheetTab *tab = copy ? arena_push(&book->arena, &book->tabs, &book->tab_count, sizeof *tab) : NULL;
  if (tab) *tab = (SheetTab){.name = copy, .is_hidden = is_hidden};
  return tab;
}

static bool workbook_next(Records *records, Record *record, bool *ended) {
  Workbook *workbook = (Workbook *)records;
  bool given = workbook->holds_first;
  if (given) *record = workbook->first;
  workbook->holds_first = false;
  while (!given && !workbook->ended) {
    if (!grid_give(&workbook->book.grid, record, &given)) return false;
    if (!given && !workbook->format->read_row(workbook->reader, &workbook->ended)) return false;
  }
  *ended = !given;
  return true;
}

static void workbook_warn(Records *records) { grid_warn(&((Workbook *)records)->book.grid); }

static bool start_sheet(Workbook *workbook, size_t tab) {
  const char *name = workbook->book.tabs[tab].name;
  workbook->request.input->sheet = arena_string(workbook->request.arena, name, strlen(name));
  workbook->ended = false;
  grid_start_sheet(&workbook->book.grid);
  return workbook->request.input->sheet && workbook->format->start(workbook->reader, tab);
}

/* Records `message`, which it frees, with the list of sheets after it. */
static bool refuse_choice(Workbook *workbook, podium_status status, Buffer *message) {
  const Book *book = &workbook->book;
  size_t listed = size_min(book->tab_count, SHEETS_LISTED);
  buffer_add_string(message, listed == 1 ? " the only sheet is " : " the sheets are ");
  for (size_t i = 0; i < listed; i++) {
    buffer_add_joiner(message, i, listed + (listed < book->tab_count));
    buffer_format(message, "%s%s", quoted(text_of(book->tabs[i].name)).text,
                  book->tabs[i].is_hidden ? " (hidden)" : "");
  }
  if (listed < book->tab_count) buffer_format(message, " and %zu more", book->tab_count - listed);
  workbook->request.input->sheet = NULL;
  if (!message->failed)
    diagnostics_fail(workbook->request.diagnostics, status, input_location(workbook->request.input, 0, 0),
                     "%s", buffer_string(message));
  buffer_free(message);
  return false;
}

static bool start_named_sheet(Workbook *workbook, Text name) {
  Book *book = &workbook->book;
  Text *texts = arena_array(&book->arena, book->tab_count, sizeof(Text));
  if (!texts) return false;
  for (size_t i = 0; i < book->tab_count; i++) texts[i] = text_of(book->tabs[i].name);
  Names names;
  Names wanted;
  if (!names_init(&names, &book->arena, texts, book->tab_count) ||
      !names_init(&wanted, &book->arena, &name, 1))
    return false;
  /* Names are matched trimmed, but "Marks " can stand beside "Marks". */
  for (size_t i = 0; i < book->tab_count; i++)
    if (text_equal(texts[i], name)) return start_sheet(workbook, i);
  NameMatch match = names_find(&names, &wanted, 0);
  if (match.verdict == NAME_FOUND) return start_sheet(workbook, match.index);

  Nearest nearest = {.wanted = name};
  for (size_t i = 0; i < book->tab_count; i++) nearest_offer(&nearest, texts[i]);
  Buffer message = {0};
  buffer_format(&message, "there is no sheet %s", quoted(name).text);
  if (nearest_is_close(&nearest)) buffer_format(&message, " (did you mean %s?)", quoted(nearest.best).text);
  buffer_add_byte(&message, ';');
  return refuse_choice(workbook, PODIUM_BAD_REQUEST, &message);
}

static bool start_first_sheet(Workbook *workbook) {
  for (size_t i = 0; i < workbook->book.tab_count; i++) {
    bool is_empty = false;
    if (workbook->book.tabs[i].is_hidden) continue;
    if (!start_sheet(workbook, i) || !workbook_next(&workbook->records, &workbook->first, &is_empty))
      return false;
    workbook->holds_first = !is_empty;
    if (!is_empty) return true;
  }
  Buffer message = {0};
  buffer_add_string(&message, "no visible sheet has any data;");
  return refuse_choice(workbook, PODIUM_BAD_DATA, &message);
}

static bool open_book(Workbook *workbook) {
  Book *book = &workbook->book;
  book->zip = zip_open(&workbook->request);
  if (!book->zip) return false;
  book->grid = (Grid){.request = &workbook->request, .zip = book->zip};
  for (size_t i = 0; i < COUNT_OF(FORMATS) && !workbook->format; i++)
    if (zip_has(book->zip, FORMATS[i]->telltale)) workbook->format = FORMATS[i];
  if (workbook->format) {
    workbook->reader = workbook->format->open(book);
    if (!workbook->reader) return false;
  }
  return book->tab_count > 0 ||
         zip_refuse(book->zip,
                    "this zip file is not an xlsx or ods workbook; unpack it, or save the scores as "
                    "xlsx, ods or CSV");
}

static void workbook_close(Records *records) {
  Workbook *workbook = (Workbook *)records;
  if (workbook->reader) workbook->format->close(workbook->reader);
  grid_free(&workbook->book.grid);
  arena_free(&workbook->book.arena);
  zip_close(workbook->book.zip);
  free(workbook);
}

Records *workbook_open(const RecordsRequest *request) {
  Workbook *workbook = memory_array(1, sizeof *workbook);
  if (!workbook) return NULL;
  *workbook = (Workbook){.records = {.next = workbook_next, .close = workbook_close, .warn = workbook_warn},
                         .request = *request};
  if (open_book(workbook) &&
      (request->sheet ? start_named_sheet(workbook, text_of(request->sheet)) : start_first_sheet(workbook)))
    return &workbook->records;
  workbook_close(&workbook->records);
  return NULL;
}
