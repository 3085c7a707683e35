/* Finding an xlsx's parts. Only the first has a fixed name; each points to others by its relationships. */
#include "read/workbook/xlsx.h"

#include <stdlib.h>

static const char ROOT_RELATIONSHIPS[] = "_rels/.rels";

typedef struct {
  const char *id;
  const char *type; /* Its last word, which strict and transitional OOXML share. */
  const char *part;
} Relationship;

typedef struct {
  Xlsx *xlsx;
  Text folder; /* Of the part that they belong to, with its last slash. */
  Relationship *items;
  size_t count;
} Relationships;

static const char *after_last_slash(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

/* The part that a target names, with each . and .. worked out. */
static const char *resolve(Arena *arena, Text folder, const char *target) {
  size_t size = target[0] == '/' ? 0 : folder.size;
  char *part = arena_bytes(arena, size + strlen(target) + 2);
  if (!part) return NULL;
  memcpy(part, folder.bytes, size);
  while (*target) {
    Text step = {target, strcspn(target, "/\\")};
    target += step.size + (target[step.size] != '\0');
    if (text_is_word(step, "..")) {
      size -= size > 0;
      while (size > 0 && part[size - 1] != '/') size--;
    } else if (step.size > 0 && !text_is_word(step, ".")) {
      memcpy(part + size, step.bytes, step.size);
      size += step.size;
      part[size++] = '/';
    }
  }
  part[size - (size > 0)] = '\0';
  return part;
}

static bool relationships_start(Xml *xml, XmlElement element) {
  Relationships *relationships = xml->context;
  Arena *arena = &relationships->xlsx->book->arena;
  const char *id = xml_attribute(element, "Id");
  const char *type = xml_attribute(element, "Type");
  const char *target = xml_attribute(element, "Target");
  if (!id || !type || !target) return true;
  Relationship *item = arena_push(arena, &relationships->items, &relationships->count, sizeof *item);
  if (!item) return false;
  type = after_last_slash(type);
  item->id = arena_string(arena, id, strlen(id));
  item->type = arena_string(arena, type, strlen(type));
  item->part = resolve(arena, relationships->folder, target);
  return !arena->failed;
}

static int compare_ids(const void *a, const void *b) {
  return strcmp(((const Relationship *)a)->id, ((const Relationship *)b)->id);
}

/* Those of the part `owner`, or of the whole package where it is "". */
static bool read_relationships(Xlsx *xlsx, const char *owner, bool may_have_none,
                               Relationships *relationships) {
  static const XmlHandlers HANDLERS = {.start = relationships_start};
  const char *file = after_last_slash(owner);
  *relationships = (Relationships){.xlsx = xlsx, .folder = {owner, (size_t)(file - owner)}};
  Buffer part = {0};
  buffer_add(&part, relationships->folder);
  buffer_format(&part, "_rels/%s.rels", file);
  bool ok = !part.failed && ((may_have_none && !zip_has(xlsx->book->zip, part.bytes)) ||
                             xml_read(xlsx->book->zip, part.bytes, &HANDLERS, relationships));
  buffer_free(&part);
  if (ok && relationships->count > 0)
    qsort(relationships->items, relationships->count, sizeof(Relationship), compare_ids);
  return ok;
}

static const char *part_of_type(const Relationships *relationships, const char *type) {
  for (size_t i = 0; i < relationships->count; i++)
    if (xml_is(relationships->items[i].type, type)) return relationships->items[i].part;
  return NULL;
}

static bool add_sheet(Xml *xml, XmlElement element) {
  const Relationships *relationships = xml->context;
  Relationship wanted = {.id = xml_attribute(element, "id")};
  const Relationship *found = NULL;
  if (wanted.id && relationships->count > 0)
    found = bsearch(&wanted, relationships->items, relationships->count, sizeof wanted, compare_ids);
  const char *state = xml_attribute(element, "state");
  SheetTab *tab = book_add_tab(relationships->xlsx->book, xml_attribute(element, "name"),
                               xml_is(state, "hidden") || xml_is(state, "veryHidden"));
  if (tab && found && xml_is(found->type, "worksheet") && zip_has(xml->zip, found->part))
    tab->part = found->part;
  return tab != NULL;
}

static bool main_part_start(Xml *xml, XmlElement element) {
  Xlsx *xlsx = ((Relationships *)xml->context)->xlsx;
  if (xml_is(element.name, "sheet")) return add_sheet(xml, element);
  if (xml_is(element.name, "workbookPr")) xlsx->from_1904 = xml_flag(element, "date1904");
  if (xml_is(element.name, "calcPr")) xlsx->wants_recalculating = xml_flag(element, "fullCalcOnLoad");
  return xml_is(element.name, "workbook") || xml_is(element.name, "sheets") || xml_skip(xml);
}

static bool read_parts(Xlsx *xlsx) {
  static const XmlHandlers HANDLERS = {.start = main_part_start};
  Zip *zip = xlsx->book->zip;
  Relationships relationships;
  if (!read_relationships(xlsx, "", false, &relationships)) return false;
  const char *workbook = part_of_type(&relationships, "officeDocument");
  /* Another kind of document has no tabs, which the caller reports. */
  if (!workbook || text_starts_with(text_of(workbook), "word/")) return true;
  if (xml_is(strrchr(workbook, '.'), ".bin"))
    return zip_refuse(zip, "this is a binary workbook (xlsb), which cannot be read; save it as xlsx or CSV");
  if (!read_relationships(xlsx, workbook, false, &relationships) ||
      !xml_read(zip, workbook, &HANDLERS, &relationships))
    return false;
  const char *styles = part_of_type(&relationships, "styles");
  const char *strings = part_of_type(&relationships, "sharedStrings");
  /* Some programs list styles or strings although they save none. A cell that needs a string is found out. */
  return (!styles || !zip_has(zip, styles) || xlsx_read_styles(xlsx, styles)) &&
         (!strings || !zip_has(zip, strings) || xlsx_read_strings(xlsx, strings));
}

/* A table has one totals row or none. */
static bool table_start(Xml *xml, XmlElement element) {
  WorkbookGrid *grid = xml->context;
  size_t totals_rows = 0;
  CellRange range;
  if (!xml_count(xml, element, "totalsRowCount", &totals_rows)) return false;
  if (totals_rows == 0 || !xlsx_read_range(xml_attribute(element, "ref"), &range)) return xml_skip(xml);
  CellRange *totals = arena_push(grid->arena, &grid->totals, &grid->totals_count, sizeof *totals);
  if (totals) *totals = (CellRange){{range.last.row, range.first.column}, range.last};
  return totals && xml_skip(xml);
}

bool xlsx_read_tables(Xlsx *xlsx, const char *part) {
  static const XmlHandlers HANDLERS = {.start = table_start};
  Book *book = xlsx->book;
  Relationships relationships;
  if (!read_relationships(xlsx, part, true, &relationships)) return false;
  for (size_t i = 0; i < relationships.count; i++) {
    const Relationship *item = &relationships.items[i];
    if (xml_is(item->type, "table") && zip_has(book->zip, item->part) &&
        !xml_read(book->zip, item->part, &HANDLERS, &book->grid))
      return false;
  }
  return true;
}

static void xlsx_close(void *reader) {
  Xlsx *xlsx = reader;
  xml_close(&xlsx->xml);
  buffer_free(&xlsx->strings.text);
  memory_free(xlsx->strings.ends);
  memory_free(xlsx->columns);
  buffer_free(&xlsx->styles);
  buffer_free(&xlsx->saved);
  buffer_free(&xlsx->spelled);
  memory_free(xlsx);
}

static void *xlsx_open(Book *book) {
  Xlsx *xlsx = memory_zeroed(1, sizeof *xlsx);
  if (!xlsx) return NULL;
  xlsx->book = book;
  if (read_parts(xlsx)) return xlsx;
  xlsx_close(xlsx);
  return NULL;
}

const WorkbookFormat XLSX_FORMAT = {ROOT_RELATIONSHIPS, xlsx_open, xlsx_start_sheet, xlsx_read_row,
                                    xlsx_close};
