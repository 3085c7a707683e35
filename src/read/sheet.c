#include "read/sheet.h"

#include "read/arrow/arrow_table.h"
#include "read/delimited/delimited.h"
#include "read/format.h"
#include "read/layout/layout.h"
#include "read/stream/decode.h"
#include "read/table/preview.h"
#include "read/table/record_table.h"

struct Sheet {
  SheetRequest request;
  Stream *stream;
  Stream *source; /* The innermost part of `stream`. A workbook's tab has neither. */
  bool may_be_empty, is_empty;
  RecordTable table; /* Where it has no records and `arrow` no stream, the sheet is delimited text. */
  ArrowTable arrow;
  Delimited delimited;
  Survey survey;
  const Names *names; /* In the arena, as later inputs are matched against them. */
};

static bool peek_start(Sheet *sheet, Text *start) {
  if (!stream_peek(sheet->stream, FORMAT_SNIFFED_BYTES, start)) return false;
  start->size = size_min(start->size, FORMAT_SNIFFED_BYTES);
  return true;
}

static bool open_table(Sheet *sheet, Records *records) {
  sheet->table.records = records;
  sheet->is_empty = records && records->is_empty;
  return records && !sheet->is_empty && record_table_open(&sheet->table, &sheet->survey, &sheet->request);
}

static bool open_format(Sheet *sheet, const InputFormat *format) {
  const SheetRequest *request = &sheet->request;
  if (format && format->open) return open_table(sheet, format->open(sheet->stream, request));
  char separator = request->options->separator;
  if (!separator && format) separator = format->separator;
  return dialect_detect(&sheet->delimited, &sheet->survey, sheet->stream, separator, request);
}

/* A title such as "2026 results" begins with a count too, but then there is a header below it. */
static bool layout_applies(Sheet *sheet, Text start, bool *applies) {
  size_t at = 0;
  while (at < start.size && ascii_is_space(start.bytes[at])) at++;
  size_t digits = at;
  while (at < start.size && ascii_is_digit(start.bytes[at])) at++;
  *applies = sheet->request.layout != LAYOUT_NONE && at > digits &&
             (at == start.size || ascii_is_space(start.bytes[at]));
  while (at < start.size && (start.bytes[at] == ' ' || start.bytes[at] == '\t')) at++;
  if (!*applies || at == start.size || ascii_is_space(start.bytes[at])) return true;
  bool has_header = false;
  if (!dialect_sees_header(sheet->stream, &sheet->request, &has_header)) return false;
  *applies = !has_header;
  return true;
}

/* It and the functions that it calls give false for an empty sheet too, and then set `is_empty`. */
static bool open_text(Sheet *sheet, const InputFormat *format) {
  const SheetRequest *request = &sheet->request;
  Text start = {0};
  sheet->stream =
      decode_open(sheet->stream, request->options->encoding, request->input, request->diagnostics);
  if (!sheet->stream || !peek_start(sheet, &start)) return false;
  sheet->is_empty = (sheet->may_be_empty || (format && format->open)) && start.size < FORMAT_SNIFFED_BYTES &&
                    text_trim(start).size == 0;
  if (sheet->is_empty) return false;
  if (format) return open_format(sheet, format);
  if (!format_check_text(start, request->input, request->diagnostics)) return false;
  format = format_recognise(start, true);
  if (!layout_applies(sheet, start, &request->input->is_layout)) return false;
  return request->input->is_layout ? open_table(sheet, layout_open(sheet->stream, request))
                                   : open_format(sheet, format);
}

static bool open_stream(Sheet *sheet) {
  const SheetRequest *request = &sheet->request;
  if (request->options->format) return open_text(sheet, format_named(request->options->format));
  Text start = {0};
  return peek_start(sheet, &start) && format_check_signature(start, request->input, request->diagnostics) &&
         open_text(sheet, NULL);
}

static const Header *header_of(const Sheet *sheet) {
  if (sheet->arrow.stream) return &sheet->arrow.header;
  return sheet->table.records ? &sheet->table.header : &sheet->delimited.header;
}

/* Gives the sheet, or else closes it. */
static Sheet *conclude(Sheet *sheet, bool has_header) {
  Arena *arena = sheet->request.arena;
  if (has_header) sheet->names = arena_copy(arena, &header_of(sheet)->names, 1, sizeof(Names));
  if (sheet->names && !arena->failed) return sheet;
  sheet_close(sheet);
  return NULL;
}

bool sheet_open_text(const SheetRequest *request, Stream *stream, Stream *source, bool may_be_empty,
                     Sheet **sheet) {
  *sheet = memory_array(1, sizeof **sheet);
  if (!*sheet) {
    stream_close(stream);
    return false;
  }
  **sheet = (Sheet){.request = *request, .stream = stream, .source = source, .may_be_empty = may_be_empty};
  bool has_header = open_stream(*sheet);
  bool is_empty = (*sheet)->is_empty;
  *sheet = conclude(*sheet, has_header);
  return *sheet || is_empty;
}

Sheet *sheet_open_records(const SheetRequest *request, Records *records) {
  Sheet *sheet = memory_array(1, sizeof *sheet);
  if (!sheet) {
    records->close(records);
    return NULL;
  }
  *sheet = (Sheet){.request = *request};
  return conclude(sheet, open_table(sheet, records));
}

Sheet *sheet_open_arrow(const SheetRequest *request, ArrowArrayStream *stream) {
  Sheet *sheet = memory_array(1, sizeof *sheet);
  if (!sheet) return NULL;
  *sheet = (Sheet){.request = *request, .arrow.stream = stream};
  return conclude(sheet, arrow_table_open(&sheet->arrow, &sheet->survey, &sheet->request));
}

Input *sheet_input(const Sheet *sheet) { return sheet->request.input; }

const Names *sheet_header(const Sheet *sheet) { return sheet->names; }

uint64_t sheet_header_line(const Sheet *sheet) { return header_of(sheet)->line; }

bool sheet_column_is_lacking(const Sheet *sheet, size_t position) {
  return sheet->table.records && position + sheet->table.records->lacking_count >= sheet->names->count;
}

bool sheet_column_is_numeric(const Sheet *sheet, size_t position) {
  return survey_is_numeric(&sheet->survey, position);
}

static bool describe_columns(Sheet *sheet, const SheetReading *reading) {
  Input *input = sheet->request.input;
  DecimalMark given = input->is_layout ? MARK_POINT : sheet->request.options->decimal;
  input->columns = arena_array(sheet->request.arena, reading->column_count, sizeof *input->columns);
  if (!input->columns) return false;
  input->column_count = reading->column_count;
  for (size_t i = 0; i < reading->column_count; i++)
    input->columns[i] = (InputColumn){.position = (uint32_t)reading->positions[i], .mark = given};
  DecimalMark usual = sheet->delimited.dialect.separator == ',' ? MARK_POINT : MARK_OPEN;
  survey_settle(&sheet->survey, usual, input->columns, reading->column_count);
  return true;
}

/* The fingerprint covers every byte, also those that a format's reader had no use for. */
static bool drain(Stream *source) {
  for (Text ahead = {0};; stream_skip(source, ahead.size)) {
    if (!stream_peek(source, 1, &ahead)) return false;
    if (ahead.size == 0) return true;
  }
}

static bool show_preview(Sheet *sheet, const SheetReading *reading) {
  const Records *records = sheet->table.records;
  const Input *input = sheet->request.input;
  if (!reading->preview || input->is_layout || (records && records->header_is_first)) return true;
  Preview preview;
  bool ok = (records ? preview_table(&preview, &sheet->table, &sheet->request)
                     : preview_delimited(&preview, &sheet->delimited, sheet->stream)) &&
            reading->preview(reading->context, input, sheet->names, &preview) && preview_ok(&preview);
  preview_free(&preview);
  return ok;
}

bool sheet_read(Sheet *sheet, const SheetReading *reading) {
  const SheetRequest *request = &sheet->request;
  Records *records = sheet->table.records;
  if (!describe_columns(sheet, reading)) return false;
  if (sheet->arrow.stream) return arrow_table_read(&sheet->arrow, request, reading);
  if ((records && records->begin && !records->begin(records)) || !show_preview(sheet, reading)) return false;
  bool ok = records ? record_table_read(&sheet->table, request, reading)
                    : delimited_read(&sheet->delimited, sheet->stream, request, reading);
  return ok && (!request->fingerprint || !sheet->source || drain(sheet->source));
}

void sheet_close(Sheet *sheet) {
  if (!sheet) return;
  record_table_close(&sheet->table);
  arrow_table_close(&sheet->arrow);
  stream_close(sheet->stream);
  memory_free(sheet);
}
