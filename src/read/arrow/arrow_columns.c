#include "read/arrow/arrow_columns.h"

#include "base/text/display.h"
#include "number/read/scan.h"

enum { NESTING_LIMIT = 200, DAMAGED_SCALE_DIGITS = 5 };

/* A name that ends in a colon goes on with a zone or a size. The `words` serve for any that cannot be read.
 */
static const struct {
  const char *format;
  ArrowType type;
} FORMATS[] = {
    {"n", {ARROW_NULL, .size = 0}},
    {"b", {ARROW_BOOLEAN, .size = 0}},
    {"c", {ARROW_SIGNED, .size = 1}},
    {"s", {ARROW_SIGNED, .size = 2}},
    {"i", {ARROW_SIGNED, .size = 4}},
    {"l", {ARROW_SIGNED, .size = 8}},
    {"C", {ARROW_UNSIGNED, .size = 1}},
    {"S", {ARROW_UNSIGNED, .size = 2}},
    {"I", {ARROW_UNSIGNED, .size = 4}},
    {"L", {ARROW_UNSIGNED, .size = 8}},
    {"_pli128", {ARROW_SIGNED, .size = 16}}, /* These two are Polars' own. */
    {"_plu128", {ARROW_UNSIGNED, .size = 16}},
    {"e", {ARROW_FLOAT, .size = 2}},
    {"f", {ARROW_FLOAT, .size = 4}},
    {"g", {ARROW_FLOAT, .size = 8}},
    {"u", {ARROW_TEXT, .size = 4}},
    {"U", {ARROW_TEXT, .size = 8}},
    {"vu", {ARROW_TEXT_VIEW, .size = 16}},
    {"tdD", {ARROW_DAYS, .size = 4}},
    {"tdm", {ARROW_MOMENT, 8, .scale = 3}},
    {"tts", {ARROW_TIME, 4, .scale = 0}},
    {"ttm", {ARROW_TIME, 4, .scale = 3}},
    {"ttu", {ARROW_TIME, 8, .scale = 6}},
    {"ttn", {ARROW_TIME, 8, .scale = 9}},
    {"tDs", {ARROW_TIME, 8, .scale = 0}},
    {"tDm", {ARROW_TIME, 8, .scale = 3}},
    {"tDu", {ARROW_TIME, 8, .scale = 6}},
    {"tDn", {ARROW_TIME, 8, .scale = 9}},
    {"tin", {ARROW_TIME, 16, .scale = 9}}, /* An interval, which is the only duration that DuckDB has. */
    {"tss:", {ARROW_MOMENT, 8, .scale = 0}},
    {"tsm:", {ARROW_MOMENT, 8, .scale = 3}},
    {"tsu:", {ARROW_MOMENT, 8, .scale = 6}},
    {"tsn:", {ARROW_MOMENT, 8, .scale = 9}},
    {"+s", {ARROW_STRUCT, .words = "dictionary of structs"}},
    {"+r", {ARROW_RUNS, .words = "run-end encoded"}},
    {"z", {.words = "binary"}},
    {"Z", {.words = "binary"}},
    {"vz", {.words = "binary"}},
    {"w:", {.words = "binary"}},
    {"tiM", {.words = "interval"}},
    {"tiD", {.words = "interval"}},
    {"+l", {.words = "list"}},
    {"+L", {.words = "list"}},
    {"+vl", {.words = "list"}},
    {"+vL", {.words = "list"}},
    {"+w:", {.words = "list"}},
    {"+m", {.words = "map"}},
    {"+ud:", {.words = "union"}},
    {"+us:", {.words = "union"}},
};

typedef struct {
  const SheetRequest *request;
  Arena *arena;
  ArrowColumn *columns;
  Text *names;
  size_t count, bytes;
  size_t path[NESTING_LIMIT]; /* The field that is taken in each struct. */
  Buffer name;
} ColumnSearch;

/* ---- Types ---- */

/* From "precision,scale" or "precision,scale,bits". */
static bool parse_decimal(Text rest, ArrowType *type) {
  if (take_digits(&rest).size == 0 || !take_byte(&rest, ',')) return false;
  int sign = take_byte(&rest, '-') ? -1 : 1;
  Text scale = take_digits(&rest);
  int bits = take_byte(&rest, ',') ? digits_value(take_digits(&rest)) : 128;
  if (rest.size > 0 || scale.size == 0 || scale.size >= DAMAGED_SCALE_DIGITS) return false;
  *type = (ArrowType){ARROW_SIGNED, (size_t)bits / 8, .scale = sign * digits_value(scale)};
  return bits == 32 || bits == 64 || bits == 128 || bits == 256;
}

static ArrowType parse_format(Arena *arena, const ArrowSchema *schema) {
  Text format = text_of(schema && schema->format ? schema->format : "");
  ArrowType type;
  if (text_starts_with(format, "d:") && parse_decimal(text_slice(format, 2, format.size), &type)) return type;
  for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
    Text known = text_of(FORMATS[i].format);
    if (!text_starts_with(format, known.bytes) ||
        (format.size > known.size && known.bytes[known.size - 1] != ':'))
      continue;
    type = FORMATS[i].type;
    if (type.kind == ARROW_MOMENT && format.size > known.size) type.kind = ARROW_ZONED_MOMENT;
    return type;
  }
  Excerpt words = quoted(text_slice(format, 0, text_valid_prefix(format)));
  return (ArrowType){.words = arena_string(arena, words.text, strlen(words.text))};
}

static bool is_integer(ArrowType type) {
  return (type.kind == ARROW_SIGNED || type.kind == ARROW_UNSIGNED) && type.size <= sizeof(int64_t) &&
         type.scale == 0;
}

/* The type of a field that is no struct, with those of its dictionaries and runs. */
static ArrowType *find_type(Arena *arena, const ArrowSchema *schema, size_t depth) {
  ArrowType type = parse_format(arena, schema);
  const ArrowSchema *values = schema && is_integer(type) ? schema->dictionary : NULL;
  if (schema && type.kind == ARROW_RUNS && schema->n_children == 2 && schema->children) {
    ArrowType ends = parse_format(arena, schema->children[0]);
    values = is_integer(ends) ? schema->children[1] : NULL;
    type.size = ends.size;
    type.child = 1;
  }
  if (values && depth < NESTING_LIMIT)
    type.values = find_type(arena, values, depth + 1);
  else if (type.kind >= ARROW_STRUCT)
    type.kind = ARROW_OTHER;
  else if (schema && schema->dictionary)
    type = (ArrowType){.words = "dictionary"};
  return arena_copy(arena, &type, 1, sizeof type);
}

/* ---- Columns ---- */

static bool refuse(const ColumnSearch *search, const char *code, const char *fault, const char *cure) {
  return diagnostics_fail_as(search->request->diagnostics, code, PODIUM_BAD_DATA,
                             input_location(search->request->input, 0, 0), "%s; %s", fault, cure);
}

static bool add_column(ColumnSearch *search, const ArrowSchema *field, size_t depth) {
  Arena *arena = search->arena;
  Text name = buffer_text(&search->name);
  if (text_valid_prefix(name) < name.size)
    return refuse(search, "wrong-encoding", "the name of a column is not valid UTF-8", "rename it");
  search->bytes += name.size;
  if (search->count == COLUMNS_LIMIT || search->bytes > ROW_BYTES_LIMIT)
    return refuse(search, "row-too-large", "the header is past the limit of 16 MiB and 16,384 columns",
                  "select the columns that count");
  Text *kept = arena_push(arena, &search->names, &(size_t){search->count}, sizeof *kept);
  ArrowColumn *column = arena_push(arena, &search->columns, &search->count, sizeof *column);
  ArrowType *structs = arena_array(arena, depth, sizeof *structs);
  const ArrowType *type = find_type(arena, field, 0);
  if (!kept || !column || !structs || !type) return false;
  *kept = (Text){arena_string(arena, name.bytes, name.size), name.size};
  for (size_t i = 0; i < depth; i++)
    structs[i] =
        (ArrowType){ARROW_STRUCT, .child = search->path[i], .values = i + 1 < depth ? &structs[i + 1] : type};
  while (type->values) type = type->values;
  *column = (ArrowColumn){structs, type};
  return !arena->failed;
}

static bool is_struct(const ArrowSchema *schema) {
  return schema && schema->format && strcmp(schema->format, "+s") == 0;
}

static bool add_fields(ColumnSearch *search, const ArrowSchema *parent, size_t depth) {
  if (depth == NESTING_LIMIT)
    return refuse(search, NULL, "its structs are nested past the limit of 200",
                  "select the columns that count");
  size_t start = search->name.size;
  for (int64_t i = 0; parent->children && i < parent->n_children; i++) {
    const ArrowSchema *field = parent->children[i];
    search->path[depth] = (size_t)i;
    search->name.size = start;
    if (depth > 0) buffer_add_byte(&search->name, '.');
    buffer_add_string(&search->name, field && field->name ? field->name : "");
    if (search->name.failed || !(is_struct(field) ? add_fields : add_column)(search, field, depth + 1))
      return false;
  }
  return true;
}

bool arrow_columns_find(const ArrowSchema *schema, const SheetRequest *request, Arena *arena, Names *names,
                        ArrowColumn **columns) {
  ColumnSearch search = {request, arena, .count = 0};
  bool ok = (is_struct(schema) || refuse(&search, NULL, "this is a single column, and no table",
                                         "give a data frame that holds it")) &&
            add_fields(&search, schema, 0) &&
            (search.count > 0 || refuse(&search, NULL, "this has no columns", "give a table of scores")) &&
            names_init(names, request->arena, search.names, search.count);
  buffer_free(&search.name);
  *columns = search.columns;
  return ok;
}

/* ---- Arrays ---- */

/* No array is near this long, and so no sum or product of its positions overflows. */
static const int64_t LONGEST = INT64_MAX >> 8;

static bool has_buffers(const ArrowArray *array, int64_t count) {
  if (!array || array->length < 0 || array->length > LONGEST || array->offset < 0 || array->offset > LONGEST)
    return false;
  return array->length == 0 || count == 0 ||
         (array->n_buffers >= count && array->buffers && (count == 1 || array->buffers[1]));
}

static const ArrowArray *child_of(const ArrowArray *array, size_t child) {
  return array->children && array->n_children > (int64_t)child ? array->children[child] : NULL;
}

static bool type_fits(const ArrowType *type, const ArrowArray *array) {
  static const int64_t BUFFERS[] = {
      [ARROW_BOOLEAN] = 2, [ARROW_SIGNED] = 2,    [ARROW_UNSIGNED] = 2, [ARROW_FLOAT] = 2,
      [ARROW_TIME] = 2,    [ARROW_DAYS] = 2,      [ARROW_MOMENT] = 2,   [ARROW_ZONED_MOMENT] = 2,
      [ARROW_TEXT] = 3,    [ARROW_TEXT_VIEW] = 3, [ARROW_STRUCT] = 1,   [ARROW_RUNS] = 0};
  if (!has_buffers(array, BUFFERS[type->kind])) return false;
  if (type->kind == ARROW_TEXT_VIEW && array->length > 0 && array->n_buffers > BUFFERS[type->kind])
    return array->buffers[array->n_buffers - 1];
  if (!type->values) return true;
  if (type->kind < ARROW_STRUCT) return array->length == 0 || type_fits(type->values, array->dictionary);
  const ArrowArray *values = child_of(array, type->child);
  if (!type_fits(type->values, values)) return false;
  if (type->kind == ARROW_STRUCT)
    return values->length >= array->offset + array->length || array->length == 0;
  return has_buffers(child_of(array, 0), 2) && values->length >= child_of(array, 0)->length;
}

bool arrow_column_fits(const ArrowColumn *column, const ArrowArray *batch) {
  return type_fits(column->type, batch);
}
