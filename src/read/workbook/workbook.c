#include "read/workbook/workbook.h"

#include "read/workbook/workbook_format.h"

/* Where an OpenDocument file says that it is encrypted. It may then have no other part of the usual ones. */
static const char MANIFEST[] = "META-INF/manifest.xml";

static const WorkbookFormat *const FORMATS[] = {&XLSX_FORMAT, &ODS_FORMAT};

struct Workbook {
  Records records; /* Of the tab that is being read. */
  Book book;
  const WorkbookFormat *format;
  void *reader;
  bool ended;
};

SheetTab *book_add_tab(Book *book, const char *name, bool is_hidden) {
  const char *copy = name ? arena_string(&book->arena, name, strlen(name)) : "";
  SheetTab *tab = copy ? arena_push(&book->arena, &book->tabs, &book->tab_count, sizeof *tab) : NULL;
  if (tab) *tab = (SheetTab){.name = copy, .is_hidden = is_hidden};
  return tab;
}

static bool workbook_next(Records *records, Record *record, bool *ended) {
  Workbook *workbook = (Workbook *)records;
  bool given = false;
  while (!given && !workbook->ended) {
    if (!grid_give(&workbook->book.grid, record, &given)) return false;
    if (!given && !workbook->format->read_row(workbook->reader, &workbook->ended)) return false;
  }
  *ended = !given;
  return true;
}

static bool workbook_begin(Records *records) {
  return grid_declare_totals(&((Workbook *)records)->book.grid);
}

static void workbook_warn(Records *records) { grid_raise_doubts(&((Workbook *)records)->book.grid); }

/* A tab has nothing of its own to free. */
static void leave_tab(Records *records) { (void)records; }

static const WorkbookFormat *format_of(const Zip *zip) {
  for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
    if (zip_has(zip, FORMATS[i]->telltale)) return FORMATS[i];
  return NULL;
}

bool workbook_is_in(const Zip *zip) { return format_of(zip) || zip_has(zip, MANIFEST); }

static bool list_tabs(Workbook *workbook) {
  static const char *const LOCKS[] = {":encryption-data", NULL};
  Book *book = &workbook->book;
  bool is_locked = false;
  if (zip_has(book->zip, MANIFEST) && !zip_search(book->zip, MANIFEST, LOCKS, &is_locked)) return false;
  if (is_locked) return zip_locked(book->zip);
  if (workbook->format) {
    workbook->reader = workbook->format->open(book);
    if (!workbook->reader) return false;
  }
  return book->tab_count > 0 ||
         zip_refuse(book->zip,
                    "this document is not an xlsx or ods workbook; save the scores as xlsx, ods or CSV");
}

Workbook *workbook_open(Zip *zip, Diagnostics *diagnostics) {
  Workbook *workbook = memory_array(1, sizeof *workbook);
  if (!workbook) return NULL;
  *workbook = (Workbook){
      .records = {.next = workbook_next, .close = leave_tab, .begin = workbook_begin, .warn = workbook_warn},
      .book = {.zip = zip, .grid = {.zip = zip, .diagnostics = diagnostics}},
      .format = format_of(zip)};
  if (list_tabs(workbook)) return workbook;
  workbook_free(workbook);
  return NULL;
}

const SheetTab *workbook_tabs(const Workbook *workbook, size_t *count) {
  *count = workbook->book.tab_count;
  return workbook->book.tabs;
}

Records *workbook_start(Workbook *workbook, size_t tab, Input *input, Arena *arena) {
  const char *name = workbook->book.tabs[tab].name;
  input->sheet = arena_string(arena, name, strlen(name));
  workbook->ended = false;
  grid_start_sheet(&workbook->book.grid, input, arena);
  return input->sheet && workbook->format->start(workbook->reader, tab) ? &workbook->records : NULL;
}

void workbook_free(Workbook *workbook) {
  if (!workbook) return;
  if (workbook->reader) workbook->format->close(workbook->reader);
  grid_free(&workbook->book.grid);
  arena_free(&workbook->book.arena);
  memory_free(workbook);
}
