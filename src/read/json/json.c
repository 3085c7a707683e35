/* Finds the rows in JSON, and the key of each value in them. */
#include "read/json/json.h"

#include "read/json/json_flat.h"
#include "read/json/json_keys.h"
#include "read/json/json_lists.h"
#include "read/json/json_parser.h"
#include "read/json/json_queue.h"

enum {
  HEADER_BYTES = 1 << 20, /* Objects that begin within these give the columns. */
  CHUNK_BYTES = 64 << 10,
};

typedef struct {
  Records records;
  Stream *stream;
  const SheetRequest *request;
  JsonParser parser;
  bool failed, finished, header_given;
  bool is_at_rest; /* At the start of a line, with no value open: yajl need not see the next one. */

  Text chunk;      /* With the bytes that have been peeked after it. */
  uint64_t offset; /* Of the chunk in the stream. */
  size_t counted;  /* `line` is that of this byte of the chunk. */
  uint64_t line;

  size_t depth;
  size_t list_depth;  /* Of the array that holds the rows, while it is open; otherwise 0. */
  size_t row_depth;   /* Of the row's own object or array; 0 between rows. */
  size_t array_depth; /* Of the array that is being passed over, or 0. */
  size_t outer_depth; /* Of the object whose inner list is open, or 0. */
  uint64_t row_line, first_line;
  uint64_t row_offset; /* Where the row began, or between rows where the last one ended. */
  size_t path_bytes;   /* Spelling out nested keys counts toward the row's size. */
  Buffer path;
  size_t prefixes[JSON_NESTING_LIMIT + 1]; /* For each depth, the part of `path` that its keys share. */
  JsonKeys keys;

  Arena arena;
  JsonLists lists;
  size_t list_count; /* So far. */
  bool is_array_row, is_header_row;
  size_t position; /* Of the next value in an array row. */
  Text *headings;  /* Of the list's array rows. */
  size_t heading_count;

  JsonQueue queue;
} JsonReader;

static void count_lines(JsonReader *json, size_t end) {
  for (size_t at = json->counted; at < end; at++) {
    char byte = json->chunk.bytes[at];
    json->line +=
        byte == '\n' || (byte == '\r' && at + 1 < json->chunk.size && json->chunk.bytes[at + 1] != '\n');
  }
  json->counted = size_max(json->counted, end);
}

static size_t consumed(const JsonReader *json) {
  return size_min(yajl_get_bytes_consumed(json->parser.handle), json->chunk.size);
}

/* The line of the last byte that the parser took. */
static uint64_t current_line(JsonReader *json) {
  count_lines(json, size_max(consumed(json), 1) - 1);
  return json->line;
}

static bool refuse(JsonReader *json, uint64_t line, const char *message) {
  json->failed = true;
  return diagnostics_fail_as(json->request->diagnostics, "bad-json", PODIUM_BAD_DATA,
                             input_location(json->request->input, line, 0), "%s", message);
}

static bool check_row_size(JsonReader *json, uint64_t offset) {
  if (offset - json->row_offset + json->path_bytes <= ROW_BYTES_LIMIT) return true;
  return refuse(json, json->row_depth > 0 ? json->row_line : json->line,
                "this object is larger than 16 MiB, the limit for a row; give an array of objects, or one "
                "object a line");
}

static bool refuse_with_cure(JsonReader *json, const char *message, const char *option) {
  json->failed = true;
  return diagnostics_fail_as(json->request->diagnostics, "bad-json", PODIUM_BAD_DATA,
                             input_location(json->request->input, current_line(json), 0), "%s %s", message,
                             input_read_statement(json->request->input, option).text);
}

static bool check_encoding(JsonReader *json, Text text) {
  return text_valid_prefix(text) == text.size ||
         refuse_with_cure(json, "this text is not UTF-8; save the file as UTF-8, or name its encoding with",
                          "encoding NAME");
}

/* A late key matters if it is an expected one or, for a message, may be the nearest to one that is lacking.
 */
static bool matters(JsonReader *json, Text path) {
  JsonKeys *keys = &json->keys;
  if (!keys->is_settled) return true;
  bool has_room = keys->count < COLUMNS_LIMIT / 2 && keys->bytes + path.size < ROW_BYTES_LIMIT / 2;
  return (keys->lacking.count > 0 && has_room) || json_keys_match(keys, &keys->expected, path) != JSON_NONE;
}

/* JSON_NONE after a failure. */
static int add_key(JsonReader *json, Text path) {
  if (json->keys.count == COLUMNS_LIMIT)
    refuse(json, current_line(json), "there are more than 16,384 different keys, the limit for columns");
  else if (json->keys.bytes + path.size > ROW_BYTES_LIMIT)
    refuse(json, current_line(json), "the keys are larger than 16 MiB in all, the limit for a row");
  return json->failed ? JSON_NONE : json_keys_add(&json->keys, path);
}

/* "score" in some objects and "Score" in others are one column. Side by side in one object, they are two. */
static bool give_column(JsonReader *json, int key) {
  int alike = json_keys_alike_column(&json->keys, json->keys.keys[key].path);
  bool is_taken = alike != JSON_NONE && json_queue_open_row_has(&json->queue, &json->keys, alike);
  return json_keys_give_column(&json->keys, key, is_taken ? JSON_NONE : alike);
}

/* Its `key` is filled in here. */
static inline bool queue_field(JsonReader *json, Text path, JsonField field, bool makes_column) {
  field.key = json_keys_find(&json->keys, path);
  if (field.key == JSON_NONE) {
    if (!matters(json, path)) return !json->keys.folded.failed;
    field.key = add_key(json, path);
    if (field.key == JSON_NONE) return false;
  }
  if (!json->keys.keys[field.key].has_values && makes_column && !give_column(json, field.key)) return false;
  return json_queue_push(&json->queue, field);
}

/* Whether this is in an object that holds the rows under a key, and not among those rows. */
static bool is_around_rows(const JsonReader *json) {
  return json->lists.chosen.count > 0 && json->list_depth == 0;
}

static bool add_heading(JsonReader *json, Text name) {
  if (json->heading_count == COLUMNS_LIMIT)
    return refuse(json, current_line(json), "this row has more than 16,384 columns, the limit");
  Text *heading = arena_push(&json->arena, &json->headings, &json->heading_count, sizeof *heading);
  if (heading) *heading = (Text){arena_string(&json->arena, name.bytes, name.size), name.size};
  return !json->arena.failed;
}

/* Puts the heading of an array row's next value in `path`. The header row's values are those headings. They
 * go on as blanks, so that each makes its column. */
static bool name_next_value(JsonReader *json, Text *value, CellKind kind) {
  if (json->is_header_row) {
    if (kind != CELL_TYPED)
      return refuse_with_cure(
          json,
          "the first array should name the columns, but it holds more than text; add one that does, or write",
          "no-header");
    if (!add_heading(json, *value)) return false;
    value->size = 0;
  }
  json->path.size = 0;
  if (json->request->options->no_header)
    column_letters_print(++json->position, &json->path);
  else if (json->position < json->heading_count)
    buffer_add(&json->path, json->headings[json->position++]);
  else
    return refuse(json, current_line(json), "this array is longer than the first, which names the columns");
  return !json->path.failed;
}

/* Queues a value for the key in `path`. `depth` is that of the object or array which holds it. */
static bool add_field(JsonReader *json, size_t depth, Text text, CellKind kind, bool makes_column) {
  if (json->array_depth > 0) return true;
  if (json->row_depth == 0)
    return (depth > 0 && is_around_rows(json)) ||
           refuse(json, current_line(json),
                  "this is not an object; give an array of objects, or one object a line, such as "
                  "{\"entry\": \"Ash\", \"score\": 8.5}");
  if (json->is_array_row && depth == json->row_depth && !name_next_value(json, &text, kind)) return false;
  JsonField field = {.kind = kind, .at = json->queue.texts.size, .size = text.size};
  buffer_add(&json->queue.texts, text);
  return !json->queue.texts.failed && queue_field(json, buffer_text(&json->path), field, makes_column);
}

static bool add_value(JsonReader *json, Text text, CellKind kind) {
  return add_field(json, json->depth, text, kind, true);
}

static bool begin_row(JsonReader *json, uint64_t offset) {
  json->row_line = current_line(json);
  json->row_offset = offset;
  if (json->first_line == 0) json->first_line = json->row_line;
  return json->keys.is_settled || offset < HEADER_BYTES || json->keys.column_count == 0 ||
         json_keys_settle(&json->keys);
}

static bool end_row(JsonReader *json, uint64_t offset) {
  if (!check_row_size(json, offset) || !json_queue_end_row(&json->queue, json->row_line)) return false;
  json->row_depth = json->path_bytes = 0;
  json->row_offset = offset;
  return true;
}

static int on_null(void *json) { return add_value(json, (Text){0}, CELL_TYPED); }

static int on_boolean(void *json, int value) {
  return add_value(json, text_of(value ? "true" : "false"), CELL_TYPED);
}

static int on_number(void *json, const char *bytes, size_t size) {
  return add_value(json, (Text){bytes, size}, CELL_PLAIN);
}

static int on_string(void *json, const unsigned char *bytes, size_t size) {
  Text text = {(const char *)bytes, size};
  return check_encoding(json, text) && add_value(json, text_trim(text), CELL_TYPED);
}

/* A list that began too late to be weighed against the others must not hold rows too. */
static bool check_unchosen_key(JsonReader *json, Text key) {
  if (json->array_depth == 0 || json->depth != json->array_depth + 1 ||
      json->list_count <= json->lists.seen || !choice_needs_contents(json->request->options))
    return true;
  if (json_keys_match(&json->keys, json->request->wanted, key) == JSON_NONE) return !json->keys.folded.failed;
  return refuse(json, current_line(json),
                "this is a further list of rows, past the first 16 MiB, the limit for choosing among lists; "
                "save each list as a file of its own");
}

static int on_key(void *context, const unsigned char *bytes, size_t size) {
  JsonReader *json = context;
  Text key = {(const char *)bytes, size};
  if (!check_encoding(json, key)) return false;
  if (json->row_depth == 0) return check_unchosen_key(json, key);
  if (json->array_depth > 0) return true;
  json->path.size = json->prefixes[json->depth];
  json->path_bytes += json->path.size;
  buffer_add(&json->path, key);
  return !json->path.failed && check_row_size(json, json->offset + consumed(json));
}

static bool descend(JsonReader *json) {
  return ++json->depth <= JSON_NESTING_LIMIT ||
         refuse(json, current_line(json), "this is nested more than 200 deep, the limit for JSON");
}

static bool open_row(JsonReader *json, bool is_array) {
  json->row_depth = json->depth;
  json->is_array_row = is_array;
  json->is_header_row = is_array && json->heading_count == 0 && !json->request->options->no_header;
  json->position = json->path.size = 0;
  return begin_row(json, json->offset + consumed(json) - 1) &&
         (json->outer_depth == 0 || json_queue_push_shared(&json->queue));
}

static int on_object_start(void *context) {
  JsonReader *json = context;
  if (!descend(json)) return false;
  if (json->array_depth > 0) return true;
  if (is_around_rows(json))
    return json->depth > 1 || json->list_count == 0 ||
           refuse(json, current_line(json),
                  "a second object follows the one that holds the rows; save each as a file of its own");
  if (json->row_depth == 0) {
    if (!open_row(json, false)) return false;
  } else {
    /* Where other rows have a plain value for this key, an object must not pass for a blank. */
    if (!add_field(json, json->depth - 1, text_of("a JSON object"), CELL_ERROR, false)) return false;
    buffer_add_byte(&json->path, '.');
  }
  json->prefixes[json->depth] = json->path.size;
  return !json->path.failed;
}

static bool is_inner_list(const JsonReader *json) {
  const Names *name = json->request->inner_list;
  return name && json->outer_depth == 0 && json->list_depth > 0 && json->depth == json->row_depth + 1 &&
         text_equal(buffer_text(&json->path), name->names[0]);
}

static bool open_inner_list(JsonReader *json) {
  json->request->input->has_inner_lists = true;
  json->outer_depth = json->row_depth;
  json->list_depth = json->depth;
  json->row_depth = 0;
  return json_queue_set_aside(&json->queue);
}

/* The rest of the object around it is passed over. */
static void close_list(JsonReader *json) {
  json->array_depth = json->outer_depth;
  json->list_depth = json->outer_depth > 0 ? json->outer_depth - 1 : 0;
  json->outer_depth = 0;
}

static int on_end(void *context) {
  JsonReader *json = context;
  size_t depth = json->depth--;
  if (depth == json->array_depth) json->array_depth = 0;
  if (depth == json->list_depth) close_list(json);
  return depth != json->row_depth || end_row(json, json->offset + consumed(json));
}

static void open_list(JsonReader *json) {
  const Choice *chosen = &json->lists.chosen;
  bool holds_rows = json->depth == 1;
  for (size_t i = 0; i < chosen->count; i++) holds_rows |= chosen->items[i] == json->list_count;
  json->list_count++;
  *(holds_rows ? &json->list_depth : &json->array_depth) = json->depth;
  json->headings = NULL;
  json->heading_count = 0;
}

static int on_array_start(void *context) {
  JsonReader *json = context;
  if (!descend(json)) return false;
  if (json->array_depth > 0) return true;
  if (json->row_depth == 0 && json->list_depth > 0) return open_row(json, true);
  if (json->row_depth == 0) {
    open_list(json);
    return true;
  }
  if (is_inner_list(json)) return open_inner_list(json);
  if (!add_field(json, json->depth - 1, text_of("a JSON array"), CELL_ERROR, true)) return false;
  json->array_depth = json->depth;
  return true;
}

static const yajl_callbacks CALLBACKS = {
    .yajl_null = on_null,
    .yajl_boolean = on_boolean,
    .yajl_number = on_number,
    .yajl_string = on_string,
    .yajl_start_map = on_object_start,
    .yajl_map_key = on_key,
    .yajl_end_map = on_end,
    .yajl_start_array = on_array_start,
    .yajl_end_array = on_end,
};

static bool refuse_syntax(JsonReader *json) {
  uint64_t line = current_line(json);
  Text reason = json_parser_reason(&json->parser);
  return reason.size > 0 &&
         diagnostics_fail_as(json->request->diagnostics, "bad-json", PODIUM_BAD_DATA,
                             input_location(json->request->input, line, 0), "this is not valid JSON: %.*s",
                             (int)reason.size, reason.bytes);
}

static bool finish(JsonReader *json) {
  json->finished = true;
  json->chunk = (Text){0};
  /* A line end brings out a string that is still open. */
  JsonVerdict verdict =
      json->depth == 0 ? json_parser_feed(&json->parser, text_of("\n"), &(size_t){1}) : JSON_INVALID;
  if (verdict == JSON_TAKEN) return json->keys.is_settled || json_keys_settle(&json->keys);
  return verdict != JSON_STOPPED &&
         refuse(json, json->row_depth > 0 ? json->row_line : json->line,
                "the JSON ends before it is complete; the file may have been cut short");
}

static bool take_flat_line(JsonReader *json, Text ahead, const FlatLine *line) {
  json->chunk = (Text){0};
  if (!begin_row(json, json->offset + line->start)) return false;
  size_t copy = json->queue.texts.size;
  buffer_add(&json->queue.texts, text_slice(ahead, 0, line->end));
  for (const FlatMember *member = line->members; member < line->members + line->count; member++) {
    JsonField field = {0, member->kind, copy + (size_t)(member->value.bytes - ahead.bytes),
                       member->value.size};
    if (!queue_field(json, member->key, field, true)) return false;
  }
  json->line++;
  return !json->queue.texts.failed && end_row(json, json->offset + line->end);
}

/* Gives yajl about `size` bytes, but stops after a line where the next may be flat. Sets how many it gave. */
static bool give_to_yajl(JsonReader *json, Text ahead, size_t *size) {
  bool is_in_array = json->depth > 0 && json->row_depth != 1;
  const char *feed = is_in_array ? NULL : memchr(ahead.bytes, '\n', *size);
  if (feed) *size = (size_t)(feed + 1 - ahead.bytes);
  json->chunk = ahead;
  json->counted = 0;
  JsonVerdict verdict = json_parser_feed(&json->parser, ahead, size);
  if (verdict == JSON_STOPPED || verdict == JSON_INVALID)
    return verdict == JSON_INVALID && refuse_syntax(json);
  count_lines(json, *size);
  if (verdict == JSON_HALF_PAIR)
    return refuse(json, json->line,
                  "a \\u escape here is half of a surrogate pair; give both halves, or neither");
  json->is_at_rest = json->depth == 0 && json->lists.chosen.count == 0 && ahead.bytes[*size - 1] == '\n';
  return true;
}

static bool parse_chunk(JsonReader *json) {
  /* yajl reads a token that was cut again from its start, so chunks grow with the row. */
  size_t size =
      size_max(CHUNK_BYTES, size_min((size_t)(json->offset - json->row_offset), ROW_BYTES_LIMIT / 8));
  Text ahead;
  if (!stream_peek(json->stream, size + JSON_LOOKAHEAD_BYTES, &ahead)) return false;
  if (ahead.size == 0) return finish(json);
  size = size_min(size, ahead.size);
  FlatLine line;
  for (size_t done = 0, taken = 0; done < size; done += taken) {
    Text rest = text_slice(ahead, done, ahead.size);
    bool is_flat = json->is_at_rest && flat_line_parse(rest, &line);
    taken = is_flat ? line.size : size - done;
    if (!(is_flat ? take_flat_line(json, rest, &line) : give_to_yajl(json, rest, &taken))) return false;
    stream_skip(json->stream, taken);
    json->offset += taken;
  }
  return check_row_size(json, json->offset);
}

static bool read_header(JsonReader *json) {
  const JsonKeys *keys = &json->keys;
  while (!keys->is_settled) {
    /* Until there is a column, there have been only empty rows. */
    if (keys->column_count == 0) json_queue_compact(&json->queue);
    if (!parse_chunk(json)) return false;
  }
  json->records.is_empty = keys->column_count == 0;
  json->records.lacking_count = keys->lacking.count;
  return json_queue_make_header(&json->queue, keys);
}

static bool json_next(Records *records, Record *record, bool *ended) {
  JsonReader *json = (JsonReader *)records;
  *ended = records->is_empty;
  if (!json->header_given) {
    json->header_given = true;
    *record = (Record){.cells = json->queue.cells, .count = json->queue.cell_count, .line = json->first_line};
    return true;
  }
  while (!json_queue_has_row(&json->queue) && !json->finished) {
    json_queue_compact(&json->queue);
    if (!parse_chunk(json)) return false;
  }
  *ended = !json_queue_has_row(&json->queue);
  if (*ended) return json_keys_list(&json->keys, json->request->arena, &json->request->input->keys);
  json_queue_give_row(&json->queue, &json->keys, record);
  return true;
}

static void json_close(Records *records) {
  JsonReader *json = (JsonReader *)records;
  json_parser_free(&json->parser);
  json_keys_free(&json->keys);
  arena_free(&json->arena);
  buffer_free(&json->path);
  json_queue_free(&json->queue);
  memory_free(json);
}

Records *json_open(Stream *stream, const SheetRequest *request) {
  JsonReader *json = memory_array(1, sizeof *json);
  if (!json) return NULL;
  *json = (JsonReader){
      .records = {.next = json_next, .close = json_close, .header_is_first = true, .checks_utf8 = true},
      .stream = stream,
      .request = request,
      .is_at_rest = true,
      .line = 1};
  request->input->is_json = true;
  SheetRequest outer = *request;
  if (request->inner_list) outer.wanted = request->inner_list;
  if (json_keys_expect(&json->keys, request->expected) &&
      json_lists_choose(&json->lists, &json->arena, stream, &outer) &&
      json_parser_init(&json->parser, &CALLBACKS, json) && read_header(json))
    return &json->records;
  json_close(&json->records);
  return NULL;
}
