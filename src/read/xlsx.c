/* Finding an xlsx's parts. Only the first has a fixed name; each points to others by its relationships. */
#include "read/xlsx.h"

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

static const char *resolve(Arena *arena, Text folder, const char *target) {
  if (target[0] == '/') {
    folder.size = 0;
    target++;
  }
  while (strncmp(target, "./", 2) == 0) target += 2;
  for (; strncmp(target, "../", 3) == 0 && folder.size > 0; target += 3) do
      folder.size--;
    while (folder.size > 0 && folder.bytes[folder.size - 1] != '/');
  size_t size = strlen(target) + 1;
  char *part = arena_bytes(arena, folder.size + size);
  if (!part) return NULL;
  memcpy(part, folder.bytes, folder.size);
  memcpy(part + folder.size, target, size);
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
static bool read_relationships(Xlsx *xlsx, const char *owner, Relationships *relationships) {
  static const XmlHandlers HANDLERS = {.start = relationships_start};
  const char *file = after_last_slash(owner);
  *relationships = (Relationships){.xlsx = xlsx, .folder = {owner, (size_t)(file - owner)}};
  Buffer part = {0};
  buffer_add(&part, relationships->folder);
  buffer_format(&part, "_rels/%s.rels", file);
  bool ok = !part.failed && xml_read(xlsx->book->zip, part.bytes, &HANDLERS, relationships);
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
  if (!found) return zip_damaged(xml->zip, "a sheet is listed but not there");
  const char *state = xml_attribute(element, "state");
  SheetTab *tab = book_add_tab(relationships->xlsx->book, xml_attribute(element, "name"),
                               state && !xml_is(state, "visible"));
  if (tab && xml_is(found->type, "worksheet")) tab->part = found->part;
  return tab != NULL;
}

static bool workbook_start(Xml *xml, XmlElement element) {
  Xlsx *xlsx = ((Relationships *)xml->context)->xlsx;
  if (xml_is(element.name, "sheet")) return add_sheet(xml, element);
  if (xml_is(element.name, "workbookPr")) xlsx->from_1904 = xml_flag(element, "date1904");
  if (xml_is(element.name, "calcPr")) xlsx->wants_recalculating = xml_flag(element, "fullCalcOnLoad");
  return xml_is(element.name, "workbook") || xml_is(element.name, "sheets") || xml_skip(xml);
}

static bool read_parts(Xlsx *xlsx) {
  static const XmlHandlers HANDLERS = {.start = workbook_start};
  Zip *zip = xlsx->book->zip;
  Relationships relationships;
  if (!read_relationships(xlsx, "", &relationships)) return false;
  const char *workbook = part_of_type(&relationships, "officeDocument");
  /* Another kind of document has no tabs, which the caller reports. */
  if (!workbook || text_starts_with(text_of(workbook), "word/")) return true;
  if (xml_is(strrchr(workbook, '.'), ".bin"))
    return zip_refuse(zip, "this is a binary workbook (xlsb), which cannot be read; save it as xlsx or CSV");
  if (!read_relationships(xlsx, workbook, &relationships) ||
      !xml_read(zip, workbook, &HANDLERS, &relationships))
    return false;
  const char *styles = part_of_type(&relationships, "styles");
  const char *strings = part_of_type(&relationships, "sharedStrings");
  /* Some programs list the strings although they save none. A cell that needs one is found out. */
  return (!styles || xlsx_read_styles(xlsx, styles)) &&
         (!strings || !zip_has(zip, strings) || xlsx_read_strings(xlsx, strings));
}

static void xlsx_close(void *reader) {
  Xlsx *xlsx = reader;
  xml_close(&xlsx->xml);
  buffer_free(&xlsx->strings.text);
  free(xlsx->strings.ends);
  buffer_free(&xlsx->styles);
  buffer_free(&xlsx->saved);
  buffer_free(&xlsx->spelled);
  free(xlsx);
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
