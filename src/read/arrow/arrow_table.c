/* The reading goes in rounds. The calling thread takes record batches until there is work for every thread,
 * all threads deliver their pieces, and the calling thread releases them. */
#include "read/arrow/arrow_table.h"

#include "base/budget.h"
#include "base/platform/threads.h"
#include "base/text/display.h"
#include "read/arrow/arrow_cells.h"

enum {
  PIECE_ROWS = 1 << 13,
  ROUND_ROWS_PER_THREAD = 1 << 18,
  MOST_IN_ROUND = 1 << 12,
  SURVEYED_AT_ONCE = 64
};

/* ---- The stream. Its code may be this library's too, and must not spend the tally's budget. ---- */

void arrow_stream_release(ArrowArrayStream *stream) {
  if (!stream || !stream->release) return;
  Budget *budget = budget_switch(NULL);
  stream->release(stream);
  stream->release = NULL;
  (void)budget_switch(budget);
}

static void release_array(ArrowArray *array) {
  Budget *budget = budget_switch(NULL);
  array->release(array);
  (void)budget_switch(budget);
}

static void release_held(ArrowTable *table) {
  for (size_t i = 0; i < table->held_count; i++) release_array(&table->held[i]);
  table->held_count = table->held_rows = 0;
}

static bool fail_for_stream(const ArrowTable *table, const SheetRequest *request) {
  ArrowArrayStream *stream = table->stream;
  Budget *budget = budget_switch(NULL);
  const char *words = stream->get_last_error ? stream->get_last_error(stream) : NULL;
  (void)budget_switch(budget);
  Text rest = text_of(words ? words : "");
  rest = text_trim(text_slice(rest, 0, text_valid_prefix(rest)));
  Buffer shown = {0};
  if (rest.size == 0) buffer_format(&shown, "it gave the error number %d", table->error);
  while (rest.size > 0) {
    const char *end = memchr(rest.bytes, '\n', rest.size);
    size_t size = end ? (size_t)(end - rest.bytes) : rest.size;
    display_add(&shown, text_slice(rest, 0, size));
    buffer_repeat(&shown, '\n', end != NULL);
    rest = text_slice(rest, size + 1, rest.size);
  }
  const char *message = buffer_string(&shown);
  if (!shown.failed)
    (void)diagnostics_fail_as(request->diagnostics, "stream-failed", PODIUM_SYSTEM_ERROR,
                              input_location(request->input, 0, 0), "the source of these rows failed: %s",
                              message);
  buffer_free(&shown);
  return false;
}

static bool take_schema(ArrowTable *table, const SheetRequest *request) {
  if (!table->stream->release)
    return diagnostics_fail(request->diagnostics, PODIUM_BAD_REQUEST, input_location(request->input, 0, 0),
                            "this stream has been read already; make a new one");
  ArrowSchema schema = {0};
  Budget *budget = budget_switch(NULL);
  table->error = table->stream->get_schema(table->stream, &schema);
  (void)budget_switch(budget);
  if (table->error != 0) return fail_for_stream(table, request);
  bool ok = arrow_columns_find(&schema, request, &table->arena, &table->header.names, &table->columns);
  (void)budget_switch(NULL);
  if (schema.release) schema.release(&schema);
  (void)budget_switch(budget);
  return ok;
}

/* What the table ends with where a record batch is not as the schema says. No stream gives it. */
enum { ERROR_MISFIT = INT32_MIN };

static bool fail_at_end(const ArrowTable *table, const SheetRequest *request) {
  if (table->error != ERROR_MISFIT) return fail_for_stream(table, request);
  return diagnostics_fail(request->diagnostics, PODIUM_BAD_DATA,
                          input_location(request->input, table->delivered_rows + table->held_rows + 1, 0),
                          "the record batch that begins here does not fit the stream's schema; validate it "
                          "where it is made");
}

/* Holds the next record batch, unless it is empty or the stream has ended. */
static bool take_next(ArrowTable *table) {
  if (!budget_holds() ||
      !memory_grow(&table->held, &table->held_capacity, table->held_count + 1, sizeof *table->held))
    return false;
  ArrowArray *next = &table->held[table->held_count];
  *next = (ArrowArray){0};
  Budget *budget = budget_switch(NULL);
  table->error = table->stream->get_next(table->stream, next);
  (void)budget_switch(budget);
  table->ended = table->error != 0 || !next->release;
  if (table->ended) return true;
  uint64_t room = line_number(UINT64_MAX) - table->delivered_rows - table->held_rows;
  bool fits = (uint64_t)next->length <= room;
  for (size_t c = 0; fits && next->length > 0 && c < table->header.names.count; c++)
    fits = arrow_column_fits(&table->columns[c], next);
  table->ended = !fits;
  if (!fits) table->error = ERROR_MISFIT;
  if (fits && next->length > 0) {
    table->held_count++;
    table->held_rows += (uint64_t)next->length;
  } else {
    release_array(next);
  }
  return true;
}

/* ---- The first rows ---- */

/* Rows are measured as delimited text would spell them, so that it does not matter where the batches end. */
static bool survey_rows(const ArrowTable *table, ArrowRows rows, Survey *survey, size_t *bytes) {
  Cell **columns = arena_array(rows.arena, survey->width, sizeof(Cell *));
  Cell *cells = arena_array(rows.arena, survey->width, sizeof *cells);
  if (!columns || !cells) return false;
  for (size_t c = 0; c < survey->width; c++)
    if (!arrow_cells_read(&rows, &table->columns[c], &columns[c], NULL)) return false;
  for (size_t i = 0; i < rows.count && *bytes < SURVEYED_BYTES; i++) {
    for (size_t c = 0; c < survey->width; c++) {
      cells[c] = columns[c][i];
      *bytes += cells[c].size + 1;
    }
    survey_add(survey, &(Record){cells, survey->width, .line = 0});
  }
  return true;
}

bool arrow_table_open(ArrowTable *table, Survey *survey, const SheetRequest *request) {
  request->input->is_arrow = true;
  bool ok = take_schema(table, request) && survey_init(survey, request->arena, table->header.names.count);
  Arena scratch = {0};
  for (size_t bytes = 0; ok && bytes < SURVEYED_BYTES && !table->ended;) {
    size_t next = table->held_count;
    ok = take_next(table);
    int64_t length = table->held_count > next ? table->held[next].length : 0;
    for (int64_t row = 0; ok && row < length && bytes < SURVEYED_BYTES; row += SURVEYED_AT_ONCE) {
      size_t count = (size_t)uint64_min((uint64_t)(length - row), SURVEYED_AT_ONCE);
      arena_reset(&scratch);
      ok = survey_rows(table, (ArrowRows){&scratch, &table->held[next], row, .count = count}, survey, &bytes);
    }
  }
  arena_free(&scratch);
  return ok && (table->error == 0 || fail_at_end(table, request));
}

/* ---- All the rows ---- */

typedef struct {
  const ArrowTable *table;
  const SheetRequest *request;
  const SheetReading *reading;
  Arena *arenas;    /* For each thread. */
  uint64_t *starts; /* For each record batch that is held, the rows of the round before it. */
  pthread_mutex_t lock;
  uint64_t done; /* The lock guards it, and the calls that tell of it. */
} Round;

/* `start` counts the rows of the round. */
static bool deliver(const Round *round, size_t thread, ArrowRows rows, uint64_t start) {
  const SheetReading *reading = round->reading;
  Cell **columns = arena_array(rows.arena, reading->column_count, sizeof(Cell *));
  Numbers *parsed = arena_zeroed(rows.arena, reading->column_count, sizeof *parsed);
  Line *lines = arena_array(rows.arena, rows.count, sizeof *lines);
  if (!columns || !parsed || !lines) return false;
  Line first = line_of(round->request->input->index, round->table->delivered_rows + start + 1);
  for (size_t i = 0; i < rows.count; i++) lines[i] = first + i;
  bool has_parsed = false;
  for (size_t c = 0; c < reading->column_count; c++) {
    if (!arrow_cells_read(&rows, &round->table->columns[reading->positions[c]], &columns[c],
                          reading->takes_parsed && reading->takes_parsed[c] ? &parsed[c] : NULL))
      return false;
    has_parsed |= parsed[c].count > 0;
  }
  return reading->sink(reading->context, thread,
                       &(Batch){.count = rows.count,
                                .columns = columns,
                                .parsed = has_parsed ? parsed : NULL,
                                .lines = lines,
                                .first_row = *reading->rows_read + start + 1,
                                .has_error_cells = rows.has_errors,
                                .is_ascii = !rows.has_non_ascii});
}

static size_t holder_of(const Round *round, uint64_t row) {
  size_t low = 0;
  for (size_t high = round->table->held_count; high - low > 1;) {
    size_t middle = (low + high) / 2;
    *(round->starts[middle] <= row ? &low : &high) = middle;
  }
  return low;
}

static bool deliver_piece(void *context, size_t piece, size_t thread) {
  Round *round = context;
  uint64_t start = (uint64_t)piece * PIECE_ROWS;
  uint64_t end = uint64_min(start + PIECE_ROWS, round->table->held_rows);
  /* Neighbours in the array would share a line of the cache. */
  Arena arena = round->arenas[thread];
  bool ok = true;
  for (uint64_t row = start; ok && row < end;) {
    size_t holder = holder_of(round, row);
    const ArrowArray *batch = &round->table->held[holder];
    uint64_t first = row - round->starts[holder];
    size_t count = (size_t)uint64_min(uint64_min(end - row, (uint64_t)batch->length - first),
                                      round->reading->batch_rows);
    arena_reset(&arena);
    ok = deliver(round, thread, (ArrowRows){&arena, batch, (int64_t)first, .count = count}, row);
    row += count;
  }
  round->arenas[thread] = arena;
  if (!ok || !round->request->progress) return ok;
  pthread_mutex_lock(&round->lock);
  round->done += end - start;
  round->request->progress(round->request->progress_context, round->done, 0);
  pthread_mutex_unlock(&round->lock);
  return true;
}

static bool deliver_held(ArrowTable *table, Round *round, size_t threads) {
  uint64_t *starts = round->starts = memory_array(table->held_count, sizeof *starts);
  for (size_t i = 0; starts && i < table->held_count; i++)
    starts[i] = i > 0 ? starts[i - 1] + (uint64_t)table->held[i - 1].length : 0;
  bool ok = starts && threads_run(threads, (size_t)((table->held_rows + PIECE_ROWS - 1) / PIECE_ROWS),
                                  deliver_piece, round);
  memory_free(starts);
  *round->reading->rows_read += table->held_rows;
  table->delivered_rows += table->held_rows;
  release_held(table);
  return ok;
}

static const char *cure_for(const char *type) {
  return strcmp(type, "binary") == 0     ? "cast it to a string"
         : strcmp(type, "interval") == 0 ? "convert it to a duration, or to a number of seconds"
         : strcmp(type, "list") == 0     ? "give each of its items a row, or a column"
                                         : "convert it to numbers, strings, dates or times";
}

/* A sheet that is only to be described may have columns of any type. */
static bool check_types(const ArrowTable *table, const SheetRequest *request) {
  for (size_t c = 0; c < request->input->column_count; c++) {
    InputColumn *column = &request->input->columns[c];
    const ArrowType *type = table->columns[column->position].leaf;
    if (type->kind != ARROW_TEXT && type->kind != ARROW_TEXT_VIEW) column->mark = MARK_POINT;
    if (type->kind == ARROW_OTHER && !request->wants_any_sheet)
      return diagnostics_fail_as(request->diagnostics, "column-type", PODIUM_BAD_DATA,
                                 input_location(request->input, 0, column->position + 1),
                                 "the column %s has the type %s, which podium cannot read; %s",
                                 quoted(table->header.names.names[column->position]).text, type->words,
                                 cure_for(type->words));
  }
  return true;
}

bool arrow_table_read(ArrowTable *table, const SheetRequest *request, const SheetReading *reading) {
  size_t threads = size_max(reading->threads, 1);
  Round round = {table, request, reading, memory_zeroed(threads, sizeof(Arena)),
                 .lock = PTHREAD_MUTEX_INITIALIZER};
  bool ok = round.arenas && check_types(table, request) && deliver_held(table, &round, threads);
  while (ok && !table->ended) {
    while (ok && !table->ended && table->held_rows < (uint64_t)threads * ROUND_ROWS_PER_THREAD &&
           table->held_count < MOST_IN_ROUND)
      ok = take_next(table);
    ok = ok && deliver_held(table, &round, threads);
  }
  for (size_t thread = 0; round.arenas && thread < threads; thread++) arena_free(&round.arenas[thread]);
  memory_free(round.arenas);
  pthread_mutex_destroy(&round.lock);
  return ok && (table->error == 0 || fail_at_end(table, request));
}

void arrow_table_close(ArrowTable *table) {
  release_held(table);
  arrow_stream_release(table->stream);
  memory_free(table->held);
  arena_free(&table->arena);
}
