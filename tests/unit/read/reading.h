/* For the tests of src/read/: reads an input, and writes down all that came of it. */
#ifndef PODIUM_TESTS_READING_H
#define PODIUM_TESTS_READING_H

#include "read/series.h"

#include <inttypes.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

enum { MOST_NAMES = 8 };

typedef struct {
  const char *wanted[MOST_NAMES]; /* They are also a layout's columns. */
  SheetOptions options;
  LayoutKind layout;
  bool takes_rest;
  bool only_wanted; /* Otherwise every column is read. */
  const char *path;
  int fd;
  size_t threads, batch_rows;
  podium_progress_fn *progress;
} Setup;

/* `rows` is like "2:Ash|7 3:Birch|8": each row's line, then its cells. */
typedef struct {
  Buffer header, rows;
  Buffer marks;   /* For each column . or , or ? with a ~ if it is guessed. */
  Buffer numeric; /* For each column y or n. */
  Buffer label, errors;
  Buffer warnings; /* Like "short-last-row:3". */
  podium_status status;
  uint64_t row_count;
  char sha256[SHA256_HEX_SIZE];
  uint64_t done, total;
} Outcome;

typedef struct {
  uint64_t first_row, count;
  Buffer text;
} Piece;

typedef struct {
  pthread_mutex_t lock;
  const SheetReading *reading;
  Outcome *outcome;
  Piece *pieces;
  size_t count, capacity;
} Collector;

static inline void print_batch_row(Buffer *out, const Batch *batch, size_t columns, size_t row) {
  static const char *const PRESENCES[] = {"", "e", "c"};
  buffer_format(out, "%s%" PRIu64, batch->first_row + row > 1 ? " " : "", line_number(batch->lines[row]));
  if (batch->blocks)
    buffer_format(out, "/%" PRIu64 "%s", line_number(batch->blocks[row]), PRESENCES[batch->presence[row]]);
  for (size_t i = 0; i < columns; i++) {
    buffer_add_byte(out, i == 0 ? ':' : '|');
    buffer_add(out, cell_text(batch->columns[i][row]));
  }
}

/* cmocka cannot fail from another thread, so a broken promise stops the reading instead. */
static inline bool collect(void *context, size_t thread, Batch *batch) {
  Collector *collector = context;
  const SheetReading *reading = collector->reading;
  if (thread >= reading->threads || batch->count == 0 || batch->count > reading->batch_rows) return false;
  Piece piece = {batch->first_row, batch->count, {0}};
  for (size_t row = 0; row < batch->count; row++)
    print_batch_row(&piece.text, batch, reading->column_count, row);
  pthread_mutex_lock(&collector->lock);
  if (batch->ends_sheet) buffer_add(&collector->outcome->label, batch->last_label);
  bool ok = memory_grow(&collector->pieces, &collector->capacity, collector->count + 1, sizeof piece);
  if (ok) collector->pieces[collector->count++] = piece;
  pthread_mutex_unlock(&collector->lock);
  return ok;
}

static inline int compare_pieces(const void *a, const void *b) {
  return ((const Piece *)a)->first_row < ((const Piece *)b)->first_row ? -1 : 1;
}

static inline void join_pieces(Collector *collector) {
  if (collector->count > 0) qsort(collector->pieces, collector->count, sizeof(Piece), compare_pieces);
  uint64_t next_row = 1;
  for (size_t i = 0; i < collector->count; i++) {
    assert_int_equal(collector->pieces[i].first_row, next_row);
    next_row += collector->pieces[i].count;
    buffer_add_buffer(&collector->outcome->rows, &collector->pieces[i].text);
    buffer_free(&collector->pieces[i].text);
  }
  free(collector->pieces);
}

static inline bool read_rows(Sheet *sheet, const SheetRequest *request, const Setup *setup,
                             Outcome *outcome) {
  const Names *header = sheet_header(sheet);
  size_t count = setup->only_wanted ? request->wanted->count : header->count;
  size_t *positions = arena_array(request->arena, count, sizeof *positions);
  for (size_t i = 0; i < count; i++) {
    positions[i] = setup->only_wanted ? names_find(header, request->wanted, i).index : i;
    buffer_add_byte(&outcome->numeric, sheet_column_is_numeric(sheet, positions[i]) ? 'y' : 'n');
  }
  buffer_format(&outcome->header, "%" PRIu64, sheet_header_line(sheet));
  for (size_t i = 0; i < header->count; i++)
    buffer_format(&outcome->header, "%c%s", i == 0 ? ':' : '|', header->names[i].bytes);

  Collector collector = {.lock = PTHREAD_MUTEX_INITIALIZER, .outcome = outcome};
  SheetReading reading = {positions,
                          count,
                          setup->batch_rows > 0 ? setup->batch_rows : 1000,
                          size_max(setup->threads, 1),
                          collect,
                          &collector,
                          &outcome->row_count,
                          .preview = NULL};
  collector.reading = &reading;
  bool ok = sheet_read(sheet, &reading);
  join_pieces(&collector);
  for (size_t i = 0; i < count; i++) {
    InputColumn column = sheet_input(sheet)->columns[i];
    buffer_format(&outcome->marks, "%c%s", "?.,"[column.mark], column.mark_is_guessed ? "~" : "");
  }
  return ok;
}

static inline void note_progress(void *context, uint64_t done, uint64_t total) {
  ((Outcome *)context)->done = done;
  ((Outcome *)context)->total = total;
}

static inline Outcome read_input(Text bytes, Setup setup) {
  Outcome outcome = {0};
  Arena arena = {0};
  Diagnostics diagnostics = {0};
  Input input = {.index = 3, .name = "in"};
  Text texts[MOST_NAMES];
  size_t count = 0;
  for (; count < MOST_NAMES && setup.wanted[count]; count++) texts[count] = text_of(setup.wanted[count]);
  Names wanted;
  assert_true(names_init(&wanted, &arena, texts, count));
  SheetRequest request = {.input = &input,
                          .arena = &arena,
                          .diagnostics = &diagnostics,
                          .options = &setup.options,
                          .wanted = &wanted,
                          .layout = setup.layout,
                          .layout_columns = &wanted,
                          .layout_takes_rest = setup.takes_rest,
                          .fingerprint = true,
                          .progress = setup.progress ? setup.progress : note_progress,
                          .progress_context = &outcome};
  Series *series = series_new(
      (Source){.path = setup.path, .fd = setup.fd > 0 ? setup.fd : -1, .bytes = bytes}, input.name);
  Sheet *sheet = NULL;
  bool ok = series_next(series, &request, &sheet) && (!sheet || read_rows(sheet, &request, &setup, &outcome));
  if (sheet) input = *sheet_input(sheet);
  sheet_close(sheet);
  series_free(series);
  assert_int_equal(ok, diagnostics.failure.message == NULL);

  outcome.status = diagnostics_status(&diagnostics);
  memcpy(outcome.sha256, input.sha256, sizeof outcome.sha256);
  diagnostics_print_errors(&diagnostics, &outcome.errors);
  for (size_t i = 0; i < diagnostics.warning_count; i++)
    buffer_format(&outcome.warnings, "%s%s:%" PRIu64, i > 0 ? " " : "", diagnostics.warnings[i].code,
                  diagnostics.warnings[i].at.line);
  diagnostics_free(&diagnostics);
  arena_free(&arena);
  return outcome;
}

static inline void outcome_free(Outcome *outcome) {
  Buffer *buffers[] = {&outcome->header, &outcome->rows,   &outcome->marks,   &outcome->numeric,
                       &outcome->label,  &outcome->errors, &outcome->warnings};
  for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
}

/* What is NULL is not checked, except that there must then be no errors, or no warnings. */
typedef struct {
  const char *header, *rows, *marks, *numeric, *label, *warnings;
  const char *error; /* How the errors begin. */
} Expected;

static inline void expect_part(Text bytes, Buffer *got, const char *expected) {
  if (expected && strcmp(buffer_string(got), expected) != 0)
    fail_msg("\n%.*s\ngave\n%.300s\nnot\n%.300s", (int)size_min(bytes.size, 300), bytes.bytes,
             buffer_string(got), expected);
}

static inline void expect_bytes(Text bytes, Setup setup, Expected expected) {
  Outcome got = read_input(bytes, setup);
  if (expected.error && text_starts_with(buffer_text(&got.errors), expected.error))
    got.errors.size = strlen(expected.error);
  expect_part(bytes, &got.errors, expected.error ? expected.error : "");
  expect_part(bytes, &got.header, expected.header);
  expect_part(bytes, &got.rows, expected.rows);
  expect_part(bytes, &got.marks, expected.marks);
  expect_part(bytes, &got.numeric, expected.numeric);
  expect_part(bytes, &got.label, expected.label);
  expect_part(bytes, &got.warnings, expected.warnings ? expected.warnings : "");
  assert_int_equal(got.status, expected.error ? PODIUM_BAD_DATA : PODIUM_OK);
  outcome_free(&got);
}

static inline void expect(const char *text, Setup setup, Expected expected) {
  expect_bytes(text_of(text), setup, expected);
}

static inline void add_times(Buffer *out, const char *text, size_t times) {
  for (size_t i = 0; i < times; i++) buffer_add_string(out, text);
}

#endif
