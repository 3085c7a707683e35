/* yajl pushes and Records are pulled, so each chunk's objects wait in a queue: a list of fields, in which a
 * mark ends each row. The fields after the last mark belong to an object that the next chunk goes on with. */
#include "read/json.h"

#include "read/json_flat.h"
#include "read/json_keys.h"

#include <stdlib.h>
#include <unicode/utf16.h>
#include <yajl/yajl_parse.h>

enum {
  NESTING_LIMIT = 200,
  HEADER_BYTES = 1 << 20, /* Objects that begin within these give the columns. */
  CHUNK_BYTES = 64 << 10,
  ESCAPE_BYTES = 6, /* \u00E9 */
  ROW_END = -2,
};

typedef struct {
  int key; /* Or ROW_END. */
  CellKind kind;
  size_t at, size; /* In `texts`. For ROW_END, `at` is the row's line. */
} Field;

typedef struct {
  Records records;
  RecordsRequest request;
  yajl_handle parser;
  bool failed, finished, header_given;
  bool is_at_rest; /* At the start of a line, with no value open: yajl need not see the next one. */

  Text chunk;      /* With the bytes that have been peeked after it. */
  uint64_t offset; /* Of the chunk in the stream. */
  size_t counted;  /* `line` is that of this byte of the chunk. */
  uint64_t line;

  size_t depth;
  size_t row_depth;   /* Of the row's own object; 0 between rows. */
  size_t array_depth; /* Of the array that is being passed over, or 0. */
  uint64_t row_line, first_line;
  uint64_t row_offset; /* Where the row began, or between rows where the last one ended. */
  size_t path_bytes;   /* Spelling out nested keys counts toward the row's size. */
  bool learning;       /* New keys still make columns. */
  Buffer path;
  size_t prefixes[NESTING_LIMIT + 1]; /* For each depth, the part of `path` that its keys share. */
  JsonKeys keys;
  size_t column_count;

  Field *fields;
  size_t field_count, field_capacity;
  size_t given, complete; /* Fields that have been given out, and those up to the last ROW_END. */
  Buffer texts;
  size_t complete_text; /* The size of `texts` at the last ROW_END. */
  Cell *cells;
  size_t cell_count;
} Json;

/* A blank that a key has been seen for is told from the others by its address. */
static const char GIVEN_BLANK[MEMORY_PADDING] = {0};
static const char REPEATED_KEY[2 * MEMORY_PADDING] = "a key that is repeated in its object";

static void count_lines(Json *json, size_t end) {
  for (size_t at = json->counted; at < end; at++) {
    char byte = json->chunk.bytes[at];
    json->line +=
        byte == '\n' || (byte == '\r' && at + 1 < json->chunk.size && json->chunk.bytes[at + 1] != '\n');
  }
  json->counted = size_max(json->counted, end);
}

static size_t consumed(const Json *json) {
  return size_min(yajl_get_bytes_consumed(json->parser), json->chunk.size);
}

/* The line of the last byte that the parser took. */
static uint64_t current_line(Json *json) {
  count_lines(json, size_max(consumed(json), 1) - 1);
  return json->line;
}

static bool refuse(Json *json, uint64_t line, const char *message) {
  json->failed = true;
  return diagnostics_fail(json->request.diagnostics, PODIUM_BAD_DATA,
                          input_location(json->request.input, line, 0), "%s", message);
}

static bool check_row_size(Json *json, uint64_t offset) {
  if (offset - json->row_offset + json->path_bytes <= ROW_BYTES_LIMIT) return true;
  return refuse(json, json->row_depth > 0 ? json->row_line : json->line,
                "this object is larger than 16 MiB, the limit for a row; give an array of objects, or one "
                "object a line");
}

static bool check_encoding(Json *json, Text text) {
  return text_valid_prefix(text) == text.size ||
         refuse(json, current_line(json),
                input_cure(
                    json->request.input,
                    "this text is not UTF-8; save the file as UTF-8, or name its encoding with --encoding",
                    "this text is not UTF-8; save the file as UTF-8"));
}

static inline bool push_field(Json *json, Field field) {
  if (json->field_count == json->field_capacity &&
      !memory_grow(&json->fields, &json->field_capacity, json->field_count + 1, sizeof field))
    return false;
  Field *into = &json->fields[json->field_count++];
  /* One member at a time: a copy of the whole would wait for the stores that have just made it. */
  into->key = field.key;
  into->kind = field.kind;
  into->at = field.at;
  into->size = field.size;
  return true;
}

/* Its `key` is filled in here. */
static inline bool queue_field(Json *json, Text path, Field field, bool makes_column) {
  int key = json_keys_find(&json->keys, path);
  if (key == JSON_NONE) {
    if (!json->learning) return true;
    if (json->keys.count == COLUMNS_LIMIT)
      return refuse(json, current_line(json),
                    "there are more than 16,384 different keys, the limit for columns");
    if (json->keys.bytes + path.size > ROW_BYTES_LIMIT)
      return refuse(json, current_line(json), "the keys are larger than 16 MiB in all, the limit for a row");
    key = json_keys_add(&json->keys, path);
    if (key == JSON_NONE) return false;
  }
  int *column = &json->keys.keys[key].column;
  if (*column == JSON_NONE && makes_column && json->learning) *column = (int)json->column_count++;
  field.key = key;
  return push_field(json, field);
}

/* Queues a value for the key in `path`. */
static bool add_field(Json *json, Text text, CellKind kind, bool makes_column) {
  if (json->array_depth > 0) return true;
  if (json->row_depth == 0)
    return refuse(json, current_line(json),
                  "this is not an object; give an array of objects, or one object a line, such as "
                  "{\"entry\": \"Ash\", \"score\": 8.5}");
  Field field = {.kind = kind, .at = json->texts.size, .size = text.size};
  buffer_add(&json->texts, text);
  return !json->texts.failed && queue_field(json, buffer_text(&json->path), field, makes_column);
}

static void begin_row(Json *json, uint64_t offset) {
  json->row_line = current_line(json);
  json->row_offset = offset;
  if (json->first_line == 0) json->first_line = json->row_line;
  if (offset >= HEADER_BYTES && json->column_count > 0) json->learning = false;
}

static bool end_row(Json *json, uint64_t offset) {
  if (!check_row_size(json, offset) || !push_field(json, (Field){.key = ROW_END, .at = json->row_line}))
    return false;
  json->complete = json->field_count;
  json->complete_text = json->texts.size;
  json->row_depth = json->path_bytes = 0;
  json->row_offset = offset;
  return true;
}

static int on_null(void *json) { return add_field(json, (Text){0}, CELL_TYPED, true); }

static int on_boolean(void *json, int value) {
  return add_field(json, text_of(value ? "true" : "false"), CELL_TYPED, true);
}

static int on_number(void *json, const char *bytes, size_t size) {
  return add_field(json, (Text){bytes, size}, CELL_PLAIN, true);
}

static int on_string(void *json, const unsigned char *bytes, size_t size) {
  Text text = {(const char *)bytes, size};
  return check_encoding(json, text) && add_field(json, text_trim(text), CELL_TYPED, true);
}

static int on_key(void *context, const unsigned char *bytes, size_t size) {
  Json *json = context;
  Text key = {(const char *)bytes, size};
  if (!check_encoding(json, key)) return false;
  if (json->array_depth > 0) return true;
  json->path.size = json->prefixes[json->depth];
  json->path_bytes += json->path.size;
  buffer_add(&json->path, key);
  return !json->path.failed && check_row_size(json, json->offset + consumed(json));
}

static bool descend(Json *json) {
  return ++json->depth <= NESTING_LIMIT ||
         refuse(json, current_line(json), "this is nested more than 200 deep, the limit for JSON");
}

static int on_object_start(void *context) {
  Json *json = context;
  if (!descend(json)) return false;
  if (json->array_depth > 0) return true;
  if (json->row_depth == 0) {
    json->row_depth = json->depth;
    begin_row(json, json->offset + consumed(json) - 1);
    json->path.size = 0;
  } else {
    /* Where other rows have a plain value for this key, an object must not pass for a blank. */
    if (!add_field(json, text_of("a JSON object"), CELL_ERROR, false)) return false;
    buffer_add_byte(&json->path, '.');
  }
  json->prefixes[json->depth] = json->path.size;
  return !json->path.failed;
}

static int on_object_end(void *context) {
  Json *json = context;
  return json->depth-- != json->row_depth || end_row(json, json->offset + consumed(json));
}

static int on_array_start(void *context) {
  Json *json = context;
  if (!descend(json)) return false;
  if (json->depth == 1 || json->array_depth > 0) return true;
  if (!add_field(json, text_of("a JSON array"), CELL_ERROR, true)) return false;
  json->array_depth = json->depth;
  return true;
}

static int on_array_end(void *context) {
  Json *json = context;
  if (json->depth-- == json->array_depth) json->array_depth = 0;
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

/* The UTF-16 unit of a \u escape at `at`, or 0. */
static unsigned long escaped_unit(Text text, size_t at) {
  if (at + ESCAPE_BYTES > text.size || text.bytes[at] != '\\' || text.bytes[at + 1] != 'u') return 0;
  char digits[ESCAPE_BYTES] = {0};
  memcpy(digits, text.bytes + at + 2, ESCAPE_BYTES - 2);
  return strtoul(digits, NULL, 16);
}

/* yajl turns half a surrogate pair into some other character, so escapes are looked at first. Moves `size`
 * on to the end of an escape that it would cut, or back to the start of a lone half, and then gives false. */
static bool check_escapes(Text ahead, size_t *size) {
  for (size_t at = 0; at < *size;) {
    const char *slash = memchr(ahead.bytes + at, '\\', *size - at);
    if (!slash) break;
    at = (size_t)(slash - ahead.bytes);
    unsigned long unit = escaped_unit(ahead, at);
    if (U16_IS_SURROGATE(unit) &&
        !(U16_IS_LEAD(unit) && U16_IS_TRAIL(escaped_unit(ahead, at + ESCAPE_BYTES)))) {
      *size = at;
      return false;
    }
    at += U16_IS_SURROGATE(unit) ? 2 * ESCAPE_BYTES : 2;
    *size = size_max(*size, size_min(at, ahead.size));
  }
  return true;
}

static bool refuse_syntax(Json *json) {
  uint64_t line = current_line(json);
  unsigned char *account = yajl_get_error(json->parser, false, NULL, 0);
  if (!account) return false;
  const char *reason = strstr((const char *)account, ": ");
  Text text = text_trim(text_of(reason ? reason + 1 : (const char *)account));
  if (text.size > 0 && text.bytes[text.size - 1] == '.') text.size--;
  diagnostics_fail(json->request.diagnostics, PODIUM_BAD_DATA, input_location(json->request.input, line, 0),
                   "this is not valid JSON: %.*s", (int)text.size, text.bytes);
  yajl_free_error(json->parser, account);
  return false;
}

static bool finish(Json *json) {
  json->finished = true;
  json->chunk = (Text){0};
  /* A line end brings out a string that is still open. */
  if (json->depth == 0 && yajl_parse(json->parser, (const unsigned char *)"\n", 1) == yajl_status_ok)
    return true;
  return !json->failed && refuse(json, json->row_depth > 0 ? json->row_line : json->line,
                                 "the JSON ends before it is complete; the file may have been cut short");
}

static bool take_flat_line(Json *json, Text ahead, const FlatLine *line) {
  json->chunk = (Text){0};
  begin_row(json, json->offset + line->start);
  size_t copy = json->texts.size;
  buffer_add(&json->texts, text_slice(ahead, 0, line->end));
  for (const FlatMember *member = line->members; member < line->members + line->count; member++) {
    Field field = {0, member->kind, copy + (size_t)(member->value.bytes - ahead.bytes), member->value.size};
    if (!queue_field(json, member->key, field, true)) return false;
  }
  json->line++;
  return !json->texts.failed && end_row(json, json->offset + line->end);
}

/* Gives yajl about `size` bytes, but stops after a line where the next may be flat. Sets how many it gave. */
static bool give_to_yajl(Json *json, Text ahead, size_t *size) {
  bool is_in_array = json->depth > 0 && json->row_depth != 1;
  const char *feed = is_in_array ? NULL : memchr(ahead.bytes, '\n', *size);
  if (feed) *size = (size_t)(feed + 1 - ahead.bytes);
  bool is_sound = check_escapes(ahead, size);
  json->chunk = ahead;
  json->counted = 0;
  yajl_status status = yajl_parse(json->parser, (const unsigned char *)ahead.bytes, *size);
  if (status != yajl_status_ok) return status == yajl_status_error && refuse_syntax(json);
  count_lines(json, *size);
  if (!is_sound)
    return refuse(json, json->line,
                  "a \\u escape here is half of a surrogate pair; give both halves, or neither");
  json->is_at_rest = json->depth == 0 && ahead.bytes[*size - 1] == '\n';
  return true;
}

static bool parse_chunk(Json *json) {
  /* yajl reads a token that was cut again from its start, so chunks grow with the row. */
  size_t size =
      size_max(CHUNK_BYTES, size_min((size_t)(json->offset - json->row_offset), ROW_BYTES_LIMIT / 8));
  Text ahead;
  if (!stream_peek(json->request.stream, size + 2 * (size_t)ESCAPE_BYTES, &ahead)) return false;
  if (ahead.size == 0) return finish(json);
  size = size_min(size, ahead.size);
  FlatLine line;
  for (size_t done = 0, taken = 0; done < size; done += taken) {
    Text rest = text_slice(ahead, done, ahead.size);
    bool is_flat = json->is_at_rest && flat_line_parse(rest, &line);
    taken = is_flat ? line.size : size - done;
    if (!(is_flat ? take_flat_line(json, rest, &line) : give_to_yajl(json, rest, &taken))) return false;
    stream_skip(json->request.stream, taken);
    json->offset += taken;
  }
  return check_row_size(json, json->offset);
}

/* Drops the rows that have been given out. */
static void compact(Json *json) {
  if (json->complete == 0) return;
  json->field_count -= json->complete;
  memmove(json->fields, json->fields + json->complete, json->field_count * sizeof(Field));
  for (size_t i = 0; i < json->field_count; i++) json->fields[i].at -= json->complete_text;
  json->texts.size -= json->complete_text;
  if (json->texts.size > 0)
    memmove(json->texts.bytes, json->texts.bytes + json->complete_text, json->texts.size);
  json->given = json->complete = json->complete_text = 0;
}

static bool give_header(Json *json, Record *record, bool *ended) {
  while (json->learning && !json->finished) {
    /* Until there is a column, there have been only empty rows. */
    if (json->column_count == 0) compact(json);
    if (!parse_chunk(json)) return false;
  }
  json->header_given = true;
  json->cell_count = json->column_count;
  json->cells = memory_array(json->column_count, sizeof(Cell));
  if (!json->cells) return false;
  for (size_t i = 0; i < json->keys.count; i++) {
    const JsonKey *key = &json->keys.keys[i];
    Text name = text_trim(key->path);
    if (key->column != JSON_NONE)
      json->cells[key->column] = (Cell){name.bytes, (uint32_t)name.size, CELL_TYPED, 0};
  }
  *record = (Record){.cells = json->cells, .count = json->cell_count, .line = json->first_line};
  *ended = json->column_count == 0;
  return true;
}

static void give_row(Json *json, Record *record) {
  while (json->cell_count > 0) json->cells[--json->cell_count] = cell_blank();
  const Field *field = &json->fields[json->given];
  for (; field->key != ROW_END; field++) {
    int column = json->keys.keys[field->key].column;
    if (column == JSON_NONE) continue;
    Cell *cell = &json->cells[column];
    if (cell->bytes != CELL_NOTHING)
      *cell = (Cell){REPEATED_KEY, (uint32_t)strlen(REPEATED_KEY), CELL_ERROR, 0};
    else if (field->size == 0)
      cell->bytes = GIVEN_BLANK;
    else
      *cell = (Cell){json->texts.bytes + field->at, (uint32_t)field->size, (uint16_t)field->kind, 0};
    json->cell_count = size_max(json->cell_count, (size_t)column + 1);
  }
  json->given = (size_t)(field - json->fields) + 1;
  *record = (Record){.cells = json->cells, .count = json->cell_count, .line = field->at};
}

static bool json_next(Records *records, Record *record, bool *ended) {
  Json *json = (Json *)records;
  if (!json->header_given) return give_header(json, record, ended);
  while (json->given == json->complete && !json->finished) {
    compact(json);
    if (!parse_chunk(json)) return false;
  }
  *ended = json->given == json->complete;
  if (!*ended) give_row(json, record);
  return true;
}

static void json_close(Records *records) {
  Json *json = (Json *)records;
  if (json->parser) yajl_free(json->parser);
  arena_free(&json->keys.arena);
  buffer_free(&json->path);
  buffer_free(&json->texts);
  free(json->fields);
  free(json->cells);
  free(json);
}

Records *json_open(const RecordsRequest *request) {
  Json *json = memory_array(1, sizeof *json);
  if (!json) return NULL;
  *json = (Json){
      .records = {.next = json_next, .close = json_close, .header_is_first = true, .checks_utf8 = true},
      .request = *request,
      .is_at_rest = true,
      .line = 1,
      .learning = true};
  json->parser = yajl_alloc(&CALLBACKS, NULL, json);
  /* yajl's own check of UTF-8 lets overlong forms and surrogates through. */
  if (json->parser && yajl_config(json->parser, yajl_allow_multiple_values, 1) &&
      yajl_config(json->parser, yajl_dont_validate_strings, 1))
    return &json->records;
  json_close(&json->records);
  return NULL;
}
