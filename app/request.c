/* yajl gives the values one by one, and each finds its place by its path, such as ".job.sheets[].id". */
#include "request.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <yajl/yajl_parse.h>

enum { DEEPEST = 8, LONGEST_KEY = 24, MOST_DIGITS = 9 };

typedef enum { IS_TEXT, IS_COUNT, IS_OBJECT, IS_ARRAY, IS_FILE, IS_ID, IS_NAME } Shape;

typedef struct {
  const char *path;
  Shape shape;
  size_t offset; /* In a Request. */
} Member;

#define MEMBER(path, shape, field)                                                                           \
  { path, shape, offsetof(Request, field) }
#define FILE_AT(path, field)                                                                                 \
  MEMBER(path, IS_FILE, field), MEMBER(path ".id", IS_ID, field), MEMBER(path ".name", IS_NAME, field)

static const Member MEMBERS[] = {
    MEMBER(".ask", IS_TEXT, ask),     MEMBER(".kind", IS_TEXT, kind),   MEMBER(".what", IS_TEXT, what),
    MEMBER(".text", IS_TEXT, text),   MEMBER(".from", IS_COUNT, from),  MEMBER(".count", IS_COUNT, count),
    MEMBER(".line", IS_COUNT, line),  MEMBER(".row", IS_COUNT, row),    MEMBER(".other", IS_COUNT, other),
    FILE_AT(".file", file),           {".job", IS_OBJECT, 0},           MEMBER(".job.rules", IS_TEXT, rules),
    {".job.sheets", IS_ARRAY, 0},     FILE_AT(".job.sheets[]", sheets), {".job.tables", IS_ARRAY, 0},
    FILE_AT(".job.tables[]", tables), FILE_AT(".job.since", since),
};

typedef struct {
  Request *request;
  char path[DEEPEST * (LONGEST_KEY + 1) + 1];
  size_t starts[DEEPEST]; /* The length of the path of each object or array that is open. */
  size_t depth;
} Parser;

static const Member *member_here(const Parser *parser) {
  for (size_t i = 0; i < sizeof MEMBERS / sizeof *MEMBERS; i++)
    if (strcmp(parser->path, MEMBERS[i].path) == 0) return &MEMBERS[i];
  return NULL;
}

static void *field_of(const Parser *parser, const Member *member) {
  return (char *)parser->request + member->offset;
}

static int refuse(Parser *parser, const Member *member, const char *fault) {
  snprintf(parser->request->fault, sizeof parser->request->fault, "the request's %s %s", member->path + 1,
           fault);
  return 0;
}

static int refuse_shape(Parser *parser, const Member *member) {
  return refuse(parser, member,
                member->shape == IS_COUNT   ? "is not a whole number of at most 9 digits"
                : member->shape == IS_ARRAY ? "is not an array"
                : member->shape == IS_OBJECT || member->shape == IS_FILE ? "is not an object"
                                                                         : "is not text");
}

static int take_boolean(void *context, int value) {
  (void)value;
  const Member *member = member_here(context);
  return !member || refuse_shape(context, member);
}

static int take_number(void *context, const char *digits, size_t size) {
  const Member *member = member_here(context);
  if (!member) return 1;
  if (member->shape != IS_COUNT || size > MOST_DIGITS) return refuse_shape(context, member);
  size_t count = 0;
  for (size_t i = 0; i < size; i++) {
    if (digits[i] < '0' || digits[i] > '9') return refuse_shape(context, member);
    count = count * 10 + (size_t)(digits[i] - '0');
  }
  *(size_t *)field_of(context, member) = count;
  return 1;
}

static int take_string(void *context, const unsigned char *bytes, size_t size) {
  Parser *parser = context;
  const Member *member = member_here(parser);
  if (!member) return 1;
  Bytes *text = field_of(parser, member);
  if (member->shape == IS_ID || member->shape == IS_NAME) {
    const FileList *list = field_of(parser, member);
    FileReference *file = &list->items[list->count - 1];
    text = member->shape == IS_ID ? &file->id : &file->name;
  } else if (member->shape != IS_TEXT) {
    return refuse_shape(parser, member);
  }
  /* The library finds a NUL in the rules, and says where it is. */
  if (text != &parser->request->rules && memchr(bytes, '\0', size))
    return refuse(parser, member, "holds a NUL");
  text->size = 0;
  return bytes_write(text, (const char *)bytes, size) || refuse(parser, member, "does not fit in memory");
}

static int add_file(Parser *parser, const Member *member) {
  FileList *list = field_of(parser, member);
  if (list->count == (strchr(member->path, '[') ? MOST_FILES : 1))
    return refuse(parser, member, "has too many files");
  FileReference *items = realloc(list->items, (list->count + 1) * sizeof *items);
  if (!items) return refuse(parser, member, "does not fit in memory");
  items[list->count++] = (FileReference){0};
  list->items = items;
  return 1;
}

static int descend(Parser *parser) {
  if (parser->depth == DEEPEST) return 0;
  parser->starts[parser->depth++] = strlen(parser->path);
  return 1;
}

static int ascend(void *context) {
  Parser *parser = context;
  parser->path[parser->starts[--parser->depth]] = '\0';
  return 1;
}

static int open_object(void *context) {
  const Member *member = member_here(context);
  if (member && member->shape != IS_OBJECT && member->shape != IS_FILE) return refuse_shape(context, member);
  return (!member || member->shape == IS_OBJECT || add_file(context, member)) && descend(context);
}

static int open_array(void *context) {
  Parser *parser = context;
  const Member *member = member_here(parser);
  if (member && member->shape != IS_ARRAY) return refuse_shape(parser, member);
  if (!descend(parser)) return 0;
  memcpy(parser->path + parser->starts[parser->depth - 1], "[]", sizeof "[]");
  return 1;
}

/* Only letters go into the path, so that no key can pass for several steps of one. */
static int take_key(void *context, const unsigned char *key, size_t size) {
  Parser *parser = context;
  char *end = parser->path + parser->starts[parser->depth - 1];
  *end++ = '.';
  for (size_t i = 0; i < size && i < LONGEST_KEY; i++)
    *end++ = (char)(key[i] >= 'a' && key[i] <= 'z' ? key[i] : '?');
  *end = '\0';
  return 1;
}

static bool is_whole(const FileList *list) {
  for (size_t i = 0; i < list->count; i++)
    if (!list->items[i].name.bytes || !list->items[i].id.bytes || !is_id(list->items[i].id.bytes))
      return false;
  return true;
}

bool is_id(const char *text) { return strspn(text, "0123456789abcdef") == ID_DIGITS && !text[ID_DIGITS]; }

bool request_read(Request *request, const char *json, size_t size) {
  static const yajl_callbacks CALLBACKS = {.yajl_boolean = take_boolean,
                                           .yajl_number = take_number,
                                           .yajl_string = take_string,
                                           .yajl_start_map = open_object,
                                           .yajl_map_key = take_key,
                                           .yajl_end_map = ascend,
                                           .yajl_start_array = open_array,
                                           .yajl_end_array = ascend};
  *request = (Request){.from = ABSENT,
                       .count = ABSENT,
                       .line = ABSENT,
                       .row = ABSENT,
                       .other = ABSENT,
                       .fault = "the request is not JSON of the shape that the app sends"};
  Parser parser = {.request = request};
  yajl_handle handle = yajl_alloc(&CALLBACKS, NULL, &parser);
  bool ok = handle && yajl_parse(handle, (const unsigned char *)json, size) == yajl_status_ok &&
            yajl_complete_parse(handle) == yajl_status_ok;
  if (handle) yajl_free(handle);
  if (!ok) return false;
  snprintf(request->fault, sizeof request->fault,
           "each file of a request needs a name, and an id of 32 hex digits");
  return is_whole(&request->sheets) && is_whole(&request->tables) && is_whole(&request->since) &&
         is_whole(&request->file);
}

static void free_files(FileList *list) {
  for (size_t i = 0; i < list->count; i++) {
    bytes_free(&list->items[i].id);
    bytes_free(&list->items[i].name);
  }
  free(list->items);
}

void request_free(Request *request) {
  bytes_free(&request->ask);
  bytes_free(&request->kind);
  bytes_free(&request->what);
  bytes_free(&request->text);
  bytes_free(&request->rules);
  free_files(&request->sheets);
  free_files(&request->tables);
  free_files(&request->since);
  free_files(&request->file);
}
