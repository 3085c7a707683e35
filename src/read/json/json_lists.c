#include "read/json/json_lists.h"

#include "base/text/case_fold.h"
#include "base/text/display.h"
#include "read/json/json_parser.h"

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
  size_t depth;
  size_t list_depth;   /* Of the list that is open, or 0. */
  size_t passed_depth; /* Of an array within one of its rows, or 0. */
  bool in_header;      /* Its first row is open, and is an array. */
  bool is_complete;
  Buffer path, folded;
  size_t prefixes[JSON_NESTING_LIMIT + 1];
  Held by_object, by_list;
  RowList *lists;
  size_t count;
} Look;

static bool note_name(Look *look, Text name) {
  Held *held = look->list_depth > 0 ? &look->by_list : &look->by_object;
  if (held->count == look->wanted->count || text_valid_prefix(name) < name.size) return true;
  look->folded.size = 0;
  case_fold_name(&look->folded, name);
  for (size_t cursor = 0, at = 0; names_next_alike(look->wanted, buffer_text(&look->folded), &cursor, &at);) {
    held->count += !held->has[at];
    held->has[at] = true;
  }
  return !look->folded.failed;
}

static int on_null(void *context) {
  Look *look = context;
  if (look->depth == look->list_depth) look->lists[look->count - 1].is_plain = true;
  return true;
}

static int on_boolean(void *look, int value) {
  (void)value;
  return on_null(look);
}

static int on_number(void *look, const char *bytes, size_t size) {
  (void)bytes;
  (void)size;
  return on_null(look);
}

static int on_string(void *context, const unsigned char *bytes, size_t size) {
  Look *look = context;
  return look->in_header ? note_name(look, (Text){(const char *)bytes, size}) : on_null(look);
}

static int on_key(void *context, const unsigned char *bytes, size_t size) {
  Look *look = context;
  if (look->passed_depth > 0) return true;
  look->path.size = look->prefixes[look->depth];
  buffer_add(&look->path, (Text){(const char *)bytes, size});
  size_t start = look->list_depth > 0 ? look->prefixes[look->list_depth + 1] : 0;
  Text name = text_slice(buffer_text(&look->path), start, look->path.size);
  return !look->path.failed && (name.size > LONGEST_PATH || note_name(look, name));
}

static int on_object_start(void *context) {
  Look *look = context;
  if (++look->depth > JSON_NESTING_LIMIT) return false;
  if (look->list_depth > 0 && look->depth == look->list_depth + 1) {
    look->lists[look->count - 1].rows++;
    look->path.size = look->lists[look->count - 1].name.size;
  }
  if (look->depth > 1 && look->passed_depth == 0) buffer_add_byte(&look->path, '.');
  look->prefixes[look->depth] = look->path.size;
  return true;
}

static int on_object_end(void *context) {
  Look *look = context;
  look->is_complete = --look->depth == 0;
  return !look->is_complete;
}

static bool open_list(Look *look) {
  Text name = buffer_text(&look->path);
  RowList *list = arena_push(look->arena, &look->lists, &look->count, sizeof *list);
  if (!list || name.size > LONGEST_PATH) return false;
  *list = (RowList){{arena_string(look->arena, name.bytes, name.size), name.size}, .number = look->count - 1};
  memset(look->by_list.has, 0, look->wanted->count * sizeof(bool));
  look->by_list.count = 0;
  look->list_depth = look->depth;
  return list->name.bytes;
}

static void close_list(Look *look) {
  look->lists[look->count - 1].held = look->by_list.count;
  look->list_depth = 0;
}

static int on_array_start(void *context) {
  Look *look = context;
  if (++look->depth > JSON_NESTING_LIMIT) return false;
  if (look->list_depth == 0) return open_list(look);
  if (look->depth == look->list_depth + 1) look->in_header = look->lists[look->count - 1].rows++ == 0;
  if (look->passed_depth == 0) look->passed_depth = look->depth;
  return true;
}

static int on_array_end(void *context) {
  Look *look = context;
  look->in_header = false;
  if (look->depth == look->passed_depth) look->passed_depth = 0;
  if (look->depth-- == look->list_depth) close_list(look);
  return true;
}

static const yajl_callbacks CALLBACKS = {
    .yajl_null = on_null,
    .yajl_boolean = on_boolean,
    .yajl_number = on_number,
    .yajl_string = on_string,
    .yajl_start_map = on_object_start,
    .yajl_map_key = on_key,
    .yajl_end_map = on_object_end,
    .yajl_start_array = on_array_start,
    .yajl_end_array = on_array_end,
};

/* Sets whether the file is one object, as far as the look reaches. */
static bool look_over(Look *look, JsonParser *parser, Stream *stream, bool *is_one_object) {
  Text ahead = {0};
  size_t done = 0;
  JsonVerdict verdict = JSON_TAKEN;
  while (verdict == JSON_TAKEN && done < ROW_BYTES_LIMIT) {
    size_t size = size_max(done, FIRST_LOOK_BYTES);
    if (!stream_peek(stream, done + size + JSON_LOOKAHEAD_BYTES, &ahead)) return false;
    if (ahead.size == done ||
        (done == 0 && !text_starts_with(text_trim(text_slice(ahead, 0, size_min(ahead.size, size))), "{")))
      return true;
    size = size_min(size, ahead.size - done);
    verdict = json_parser_feed(parser, text_slice(ahead, done, ahead.size), &size);
    done += look->is_complete ? yajl_get_bytes_consumed(parser->handle) : size;
  }
  if (look->list_depth > 0) close_list(look);
  *is_one_object = verdict == JSON_TAKEN;
  if (!look->is_complete) return true;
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
  JsonParser parser = {0};
  bool is_one_object = false;
  bool ok = !arena->failed && json_parser_init(&parser, &CALLBACKS, &look) &&
            look_over(&look, &parser, stream, &is_one_object) && !arena->failed && !parser.arena.failed &&
            !parser.mended.failed && !look.path.failed && !look.folded.failed;
  json_parser_free(&parser);
  buffer_free(&look.path);
  buffer_free(&look.folded);
  *lists = (JsonLists){.seen = look.count};
  return ok && (!is_one_object || choose(lists, &look, request));
}
