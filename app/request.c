/* The values come one by one, and each finds its place by its path, such as ".job.sheets[].id". */
#include "request.h"

#include "json_scanner.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
  Bytes string; /* The latest key or text, without its escapes. */
} Parser;

static const Member *member_here(const Parser *parser) {
  for (size_t i = 0; i < sizeof MEMBERS / sizeof *MEMBERS; i++)
    if (strcmp(parser->path, MEMBERS[i].path) == 0) return &MEMBERS[i];
  return NULL;
}

static void *field_of(const Parser *parser, const Member *member) {
  return (char *)parser->request + member->offset;
}

static bool refuse(Parser *parser, const Member *member, const char *fault) {
  snprintf(parser->request->fault, sizeof parser->request->fault, "the request's %s %s", member->path + 1,
           fault);
  return false;
}

static bool refuse_shape(Parser *parser, const Member *member) {
  return refuse(parser, member,
                member->shape == IS_COUNT   ? "is not a whole number of at most 9 digits"
                : member->shape == IS_ARRAY ? "is not an array"
                : member->shape == IS_OBJECT || member->shape == IS_FILE ? "is not an object"
                                                                         : "is not text");
}

static bool take_boolean(Parser *parser) {
  const Member *member = member_here(parser);
  return !member || refuse_shape(parser, member);
}

static bool take_number(Parser *parser, const char *digits, size_t size) {
  const Member *member = member_here(parser);
  if (!member) return true;
  if (member->shape != IS_COUNT || size > MOST_DIGITS) return refuse_shape(parser, member);
  size_t count = 0;
  for (size_t i = 0; i < size; i++) {
    if (digits[i] < '0' || digits[i] > '9') return refuse_shape(parser, member);
    count = count * 10 + (size_t)(digits[i] - '0');
  }
  *(size_t *)field_of(parser, member) = count;
  return true;
}

static bool take_string(Parser *parser, const char *bytes, size_t size) {
  const Member *member = member_here(parser);
  if (!member) return true;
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
  return bytes_write(text, bytes, size) || refuse(parser, member, "does not fit in memory");
}

static bool add_file(Parser *parser, const Member *member) {
  FileList *list = field_of(parser, member);
  if (list->count == (strchr(member->path, '[') ? MOST_FILES : 1))
    return refuse(parser, member, "has too many files");
  FileReference *items = realloc(list->items, (list->count + 1) * sizeof *items);
  if (!items) return refuse(parser, member, "does not fit in memory");
  items[list->count++] = (FileReference){0};
  list->items = items;
  return true;
}

static bool descend(Parser *parser) {
  if (parser->depth == DEEPEST) return false;
  parser->starts[parser->depth++] = strlen(parser->path);
  return true;
}

static bool ascend(Parser *parser) {
  parser->path[parser->starts[--parser->depth]] = '\0';
  return true;
}

static bool open_object(Parser *parser) {
  const Member *member = member_here(parser);
  if (member && member->shape != IS_OBJECT && member->shape != IS_FILE) return refuse_shape(parser, member);
  return (!member || member->shape == IS_OBJECT || add_file(parser, member)) && descend(parser);
}

static bool open_array(Parser *parser) {
  const Member *member = member_here(parser);
  if (member && member->shape != IS_ARRAY) return refuse_shape(parser, member);
  if (!descend(parser)) return false;
  memcpy(parser->path + parser->starts[parser->depth - 1], "[]", sizeof "[]");
  return true;
}

/* Only letters go into the path, so that no key can pass for several steps of one. */
static void take_key(Parser *parser, const char *key, size_t size) {
  char *end = parser->path + parser->starts[parser->depth - 1];
  *end++ = '.';
  for (size_t i = 0; i < size && i < LONGEST_KEY; i++)
    *end++ = (char)(key[i] >= 'a' && key[i] <= 'z' ? key[i] : '?');
  *end = '\0';
}

static bool unescape(Parser *parser, JsonSpelling spelling) {
  Bytes *string = &parser->string;
  string->size = 0;
  if (!bytes_write(string, spelling.bytes, spelling.size)) return false;
  if (spelling.has_escapes) string->size = json_unescape(spelling, string->bytes);
  return true;
}

static bool take_token(Parser *parser, JsonKind kind, const JsonToken *token) {
  const Bytes *string = &parser->string;
  if (token->key.bytes) {
    if (!unescape(parser, token->key)) return false;
    take_key(parser, string->bytes, string->size);
  }
  switch (kind) {
  case JSON_STRING: return unescape(parser, token->value) && take_string(parser, string->bytes, string->size);
  case JSON_NUMBER: return take_number(parser, token->value.bytes, token->value.size);
  case JSON_TRUTH: return take_boolean(parser);
  case JSON_OBJECT: return open_object(parser);
  case JSON_ARRAY: return open_array(parser);
  case JSON_CLOSE: return ascend(parser);
  default: return kind == JSON_NULL;
  }
}

/* The text must be one value. */
static bool parse(Parser *parser, const char *json, size_t size) {
  if (size == 0) return false;
  JsonScanner scanner = {.at = json, .end = json + size};
  JsonToken token = {0};
  do {
    JsonKind kind = json_scan(&scanner, NULL, &token);
    if (kind >= JSON_MORE || !take_token(parser, kind, &token)) return false;
  } while (scanner.depth > 0);
  return json_scan(&scanner, NULL, &token) == JSON_MORE && json_may_end(&scanner);
}

static bool is_whole(const FileList *list) {
  for (size_t i = 0; i < list->count; i++)
    if (!list->items[i].name.bytes || !list->items[i].id.bytes || !is_id(list->items[i].id.bytes))
      return false;
  return true;
}

bool is_id(const char *text) { return strspn(text, "0123456789abcdef") == ID_DIGITS && !text[ID_DIGITS]; }

bool request_read(Request *request, const char *json, size_t size) {
  *request = (Request){.from = ABSENT,
                       .count = ABSENT,
                       .line = ABSENT,
                       .row = ABSENT,
                       .other = ABSENT,
                       .fault = "the request is not JSON of the shape that the app sends"};
  Parser parser = {.request = request};
  bool ok = parse(&parser, json, size);
  bytes_free(&parser.string);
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
