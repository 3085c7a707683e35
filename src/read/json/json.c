/* Gives the first rows of JSON one at a time, for the header and the survey, and has the rest read on all
 * threads. */
#include "read/json/json.h"

#include "read/json/json_batches.h"

enum { CHUNK_BYTES = 128 << 10 };

typedef struct {
  Records records;
  JsonFile file;
  JsonCutter cutter;
  JsonReader reader;
  Record header;
  bool header_given;
  size_t given; /* Of the reader's rows. */
} JsonRecords;

static bool read_chunk(JsonRecords *json) {
  json->cutter.opening = json->file.opening;
  if (!json_cutter_next(&json->cutter, &json->reader.chunk)) return false;
  json->reader.is_last = json->cutter.ended;
  return json_read_chunk(&json->reader);
}

static bool read_header(JsonRecords *json) {
  const JsonKeys *keys = &json->file.keys;
  while (!keys->is_settled) {
    /* Until there is a column, there have been only empty rows. */
    if (keys->column_count == 0) json_rows_clear(&json->reader.rows);
    if (!read_chunk(json)) return false;
  }
  json->cutter.opening = json->file.opening;
  json->records.is_empty = keys->column_count == 0;
  json->records.lacking_count = keys->lacking.count;
  if (!json_rows_make_header(&json->reader.rows, keys, &json->header)) return false;
  json->header.line = json->file.first_line;
  return true;
}

static bool list_keys(const JsonFile *file) {
  return json_keys_list(&file->keys, file->request->arena, &file->request->input->keys);
}

static bool json_next(Records *records, Record *record, bool *ended) {
  JsonRecords *json = (JsonRecords *)records;
  JsonRows *rows = &json->reader.rows;
  *ended = records->is_empty;
  if (!json->header_given) {
    json->header_given = true;
    *record = json->header;
    return true;
  }
  while (json->given == rows->count && !json->cutter.ended) {
    json_rows_clear(rows);
    json->given = 0;
    if (!read_chunk(json)) return false;
  }
  *ended = json->given == rows->count;
  if (*ended) return list_keys(&json->file);
  *record = json_rows_record(rows, &json->file.keys, json->given++);
  return true;
}

static bool json_read_rest(Records *records, const SheetReading *reading) {
  JsonRecords *json = (JsonRecords *)records;
  return json_batches_read(&json->reader, json->given, &json->cutter, reading) && list_keys(&json->file);
}

static void json_close(Records *records) {
  JsonRecords *json = (JsonRecords *)records;
  json_reader_free(&json->reader);
  buffer_free(&json->cutter.rest);
  json_file_free(&json->file);
  memory_free(json);
}

Records *json_open(Stream *stream, const SheetRequest *request) {
  JsonRecords *json = memory_array(1, sizeof *json);
  if (!json) return NULL;
  size_t chunk_bytes = request->options->chunk_bytes;
  *json = (JsonRecords){
      .records = {.next = json_next,
                  .read_rest = json_read_rest,
                  .close = json_close,
                  .header_is_first = true,
                  .checks_utf8 = true},
      .file = {.request = request, .diagnostics = request->diagnostics, .position.scanner.line = 1},
      .cutter = {.stream = stream, .chunk_bytes = chunk_bytes > 0 ? chunk_bytes : CHUNK_BYTES},
      .reader.file = &json->file};
  request->input->is_json = true;
  SheetRequest outer = *request;
  if (request->inner_list) outer.wanted = request->inner_list;
  if (json_keys_expect(&json->file.keys, request->expected) &&
      json_lists_choose(&json->file.lists, &json->file.arena, stream, &outer) && read_header(json))
    return &json->records;
  json_close(&json->records);
  return NULL;
}
