#include "read/json/json_lists.h"

#include "base/text/case_fold.h"
#include "base/text/display.h"
#include "read/json/json_scanner.h"

enum { FIRST_LOOK_BYTES = 4 << 10, LONGEST_PATH = 4 << 10 };

/* As a sheet's name, this stands for the outer object, taken as one row. */
static const char OBJECT_ITSELF[] = ".";

/* Which of the wanted names something has among its keys. */
typedef struct {
  bool *has;
  size_t count;
} Held;

typedef struct {
  Text name;
  size_t number, rows, held;
  bool is_plain; /* It holds a value that is no row. */
} RowList;

typedef struct {
  const Names *wanted;
  Arena *arena;
  size_t list_depth;   /* Of the list that is open, or 0. */
  size_t passed_depth; /* Of an array within one of its rows, or 0. */
  bool in_header;      /* Its first row is open, and is an array. */
  Buffer path, folded, unescaped;
  size_t prefixes[JSON_NESTING_LIMIT + 1];
  Held by_object, by_list;
  RowList *lists;
  size_t count;
} Look;

static bool note_name(Look *look, Text name) {
  Held *held = look->list_depth > 0 ? &look->by_list : &look->by_object;
  if (held->count == look->wanted->count) return true;
  look->folded.size = 0;
  case_fold_name(&look->folded, name);
  for (size_t cursor = 0, at = 0; names_next_alike(look->wanted, buffer_text(&look->folded), &cursor, &at);) {
    held->count += !held->has[at];
    held->has[at] = true;
  }
  return !look->folded.failed;
}

/* It lasts until the next call. */
static Text string_text(Look *look, JsonSpelling string) {
  if (!string.has_escapes) return (Text){string.bytes, string.size};
  char *room = buffer_room(&look->unescaped, string.size);
  return (Text){room, room ? json_unescape(string, room) : 0};
}

static bool take_key(Look *look, const JsonToken *token) {
  look->path.size = look->prefixes[token->depth];
  buffer_add(&look->path, string_text(look, token->key));
  if (look->path.failed) return false;
  size_t start = look->list_depth > 0 ? look->prefixes[look->list_depth + 1] : 0;
  Text name = text_slice(buffer_text(&look->path), start, look->path.size);
  return name.size > LONGEST_PATH || note_name(look, name);
}

/* `depth` is the object's own, here and for an array. */
static void open_object(Look *look, size_t depth) {
  if (look->list_depth > 0 && depth == look->list_depth + 1) {
    look->lists[look->count - 1].rows++;
    look->path.size = look->lists[look->count - 1].name.size;
  }
  if (depth > 1 && look->passed_depth == 0) buffer_add_byte(&look->path, '.');
  look->prefixes[depth] = look->path.size;
}

static bool open_list(Look *look, size_t depth) {
  Text name = buffer_text(&look->path);
  RowList *list = arena_push(look->arena, &look->lists, &look->count, sizeof *list);
  if (!list || name.size > LONGEST_PATH) return false;
  *list = (RowList){{arena_string(look->arena, name.bytes, name.size), name.size}, .number = look->count - 1};
  memset(look->by_list.has, 0, look->wanted->count * sizeof(bool));
  look->by_list.count = 0;
  look->list_depth = depth;
  return list->name.bytes;
}

static void close_list(Look *look) {
  look->lists[look->count - 1].held = look->by_list.count;
  look->list_depth = 0;
}

static bool open_array(Look *look, size_t depth) {
  if (look->list_depth == 0) return open_list(look, depth);
  if (depth == look->list_depth + 1) look->in_header = look->lists[look->count - 1].rows++ == 0;
  if (look->passed_depth == 0) look->passed_depth = depth;
  return true;
}

/* False where the look must end. */
static bool take_token(Look *look, JsonKind kind, const JsonToken *token) {
  size_t depth = token->depth;
  if (token->key.bytes && look->passed_depth == 0 && !take_key(look, token)) return false;
  if (kind == JSON_ARRAY) return open_array(look, depth + 1);
  if (kind == JSON_STRING && look->in_header) return note_name(look, string_text(look, token->value));
  bool is_in_list = look->list_depth > 0 && depth == look->list_depth;
  if (kind == JSON_OBJECT) {
    open_object(look, depth + 1);
  } else if (kind == JSON_CLOSE) {
    if (depth == look->passed_depth) {
      look->passed_depth = 0;
      look->in_header = false;
    }
    if (is_in_list) close_list(look);
  } else if (is_in_list) {
    look->lists[look->count - 1].is_plain = true;
  }
  return true;
}

/* Gives JSON_CLOSE at the end of the first value, which must be an object, or else why it stopped sooner. */
static JsonKind take_tokens(Look *look, JsonScanner *scanner) {
  for (JsonToken token = {0};;) {
    JsonKind kind = json_scan(scanner, NULL, &token);
    if (kind >= JSON_MORE || scanner->depth == 0) return kind;
    if (!scanner->is_object[1] || !take_token(look, kind, &token)) return JSON_INVALID;
  }
}

/* Sets whether the file is one object, as far as the look reaches. */
static bool look_over(Look *look, Stream *stream, bool *is_one_object) {
  JsonScanner scanner = {0};
  Text ahead = {0};
  size_t done = 0;
  JsonKind kind = JSON_MORE;
  for (size_t reach = FIRST_LOOK_BYTES; kind == JSON_MORE && reach <= ROW_BYTES_LIMIT; reach *= 2) {
    if (!stream_peek(stream, reach, &ahead)) return false;
    if (ahead.size == done) return true;
    scanner.at = ahead.bytes + done;
    scanner.end = ahead.bytes + size_min(ahead.size, reach);
    kind = take_tokens(look, &scanner);
    done = (size_t)(scanner.at - ahead.bytes);
    if (kind == JSON_MORE && (ahead.size < reach || scanner.depth == 0)) return true;
  }
  if (look->list_depth > 0) close_list(look);
  *is_one_object = kind == JSON_MORE;
  if (kind != JSON_CLOSE) return true;
  if (!stream_peek(stream, done + FIRST_LOOK_BYTES, &ahead)) return false;
  while (done < ahead.size && ascii_is_space(ahead.bytes[done])) done++;
  *is_one_object = done == ahead.size;
  return true;
}

/* Both the object and a list in it have the rules' columns, and the options do not say which is meant. */
static bool stop_for_both(const RowList *list, const SheetRequest *request) {
  const Input *input = request->input;
  return doubt_stop(request->diagnostics, input->allowed, DOUBT_SEVERAL_SHEETS, input_location(input, 0, 0),
                    (Facts){.cell = list->name, .other = text_of(OBJECT_ITSELF), .lookup = input->lookup},
                    "the rules' columns are in the list %s, and also in the object around it, \"%s\", which "
                    "would be one row; say which is meant",
                    quoted(list->name).text, OBJECT_ITSELF);
}

/* A list fits if it has most of the columns that the best has, since its rows may just lack a key. */
static bool choose(JsonLists *lists, Look *look, const SheetRequest *request) {
  const SheetOptions *options = request->options;
  size_t count = 0;
  const RowList *best = look->lists;
  for (size_t i = 0; i < look->count; i++) {
    /* Where the rules name no column, nothing shows that an empty list is where the rows would be. */
    if (look->lists[i].is_plain || (look->lists[i].rows == 0 && look->wanted->count == 0)) continue;
    look->lists[count] = look->lists[i];
    if (look->lists[count].held > best->held) best = &look->lists[count];
    count++;
  }
  if (count == 0 || (options->sheet_count > 0 && text_is_word(options->sheets[0], OBJECT_ITSELF)))
    return true;
  size_t own = look->by_object.count;
  if (own > 0 && own >= best->held) {
    if (best->held < look->wanted->count) return true;
    if (options->sheet_count == 0 && !request->wants_any_sheet) return stop_for_both(best, request);
  }
  Candidate *candidates = arena_array(look->arena, count, sizeof *candidates);
  if (!candidates) return false;
  for (size_t i = 0; i < count; i++) {
    const RowList *list = &look->lists[i];
    bool fits = list->rows > 0 && (look->wanted->count == 0 || 2 * list->held > best->held);
    candidates[i] = (Candidate){list->name, .fits = fits, .merit = 1 + list->rows};
  }
  if (!choice_make(&lists->chosen, look->arena, candidates, count, request)) return false;
  for (size_t i = 0; i < lists->chosen.count; i++)
    lists->chosen.items[i] = look->lists[lists->chosen.items[i]].number;
  return true;
}

bool json_lists_choose(JsonLists *lists, Arena *arena, Stream *stream, const SheetRequest *request) {
  size_t wanted = request->wanted->count;
  Look look = {request->wanted, arena, .by_object.has = arena_zeroed(arena, wanted, sizeof(bool)),
               .by_list.has = arena_zeroed(arena, wanted, sizeof(bool))};
  bool is_one_object = false;
  bool ok = !arena->failed && look_over(&look, stream, &is_one_object) && !arena->failed &&
            !look.unescaped.failed && !look.path.failed && !look.folded.failed;
  buffer_free(&look.unescaped);
  buffer_free(&look.path);
  buffer_free(&look.folded);
  *lists = (JsonLists){.seen = look.count};
  return ok && (!is_one_object || choose(lists, &look, request));
}
