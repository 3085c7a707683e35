#include "read/json/json_reader.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

enum { HEADER_BYTES = 1 << 20 }; /* Rows that begin within these give the columns. */

static const char A_HALF_PAIR[2 * MEMORY_PADDING] = "text with half a surrogate pair";
static const char AN_OBJECT[2 * MEMORY_PADDING] = "a JSON object";
static const char AN_ARRAY[2 * MEMORY_PADDING] = "a JSON array";

static bool is_guessing(const JsonReader *reader) { return reader->keys == &reader->known_keys; }

/* ---- Faults ---- */

static bool refuse_at(JsonReader *reader, uint64_t line, const char *message, const char *ending) {
  return !is_guessing(reader) &&
         diagnostics_fail_as(reader->file->diagnostics, "bad-json", PODIUM_BAD_DATA,
                             input_location(reader->file->request->input, line, 0), "%s%s", message, ending);
}

static bool refuse(JsonReader *reader, const char *message) {
  return refuse_at(reader, reader->position.scanner.line, message, "");
}

static bool refuse_row(JsonReader *reader, const char *message) {
  return reader->row_depth > 0 ? refuse_at(reader, reader->row_line, message, "") : refuse(reader, message);
}

/* The fault is where the text ends, unless a bracket is missing from a row that began further up. */
static bool refuse_cut(JsonReader *reader) {
  const JsonScanner *scanner = &reader->position.scanner;
  bool is_in_row = reader->row_depth > 0;
  uint64_t line = scanner->line - (is_in_row && scanner->at == scanner->end && scanner->end[-1] == '\n');
  char what[64] = "it";
  if (is_in_row && reader->row_line < line)
    (void)snprintf(what, sizeof what, "what begins on line %" PRIu64, reader->row_line);
  return !is_guessing(reader) &&
         diagnostics_fail_as(reader->file->diagnostics, "bad-json", PODIUM_BAD_DATA,
                             input_location(reader->file->request->input, line, 0),
                             "the JSON ends before %s is complete; the file may have been cut short", what);
}

static bool refuse_with_cure(JsonReader *reader, const char *message, const char *option) {
  return refuse_at(reader, reader->position.scanner.line, message,
                   input_read_statement(reader->file->request->input, option).text);
}

static bool refuse_token(JsonReader *reader, JsonKind kind, const JsonToken *token) {
  if (kind == JSON_INVALID)
    return refuse_at(reader, reader->position.scanner.line, "this is not valid JSON: ", token->fault);
  if (kind == JSON_NOT_UTF8)
    return refuse_with_cure(reader,
                            "this text is not UTF-8; save the file as UTF-8, or name its encoding with ",
                            "encoding NAME");
  return refuse(reader, "this is nested more than 200 deep, the limit for JSON");
}

static uint64_t offset_of(const JsonReader *reader, const char *at) {
  return reader->position.offset + (size_t)(at - reader->text.bytes);
}

static bool check_row_size(JsonReader *reader, const char *at) {
  return offset_of(reader, at) - reader->position.row_offset + reader->path_bytes <= ROW_BYTES_LIMIT ||
         refuse_row(reader,
                    "this object is larger than 16 MiB, the limit for a row; give an array of objects, "
                    "or one object a line");
}

/* ---- Keys ---- */

/* A lack of memory shows in the rows' arena. */
static Text unescaped(JsonReader *reader, const JsonSpelling *string) {
  char *bytes = arena_bytes(&reader->rows.texts, string->size);
  return bytes ? (Text){bytes, json_unescape(*string, bytes)} : (Text){CELL_NOTHING, 0};
}

static inline Text string_text(JsonReader *reader, const JsonSpelling *string) {
  return string->has_escapes ? unescaped(reader, string) : (Text){string->bytes, string->size};
}

/* A late key matters if it is an expected one or, for a message, may be the nearest to one that is lacking.
 * One that does not matter never will. */
static bool matters(JsonKeys *keys, Text path) {
  if (!keys->is_settled) return true;
  bool has_room = keys->count < COLUMNS_LIMIT / 2 && keys->bytes + path.size < ROW_BYTES_LIMIT / 2;
  return (keys->lacking.count > 0 && has_room) || json_keys_match(keys, &keys->expected, path) != JSON_NONE;
}

static bool add_key(JsonReader *reader, Text path, int *key) {
  JsonKeys *keys = reader->keys;
  if (is_guessing(reader)) return false;
  if (keys->count == COLUMNS_LIMIT)
    return refuse(reader, "there are more than 16,384 different keys, the limit for columns");
  if (keys->bytes + path.size > ROW_BYTES_LIMIT)
    return refuse(reader, "the keys are larger than 16 MiB in all, the limit for a row");
  *key = json_keys_add(keys, path);
  return *key != JSON_NONE;
}

/* For a member that is not in the cache. NULL after a failure. */
static JsonMember *look_up(JsonReader *reader, size_t depth, Text name) {
  if (!check_row_size(reader, reader->position.scanner.at)) return NULL;
  reader->path.size = 0;
  for (size_t level = reader->row_depth + 1; level <= depth; level++) {
    buffer_add(&reader->path, reader->levels[level].name);
    buffer_add_byte(&reader->path, '.');
  }
  buffer_add(&reader->path, name);
  if (reader->path.failed || reader->rows.texts.failed) return NULL;
  Text path = buffer_text(&reader->path);
  int key = json_keys_find(reader->keys, path);
  if (key == JSON_NONE && matters(reader->keys, path) && !add_key(reader, path, &key)) return NULL;
  if (reader->keys->folded.failed) return NULL;
  return json_members_add(&reader->members, reader->levels[depth].member, name, key);
}

/* For a member that is not the likely one, which it then becomes. NULL after a failure. */
static JsonMember *find_member(JsonReader *reader, const JsonToken *token, Text name) {
  JsonMember *member = json_members_find(&reader->members, reader->levels[token->depth].member, name);
  if (!member) {
    member = look_up(reader, token->depth, name);
    if (!member || member == &reader->members.uncached) return member;
    if (token->key.bytes && !token->key.has_escapes) member->hint = json_hint_of(token->key);
  }
  return reader->latest->successor = member;
}

/* ---- Within a row ---- */

static bool add_heading(JsonReader *reader, Text name) {
  JsonPosition *position = &reader->position;
  if (is_guessing(reader)) return false;
  if (position->heading_count == COLUMNS_LIMIT)
    return refuse(reader, "this row has more than 16,384 columns, the limit");
  Arena *arena = &reader->file->arena;
  Text *heading = arena_push(arena, &position->headings, &position->heading_count, sizeof *heading);
  if (heading) *heading = (Text){arena_string(arena, name.bytes, name.size), name.size};
  return !arena->failed;
}

/* Finds the heading of an array row's next value. The header row's values are those headings. */
static bool name_next_value(JsonReader *reader, Text value, CellKind kind, Text *name) {
  if (reader->is_header_row && kind != CELL_TYPED)
    return refuse_with_cure(
        reader,
        "the first array should name the columns, but it holds more than text; add one that does, or write ",
        "no-header");
  if (reader->is_header_row && !add_heading(reader, text_trim(value))) return false;
  if (reader->file->request->options->no_header) {
    reader->letters.size = 0;
    column_letters_print(++reader->array_index, &reader->letters);
    *name = buffer_text(&reader->letters);
    return !reader->letters.failed;
  }
  if (reader->array_index == reader->position.heading_count)
    return refuse(reader, "this array is longer than the first, which names the columns");
  *name = reader->position.headings[reader->array_index++];
  return true;
}

static bool is_inner_list(const JsonReader *reader, size_t depth, Text name) {
  const Names *inner = reader->file->request->inner_list;
  return inner && reader->position.outer_depth == 0 && reader->position.list_depth > 0 &&
         depth == reader->row_depth && text_equal(name, inner->names[0]);
}

/* The fields of the row so far are set aside, to go with each row of the list. */
static bool open_inner_list(JsonReader *reader) {
  JsonRows *rows = &reader->rows;
  JsonRows *around = &reader->file->around;
  assert(!is_guessing(reader));
  reader->file->request->input->has_inner_lists = true;
  reader->position.outer_depth = reader->row_depth;
  reader->position.list_depth = reader->row_depth + 1;
  reader->row_depth = 0;
  json_rows_clear(around);
  for (size_t i = rows->open; i < rows->field_count; i++) {
    JsonField field = rows->fields[i];
    field.bytes = arena_string(&around->texts, field.bytes, field.size);
    if (!field.bytes || !json_rows_add_field(around, field)) return false;
  }
  rows->field_count = rows->open;
  return true;
}

JSON_INLINE bool take_member(JsonReader *reader, JsonKind kind, const JsonToken *token) {
  size_t depth = token->depth;
  Text value = {token->value.bytes, 0};
  CellKind cell = kind == JSON_NUMBER ? CELL_PLAIN : CELL_TYPED;
  if (token->has_half_pair && !reader->is_header_row) {
    /* Two such texts could read alike, so neither may be used. */
    value = text_of(A_HALF_PAIR);
    cell = CELL_ERROR;
  } else if (kind <= JSON_TRUTH) {
    value = string_text(reader, &token->value);
  } else if (kind >= JSON_OBJECT) {
    /* Where other rows have a plain value for this key, these must not pass for a blank. */
    value = kind == JSON_OBJECT ? (Text){AN_OBJECT, strlen(AN_OBJECT)} : (Text){AN_ARRAY, strlen(AN_ARRAY)};
    cell = CELL_ERROR;
  }

  Text name = {0};
  if (token->key.bytes) {
    name = string_text(reader, &token->key);
    if (kind == JSON_ARRAY && is_inner_list(reader, depth, name)) return open_inner_list(reader);
  } else {
    Text heading = {0};
    if (!name_next_value(reader, value, cell, &heading)) return false;
    name = heading;
    /* A heading goes on as a blank, so that it makes its column. */
    if (reader->is_header_row) value.size = 0;
  }

  JsonLevel *level = &reader->levels[depth];
  reader->path_bytes += level->path_size;
  JsonMember *member = reader->latest->successor;
  if (!token->is_as_hinted || member->parent != level->member) member = find_member(reader, token, name);
  if (!member) return false;
  reader->latest = member;
  if (kind == JSON_OBJECT) level[1] = (JsonLevel){name, level->path_size + name.size + 1, member};
  if (kind == JSON_ARRAY) reader->position.passed_depth = depth + 1;
  int key = member->key;
  if (key == JSON_NONE) return true;
  bool needs_column = kind != JSON_OBJECT && !reader->keys->keys[key].has_values;
  if (needs_column && (is_guessing(reader) || !json_keys_give_column(reader->keys, key))) return false;
  return json_rows_add_field(&reader->rows,
                             (JsonField){value.bytes, (uint32_t)value.size, (uint16_t)cell, (uint16_t)key});
}

/* ---- Between rows ---- */

static bool add_fields_around(JsonReader *reader) {
  const JsonRows *around = &reader->file->around;
  for (size_t i = 0; i < around->field_count; i++) {
    JsonField field = around->fields[i];
    field.bytes = arena_string(&reader->rows.texts, field.bytes, field.size);
    if (!field.bytes || !json_rows_add_field(&reader->rows, field)) return false;
  }
  return true;
}

/* Comes for each row until the keys are settled. */
static bool note_early_row(JsonReader *reader) {
  JsonFile *file = reader->file;
  const JsonScanner *scanner = &reader->position.scanner;
  /* A row that is read again may have made the first columns itself, and must still make the rest. */
  if (file->first_line > 0 && file->early_offset == reader->position.row_offset) return true;
  file->early_offset = reader->position.row_offset;
  if (file->first_line == 0) file->first_line = scanner->line;
  file->opening =
      json_opening_of((Text){scanner->at - 1, (size_t)(scanner->end - scanner->at) + 1}, scanner->depth > 1);
  return reader->position.row_offset < HEADER_BYTES || file->keys.column_count == 0 ||
         json_keys_settle(&file->keys);
}

static bool open_row(JsonReader *reader, bool is_array) {
  JsonPosition *position = &reader->position;
  reader->row_depth = position->scanner.depth;
  reader->row_line = position->scanner.line;
  reader->is_header_row =
      is_array && position->heading_count == 0 && !reader->file->request->options->no_header;
  reader->array_index = 0;
  reader->levels[reader->row_depth] = (JsonLevel){.member = &reader->members.row};
  reader->latest = &reader->members.row;
  position->row_offset = offset_of(reader, position->scanner.at - 1);
  return (reader->keys->is_settled || note_early_row(reader)) &&
         (position->outer_depth == 0 || add_fields_around(reader));
}

static bool end_row(JsonReader *reader) {
  const char *at = reader->position.scanner.at;
  if (!check_row_size(reader, at) || reader->rows.texts.failed ||
      !json_rows_end_row(&reader->rows, reader->row_line))
    return false;
  reader->row_depth = reader->path_bytes = 0;
  reader->position.row_offset = offset_of(reader, at);
  return true;
}

/* Goes back to before a row that the text does not finish. */
static void leave_row(JsonReader *reader) {
  JsonPosition *position = &reader->position;
  position->scanner.at = reader->text.bytes + (position->row_offset - position->offset);
  position->scanner.line = reader->row_line;
  position->scanner.depth = reader->row_depth - 1;
  position->scanner.step = JSON_NEEDS_ITEM;
  position->passed_depth = 0;
  if (reader->is_header_row) {
    position->headings = NULL;
    position->heading_count = 0;
  }
  reader->rows.field_count = reader->rows.open;
}

static void open_list(JsonPosition *position, const Choice *chosen) {
  size_t depth = position->scanner.depth;
  bool holds_rows = depth == 1;
  for (size_t i = 0; i < chosen->count; i++) holds_rows |= chosen->items[i] == position->list_count;
  position->list_count += chosen->count > 0;
  *(holds_rows ? &position->list_depth : &position->passed_depth) = depth;
  position->headings = NULL;
  position->heading_count = 0;
}

/* The rest of the object around an inner list is passed over. */
static void close_list(JsonPosition *position) {
  position->passed_depth = position->outer_depth;
  position->list_depth = position->outer_depth > 0 ? position->outer_depth - 1 : 0;
  position->outer_depth = 0;
}

/* A list that began too late to be weighed against the others must not hold rows too. */
static bool check_unchosen_key(JsonReader *reader, const JsonToken *token) {
  const JsonPosition *position = &reader->position;
  const SheetRequest *request = reader->file->request;
  if (!token->key.bytes || token->depth != position->passed_depth + 1 ||
      position->list_count <= reader->file->lists.seen || !choice_needs_contents(request->options))
    return true;
  if (json_keys_match(reader->keys, request->wanted, string_text(reader, &token->key)) == JSON_NONE)
    return !reader->keys->folded.failed;
  return refuse(reader,
                "this is a further list of rows, past the first 16 MiB, the limit for choosing among lists; "
                "save each list as a file of its own");
}

static bool take_outside_rows(JsonReader *reader, JsonKind kind, const JsonToken *token) {
  JsonPosition *position = &reader->position;
  const Choice *chosen = &reader->file->lists.chosen;
  if (position->passed_depth > 0) return check_unchosen_key(reader, token);
  if (kind == JSON_ARRAY && position->list_depth == 0) {
    open_list(position, chosen);
    return true;
  }
  bool is_around_rows = chosen->count > 0 && position->list_depth == 0;
  if (is_around_rows && token->depth > 0) return true;
  if (kind != JSON_OBJECT && kind != JSON_ARRAY)
    return refuse(reader, "this is not an object; give an array of objects, or one object a line, such as "
                          "{\"entry\": \"Ash\", \"score\": 8.5}");
  if (!is_around_rows) return open_row(reader, kind == JSON_ARRAY);
  return position->list_count == 0 ||
         refuse(reader,
                "a second object follows the one that holds the rows; save each as a file of its own");
}

/* ---- Chunks ---- */

static bool take_tokens(JsonReader *reader) {
  JsonPosition *position = &reader->position;
  for (JsonToken token = {0};; token.has_half_pair = false) {
    JsonKind kind = json_scan(&position->scanner, &reader->latest->successor->hint, &token);
    if (kind >= JSON_MORE) return kind == JSON_MORE || refuse_token(reader, kind, &token);
    if (kind == JSON_CLOSE) {
      if (token.depth == position->passed_depth) position->passed_depth = 0;
      if (token.depth == position->list_depth) close_list(position);
      if (token.depth == reader->row_depth && !end_row(reader)) return false;
    } else if (reader->row_depth == 0) {
      if (!take_outside_rows(reader, kind, &token)) return false;
    } else if (position->passed_depth == 0 && !take_member(reader, kind, &token)) {
      return false;
    }
  }
}

/* Moves the reader's position on through the text. What is unread is then between the scanner's ends. */
static bool read_text(JsonReader *reader, Text text) {
  JsonPosition *position = &reader->position;
  JsonScanner *scanner = &position->scanner;
  reader->text = text;
  reader->latest = &reader->members.row;
  reader->row_depth = reader->path_bytes = 0;
  scanner->at = text.bytes;
  scanner->end = text.bytes + text.size;
  if (!json_members_prepare(&reader->members) || !take_tokens(reader) || reader->rows.texts.failed ||
      !check_row_size(reader, scanner->end))
    return false;
  if (reader->is_last && !json_may_end(scanner)) return refuse_cut(reader);
  if (reader->row_depth > 0) leave_row(reader);
  position->offset = offset_of(reader, scanner->at);
  return true;
}

static bool move_file_on(JsonReader *reader) {
  JsonFile *file = reader->file;
  const JsonScanner *scanner = &reader->position.scanner;
  file->position = reader->position;
  file->unread.size = 0;
  file->tried_size = (size_t)(scanner->end - scanner->at);
  buffer_add(&file->unread, (Text){scanner->at, file->tried_size});
  return !file->unread.failed;
}

bool json_read_chunk(JsonReader *reader) {
  JsonFile *file = reader->file;
  reader->keys = &file->keys;
  reader->position = file->position;
  reader->line_base = 0;
  if (file->unread.size > 0) {
    buffer_add_buffer(&file->unread, &reader->chunk);
    if (file->unread.failed) return false;
    /* A row is parsed again from its start, so a long one waits until its text has doubled. */
    if (!reader->is_last && file->unread.size < size_min(2 * file->tried_size, ROW_BYTES_LIMIT)) return true;
    Buffer joined = file->unread;
    file->unread = reader->chunk;
    reader->chunk = joined;
  }
  Text text = buffer_text(&reader->chunk);
  if (!file->keys.is_settled) text.bytes = arena_string(&reader->rows.texts, text.bytes, text.size);
  return text.bytes && read_text(reader, text) && move_file_on(reader) &&
         (!reader->is_last || file->keys.is_settled || json_keys_settle(&file->keys));
}

bool json_catch_up(JsonReader *reader) {
  reader->known_position = reader->file->position;
  return json_keys_mirror(&reader->known_keys, &reader->file->keys);
}

/* It counts lines and bytes from 0. */
bool json_guess_chunk(JsonReader *reader) {
  if (reader->file->request->inner_list) return false;
  reader->keys = &reader->known_keys;
  reader->position = reader->known_position;
  reader->position.scanner.line = reader->position.offset = reader->position.row_offset = 0;
  return read_text(reader, buffer_text(&reader->chunk));
}

static bool stand_alike(const JsonPosition *a, const JsonPosition *b) {
  return a->scanner.depth == b->scanner.depth && a->scanner.step == b->scanner.step &&
         memcmp(a->scanner.is_object, b->scanner.is_object, (a->scanner.depth + 1) * sizeof(bool)) == 0 &&
         a->list_depth == b->list_depth && a->passed_depth == b->passed_depth &&
         a->list_count == b->list_count && a->headings == b->headings && a->heading_count == b->heading_count;
}

bool json_accept_guess(JsonReader *reader) {
  const JsonFile *file = reader->file;
  const JsonPosition *start = &file->position;
  JsonPosition *end = &reader->position;
  /* Without a row in the chunk, the guess knows nothing of the distance from the last one. */
  if (file->unread.size > 0 || reader->rows.count == 0 || end->scanner.at != end->scanner.end ||
      reader->known_keys.changes != file->keys.changes || !stand_alike(&reader->known_position, start))
    return false;
  reader->line_base = start->scanner.line;
  end->scanner.line += start->scanner.line;
  end->offset += start->offset;
  end->row_offset += start->offset;
  reader->file->position = *end;
  return true;
}

void json_reader_free(JsonReader *reader) {
  buffer_free(&reader->chunk);
  json_rows_free(&reader->rows);
  json_keys_free(&reader->known_keys);
  json_members_free(&reader->members);
  buffer_free(&reader->path);
  buffer_free(&reader->letters);
}

void json_file_free(JsonFile *file) {
  arena_free(&file->arena);
  json_keys_free(&file->keys);
  buffer_free(&file->unread);
  json_rows_free(&file->around);
}
