/* Each worker goes round: take the next chunk (one at a time), split and filter it (all at once), learn its
 * first line and row number from the chunk before (in order), then deliver its batches (all at once). */
#include "read/delimited/delimited.h"

#include "base/platform/threads.h"
#include "read/batch_room.h"
#include "read/delimited/cutter.h"
#include "read/delimited/row_filter.h"
#include "read/delimited/row_warnings.h"

enum { CHUNK_BYTES = 128 << 10 };

typedef struct {
  Split split;
  RowFilter filter;
  Chunk cut;
  size_t chunk; /* Its number. */
  size_t size;  /* Of the chunk as it came, before the split gave it any missing line end. */
  uint64_t first_line, first_row;
  BatchRoom room;
  Buffer label;
  Diagnostics diagnostics;
} Worker;

typedef struct {
  const Delimited *delimited;
  const SheetRequest *request;
  const SheetReading *reading;
  size_t *first_uses; /* For each wanted column, the first that has the same position. */
  Worker *workers;
  atomic_bool failed;

  pthread_mutex_t lock; /* Guards the stream, the request's diagnostics and these three. */
  Cutter cutter;
  size_t chunks_taken;
  bool drained;

  Sequencer turns; /* Guards the reading's count of rows and these three. */
  uint64_t next_line;
  RowWarnings warnings;
  bool stopped; /* An earlier chunk ended the reading. */
} Job;

/* False where there is none. */
static bool take_chunk(Job *job, Worker *worker) {
  pthread_mutex_lock(&job->lock);
  bool taken = !job->drained && !job->failed;
  if (taken && !cutter_next(&job->cutter, &worker->split.text, &worker->cut)) {
    job->failed = true;
    taken = false;
  }
  if (taken) {
    worker->chunk = job->chunks_taken++;
    job->drained = worker->cut.is_last;
  }
  pthread_mutex_unlock(&job->lock);
  return taken;
}

/* False where an earlier chunk ended the reading. */
static bool take_turn(Job *job, Worker *worker, const RowWarnings *warnings, bool stops) {
  sequencer_wait(&job->turns, worker->chunk);
  bool goes_on = !job->stopped;
  worker->first_line = job->next_line;
  worker->first_row = *job->reading->rows_read + 1;
  job->next_line += worker->split.line_count + worker->cut.empty_lines;
  if (goes_on) *job->reading->rows_read += worker->split.row_count;
  row_warnings_add(&job->warnings, warnings, worker->first_line);
  job->stopped |= stops;
  sequencer_pass(&job->turns);
  return goes_on;
}

/* It comes before the row's cells are taken, which rewrites them. */
static bool note_last_row(const Job *job, Worker *worker) {
  const Split *split = &worker->split;
  SplitRow row = split->rows[split->row_count - 1];
  for (size_t i = 0; i < row.count && worker->label.size == 0; i++)
    buffer_add(&worker->label, split_peek(split, row, i, &worker->filter.scratch));
  bool is_open = split->scan.ends.at[row.first + row.count] == worker->size;
  row_warnings_check_last_row(row, worker->first_line + row.line, is_open, job->delimited,
                              job->request->input, &worker->diagnostics);
  return !worker->label.failed && !worker->filter.scratch.failed;
}

static void fill_batch(const Job *job, Worker *worker, const SplitRow *rows, size_t count) {
  const SheetReading *reading = job->reading;
  for (size_t i = 0; i < reading->column_count; i++) {
    Cell *cells = worker->room.columns[i] = worker->room.cells + i * count;
    if (job->first_uses[i] == i)
      split_take_column(&worker->split, rows, count, reading->positions[i], cells);
    else
      memcpy(cells, worker->room.columns[job->first_uses[i]], count * sizeof *cells);
  }
  Line first = line_of(job->request->input->index, worker->first_line);
  Line *lines = worker->room.lines;
  if (rows[count - 1].line - rows[0].line == count - 1)
    for (size_t i = 0; i < count; i++) lines[i] = first + rows[0].line + i;
  else
    for (size_t i = 0; i < count; i++) lines[i] = first + rows[i].line;
}

static bool deliver(const Job *job, Worker *worker) {
  const SheetReading *reading = job->reading;
  size_t total = worker->split.row_count;
  bool ends_sheet = worker->cut.is_last && worker->filter.ends_in_data;
  if (ends_sheet && !note_last_row(job, worker)) return false;
  if (!batch_room_reserve(&worker->room, reading->column_count, size_min(total, reading->batch_rows)))
    return false;
  for (size_t done = 0; done < total;) {
    Batch batch = {.count = size_min(total - done, reading->batch_rows),
                   .columns = worker->room.columns,
                   .lines = worker->room.lines,
                   .first_row = worker->first_row + done,
                   .is_ascii = worker->split.scan.is_ascii};
    fill_batch(job, worker, worker->split.rows + done, batch.count);
    done += batch.count;
    batch.ends_sheet = ends_sheet && done == total;
    if (batch.ends_sheet) batch.last_label = buffer_text(&worker->label);
    if (!reading->sink(reading->context, (size_t)(worker - job->workers), &batch)) return false;
  }
  return true;
}

static bool read_chunk(Job *job, Worker *worker) {
  const Input *input = job->request->input;
  worker->size = worker->split.text.size;
  bool ok = split_rows(&worker->split) && row_filter_rows(&worker->filter, &worker->split);
  RowWarnings warnings =
      ok ? row_warnings_find(&worker->split, job->delimited, input, &worker->filter.scratch)
         : (RowWarnings){0};
  ok = ok && !worker->filter.scratch.failed;
  bool stops = !ok || worker->filter.stops;
  if (!take_turn(job, worker, &warnings, stops) || !ok) return false;
  if (worker->cut.is_endless)
    return fail_row_too_long(&worker->diagnostics, input_location(input, worker->first_line, 0));
  row_filter_report(&worker->filter, input, worker->first_line, &worker->diagnostics);
  return deliver(job, worker) && !stops;
}

/* The first worker starts with a chunk in hand. It is always started, and first, so no turn is missed. */
static bool work(void *context, size_t index, size_t thread) {
  (void)thread;
  Job *job = context;
  Worker *worker = &job->workers[index];
  for (bool in_hand = index == 0; in_hand || take_chunk(job, worker); in_hand = false)
    if (!read_chunk(job, worker)) job->failed = true;
  return true;
}

static size_t *find_first_uses(const SheetReading *reading) {
  size_t *uses = memory_array(reading->column_count, sizeof *uses);
  for (size_t i = 0; uses && i < reading->column_count; i++)
    for (uses[i] = 0; reading->positions[uses[i]] != reading->positions[i];) uses[i]++;
  return uses;
}

static void worker_init(Worker *worker, const Delimited *delimited) {
  *worker = (Worker){.split.dialect = delimited->dialect};
  row_filter_init(&worker->filter, delimited);
}

static void worker_finish(Worker *worker, Diagnostics *diagnostics) {
  diagnostics_merge(diagnostics, &worker->diagnostics);
  split_free(&worker->split);
  row_filter_free(&worker->filter);
  buffer_free(&worker->label);
  batch_room_free(&worker->room);
}

static bool run(Job *job, size_t threads) {
  worker_init(&job->workers[0], job->delimited);
  bool taken = take_chunk(job, &job->workers[0]);
  if (!taken || job->drained) threads = 1;
  for (size_t i = 1; i < threads; i++) worker_init(&job->workers[i], job->delimited);
  if (taken) threads_run(threads, threads, work, job);
  for (size_t i = 0; i < threads; i++) worker_finish(&job->workers[i], job->request->diagnostics);
  if (!job->failed) row_warnings_report(&job->warnings, job->request->input, job->request->diagnostics);
  return !job->failed;
}

bool delimited_read(const Delimited *delimited, Stream *stream, const SheetRequest *request,
                    const SheetReading *reading) {
  size_t threads = size_max(reading->threads, 1);
  size_t chunk_bytes = request->options->chunk_bytes;
  Job job = {.delimited = delimited,
             .request = request,
             .reading = reading,
             .first_uses = find_first_uses(reading),
             .workers = memory_array(threads, sizeof(Worker)),
             .lock = PTHREAD_MUTEX_INITIALIZER,
             .cutter = {.stream = stream,
                        .dialect = delimited->dialect,
                        .chunk_bytes = chunk_bytes > 0 ? chunk_bytes : CHUNK_BYTES},
             .turns = SEQUENCER_INITIALIZER,
             .next_line = delimited->first_line};
  bool ok = job.first_uses && job.workers && run(&job, threads);
  memory_free(job.first_uses);
  memory_free(job.workers);
  buffer_free(&job.cutter.rest);
  pthread_mutex_destroy(&job.lock);
  sequencer_free(&job.turns);
  return ok;
}
