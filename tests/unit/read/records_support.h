/* Runs a reader of Records over bytes in memory, and writes down all that it gives:
 *
 *   2: Ash|=8.5|!#DIV/0!      a row's line and cells, with = before a CELL_PLAIN and ! before a CELL_ERROR
 *   in:3: warning: …          then the warnings, and last any error with its status */
#ifndef PODIUM_TESTS_RECORDS_SUPPORT_H
#define PODIUM_TESTS_RECORDS_SUPPORT_H

#include "read/records.h"

#include <inttypes.h>
#include <setjmp.h>

#include <cmocka.h>

typedef Records *Opener(Stream *stream, const SheetRequest *request);

typedef struct {
  Stream stream;
  Text rest;
} TextStream;

/* Gives short measure, as a pipe does. */
static inline bool text_stream_refill(Stream *stream, char *into, size_t room, size_t *got) {
  Text *rest = &((TextStream *)stream)->rest;
  *got = size_min(size_min(room, rest->size), 4093);
  if (*got > 0) memcpy(into, rest->bytes, *got);
  *rest = text_slice(*rest, *got, rest->size);
  return true;
}

static inline void text_stream_destroy(Stream *stream) { (void)stream; }

static inline void add_record(Buffer *out, const Record *record) {
  static const char *const KINDS[] = {[CELL_TYPED] = "", [CELL_PLAIN] = "=", [CELL_ERROR] = "!"};
  buffer_format(out, "%" PRIu64 ": ", record->line);
  for (size_t i = 0; i < record->count; i++) {
    Cell cell = record->cells[i];
    assert_non_null(cell.bytes);
    assert_int_equal(text_valid_prefix(cell_text(cell)), cell.size);
    if (i > 0) buffer_add_byte(out, '|');
    buffer_add_string(out, KINDS[cell.kind]);
    buffer_add(out, cell_text(cell));
  }
  buffer_add_byte(out, '\n');
}

/* The first two columns count as used. The caller frees the account. */
static inline Buffer read_records(Opener *open, Text bytes, const char *sheet) {
  TextStream stream = {{.refill = text_stream_refill, .destroy = text_stream_destroy}, bytes};
  InputColumn used[] = {{.position = 0}, {.position = 1}};
  Input input = {.name = "in", .columns = used, .column_count = COUNT_OF(used)};
  Arena arena = {0};
  Diagnostics diagnostics = {0};
  Buffer out = {0};
  Text chosen = text_of(sheet ? sheet : "");
  SheetOptions options = {.sheets = &chosen, .sheet_count = sheet != NULL};
  Names wanted = {0};
  SheetRequest request = {
      .input = &input, .arena = &arena, .diagnostics = &diagnostics, .options = &options, .wanted = &wanted};
  Records *records = open(&stream.stream, &request);
  bool ended = false;
  Record record;
  while (records && records->next(records, &record, &ended) && !ended) add_record(&out, &record);
  if (ended && records->begin) assert_true(records->begin(records));
  for (size_t i = 0; i < input.totals_line_count; i++)
    buffer_format(&out, "totals: %" PRIu64 "\n", input.totals_lines[i]);
  if (ended && records->warn) records->warn(records);
  if (records) records->close(records);
  for (size_t i = 0; i < diagnostics.warning_count; i++) {
    diagnostic_print(&diagnostics.warnings[i], "warning: ", &out);
    buffer_add_byte(&out, '\n');
  }
  assert_int_equal(ended, diagnostics.failure.message == NULL);
  if (diagnostics_status(&diagnostics) != PODIUM_OK)
    buffer_format(&out, "status %d ", diagnostics_status(&diagnostics));
  diagnostics_print_errors(&diagnostics, &out);
  diagnostics_free(&diagnostics);
  arena_free(&arena);
  stream_close(&stream.stream);
  return out;
}

/* `expected` is the whole account, or after a leading "..." any part of it. */
static inline void expect_records(Opener *open, Text bytes, const char *sheet, const char *expected) {
  Buffer account = read_records(open, bytes, sheet);
  const char *got = buffer_string(&account);
  size_t dots = strspn(expected, ".");
  if (dots > 0 ? !strstr(got, expected + dots) : strcmp(got, expected) != 0)
    fail_msg("\ngot:\n%s\nexpected:\n%s", got + account.size - size_min(account.size, 450), expected);
  buffer_free(&account);
}

#endif
