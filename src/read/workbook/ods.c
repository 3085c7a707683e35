/* OpenDocument keeps all its sheets in one part. It is read for the sheets' names, then for the rows, and
 * again to go back to an earlier sheet. */
#include "base/platform/search.h"
#include "read/workbook/workbook_format.h"
#include "read/workbook/workbook_value.h"
#include "read/workbook/xml.h"

static const char CONTENT[] = "content.xml";

/* document-content, body, spreadsheet, table. */
enum { SPREADSHEET_DEPTH = 3, TABLE_DEPTH = 4 };

typedef enum { SAVED_AS_TEXT, SAVED_AS_NUMBER, SAVED_AS_PERCENT, SAVED_AS_ISO, SAVED_AS_BOOLEAN } SavedAs;

static const struct {
  const char *type, *attribute;
  SavedAs saved_as;
} VALUE_TYPES[] = {
    {"float", "value", SAVED_AS_NUMBER},
    {"string", "string-value", SAVED_AS_TEXT},
    {"percentage", "value", SAVED_AS_PERCENT},
    {"currency", "value", SAVED_AS_NUMBER},
    {"date", "date-value", SAVED_AS_ISO},
    {"time", "time-value", SAVED_AS_ISO},
    {"boolean", "boolean-value", SAVED_AS_BOOLEAN},
};

typedef struct {
  size_t depth; /* 0 between cells. */
  size_t repeats, paragraphs;
  bool has_type, has_formula, is_error;
  CellKind kind; /* Of `value`. */
} OdsCell;

typedef struct {
  Book *book;
  Xml xml;
  Buffer style;  /* The name of the one that is being listed. */
  Buffer hiding; /* The names of the styles that hide a sheet, each between NULs. */
  size_t wanted_table, tables_seen;
  bool table_ended;
  size_t next_row;
  size_t next_column; /* 0 between rows. */
  OdsCell cell;
  Buffer value; /* From the cell's attributes. */
  Buffer text;  /* From its paragraphs: what the spreadsheet showed. */
} Ods;

/* ---- The list of sheets ---- */

static bool note_style(Ods *ods, const char *name) {
  ods->style.size = 0;
  buffer_format(&ods->style, "%c%s%c", '\0', name ? name : "", '\0');
  return !ods->style.failed;
}

static bool list_start(Xml *xml, XmlElement element) {
  Ods *ods = xml->context;
  if (xml->depth == TABLE_DEPTH && xml_is(element.name, "table")) {
    if (!note_style(ods, xml_attribute(element, "style-name"))) return false;
    bool is_hidden =
        ods->hiding.size > 0 && search_holds(buffer_text(&ods->hiding), buffer_text(&ods->style));
    return book_add_tab(ods->book, xml_attribute(element, "name"), is_hidden) && xml_skip(xml);
  }
  if (xml_is(element.name, "table-properties") && xml_is(xml_attribute(element, "display"), "false"))
    buffer_add_buffer(&ods->hiding, &ods->style);
  if (xml_is(element.name, "style")) return note_style(ods, xml_attribute(element, "name"));
  if (xml->depth == SPREADSHEET_DEPTH && !xml_is(element.name, "spreadsheet")) return xml_skip(xml);
  return !ods->hiding.failed;
}

/* ---- Cells ---- */

static void read_value(Ods *ods, SavedAs saved_as, Text saved) {
  bool is_sound = true;
  ods->cell.kind = saved_as == SAVED_AS_TEXT || saved_as == SAVED_AS_BOOLEAN ? CELL_TYPED : CELL_PLAIN;
  if (saved_as == SAVED_AS_NUMBER || saved_as == SAVED_AS_PERCENT)
    is_sound = value_add_number(&ods->value, saved,
                                saved_as == SAVED_AS_NUMBER ? SHOWN_AS_NUMBER : SHOWN_AS_PERCENT, false);
  else if (saved_as == SAVED_AS_ISO)
    is_sound = value_add_iso(&ods->value, saved, SHOWN_AS_DATE, false);
  else if (saved_as == SAVED_AS_BOOLEAN)
    buffer_add_string(&ods->value,
                      text_is_word(saved, "true") || text_is_word(saved, "1") ? "TRUE" : "FALSE");
  else
    buffer_add(&ods->value, saved);
  if (is_sound) return;
  buffer_add(&ods->value, saved);
  ods->cell.kind = CELL_ERROR;
}

static bool start_cell(Ods *ods, XmlElement element) {
  Xml *xml = &ods->xml;
  const char *type = xml_attribute(element, "office:1.0 value-type");
  ods->cell = (OdsCell){
      .depth = xml->depth,
      .repeats = 1,
      .has_type = type != NULL,
      .has_formula = xml_attribute(element, "formula") != NULL,
      .is_error = xml_is(type, "error") || xml_is(xml_attribute(element, "calcext:1.0 value-type"), "error"),
  };
  ods->value.size = ods->text.size = 0;
  for (size_t i = 0; i < COUNT_OF(VALUE_TYPES); i++) {
    const char *saved =
        xml_is(type, VALUE_TYPES[i].type) ? xml_attribute(element, VALUE_TYPES[i].attribute) : NULL;
    if (saved) read_value(ods, VALUE_TYPES[i].saved_as, text_trim(text_of(saved)));
  }
  size_t rows = 1;
  size_t columns = 1;
  if (!xml_count(xml, element, "number-columns-repeated", &ods->cell.repeats) ||
      !xml_count(xml, element, "number-rows-spanned", &rows) ||
      !xml_count(xml, element, "number-columns-spanned", &columns))
    return false;
  CellPlace first = {ods->book->grid.row, ods->next_column};
  return rows * columns <= 1 ||
         grid_merge(&ods->book->grid, (CellRange){first, {first.row + rows - 1, first.column + columns - 1}});
}

/* The standard has no mark for an error, so Excel saves one as 0 and shows its text, in any language. */
static bool shows_error(Text value, Text text) {
  if (text_starts_with(text, "Err:") || text_is_word(text, "#N/A")) return true;
  if (!text_starts_with(text, "#")) return false;
  char last = text.bytes[text.size - 1];
  return last == '!' || last == '?' || (text_is_word(value, "0") && last != '#' && !ascii_is_digit(last));
}

/* LibreOffice saves some booleans as the numbers 1 and 0. */
static bool shows_boolean(Text text) {
  return text_equal(text, text_of("TRUE")) || text_equal(text, text_of("FALSE"));
}

static bool end_cell(Ods *ods) {
  const OdsCell *cell = &ods->cell;
  Text text = buffer_text(&ods->text);
  CellKind kind = CELL_TYPED;
  if (cell->is_error || (cell->has_formula && shows_error(buffer_text(&ods->value), text))) {
    kind = CELL_ERROR;
    if (text.size == 0) text = text_of("#VALUE!");
  } else if (ods->value.size > 0 && !shows_boolean(text)) {
    kind = cell->kind;
    text = buffer_text(&ods->value);
  } else if (cell->has_formula && !cell->has_type && cell->paragraphs == 0) {
    kind = CELL_ERROR;
    text = text_of(NO_SAVED_VALUE);
  }
  size_t column = ods->next_column;
  ods->next_column += cell->repeats;
  ods->cell.depth = 0;
  return !ods->value.failed && !ods->text.failed &&
         grid_put(&ods->book->grid, column, cell->repeats, text, kind);
}

/* Comments, drawings and readings over a word hold paragraphs too, which are no part of the cell's text. */
static bool start_in_cell(Ods *ods, XmlElement element) {
  Xml *xml = &ods->xml;
  const char *name = element.name;
  if (xml->depth == ods->cell.depth + 1) {
    if (!xml_is(name, "p") && !xml_is(name, "h")) return xml_skip(xml);
    if (ods->cell.paragraphs++ > 0) buffer_add_byte(&ods->text, '\n');
    xml->capture = &ods->text;
  } else if (xml_is(name, "s")) {
    size_t spaces = 1;
    if (!xml_count(xml, element, "c", &spaces) || !xml_check_room(xml, &ods->text, spaces)) return false;
    buffer_repeat(&ods->text, ' ', spaces);
  } else if (xml_is(name, "tab") || xml_is(name, "line-break")) {
    buffer_add_byte(&ods->text, xml_is(name, "tab") ? '\t' : '\n');
  } else if (xml_is(name, "annotation") || xml_is(name, "ruby-text") || xml_is(name, "frame") ||
             xml_is(name, "note")) {
    return xml_skip(xml);
  }
  return xml_check_room(xml, &ods->text, 0);
}

/* ---- Rows ---- */

static bool start_row(Ods *ods, XmlElement element) {
  const char *visibility = xml_attribute(element, "visibility");
  size_t row = ods->next_row;
  size_t repeats = 1;
  if (!xml_count(&ods->xml, element, "number-rows-repeated", &repeats)) return false;
  ods->next_row += repeats;
  ods->next_column = 1;
  return grid_start_row(&ods->book->grid, row, repeats, visibility && !xml_is(visibility, "visible"));
}

static bool rows_start(Xml *xml, XmlElement element) {
  Ods *ods = xml->context;
  const char *name = element.name;
  if (ods->cell.depth > 0) return start_in_cell(ods, element);
  if (xml->depth < TABLE_DEPTH)
    return xml->depth < SPREADSHEET_DEPTH || xml_is(name, "spreadsheet") || xml_skip(xml);
  if (xml->depth == TABLE_DEPTH)
    return (xml_is(name, "table") && ods->tables_seen++ == ods->wanted_table) || xml_skip(xml);
  if (xml_is(name, "table-cell") || xml_is(name, "covered-table-cell"))
    return ods->next_column > 0 ? start_cell(ods, element) : xml_skip(xml);
  if (xml_is(name, "table-row")) return ods->next_column == 0 ? start_row(ods, element) : xml_skip(xml);
  return xml_is(name, "table-row-group") || xml_is(name, "table-rows") || xml_is(name, "table-header-rows") ||
         xml_skip(xml);
}

static bool rows_end(Xml *xml, const char *name) {
  Ods *ods = xml->context;
  if (ods->cell.depth > 0) {
    if (xml->depth == ods->cell.depth + 1) xml->capture = NULL;
    return xml->depth > ods->cell.depth || end_cell(ods);
  }
  ods->table_ended = xml->depth <= TABLE_DEPTH && ods->tables_seen > ods->wanted_table;
  if (ods->table_ended || xml_is(name, "table-row")) {
    ods->next_column = 0;
    xml_pause(xml);
  }
  return true;
}

static void ods_close(void *reader) {
  Ods *ods = reader;
  xml_close(&ods->xml);
  buffer_free(&ods->style);
  buffer_free(&ods->hiding);
  buffer_free(&ods->value);
  buffer_free(&ods->text);
  memory_free(ods);
}

static void *ods_open(Book *book) {
  static const XmlHandlers LIST = {.start = list_start};
  Ods *ods = memory_zeroed(1, sizeof *ods);
  if (!ods) return NULL;
  ods->book = book;
  if (xml_read(book->zip, CONTENT, &LIST, ods)) return ods;
  ods_close(ods);
  return NULL;
}

static bool ods_start(void *reader, size_t tab) {
  static const XmlHandlers ROWS = {rows_start, rows_end};
  Ods *ods = reader;
  if (!ods->xml.parser || tab < ods->tables_seen) {
    xml_close(&ods->xml);
    ods->tables_seen = 0;
    if (!xml_open(&ods->xml, ods->book->zip, CONTENT, &ROWS, ods)) return false;
  }
  xml_leave(&ods->xml, TABLE_DEPTH);
  ods->wanted_table = tab;
  ods->table_ended = false;
  ods->next_row = 1;
  return true;
}

static bool ods_read_row(void *reader, bool *ended) {
  Ods *ods = reader;
  if (!xml_run(&ods->xml)) return false;
  *ended = ods->table_ended || ods->xml.ended;
  return true;
}

const WorkbookFormat ODS_FORMAT = {CONTENT, ods_open, ods_start, ods_read_row, ods_close};
