/* Each worker goes round: take the next chunk (one at a time), read it on a guess (all at once), have the
 * guess checked or else read the chunk again (in order), then deliver its batches (all at once). */
#include "read/json/json_batches.h"

#include "base/platform/threads.h"
#include "read/batch_room.h"

#include <assert.h>

typedef struct {
  JsonReader *reader;
  size_t chunk;     /* Its number. */
  size_t successor; /* The chunk after this worker's last, whose turn has come already. */
  uint64_t first_row;
  BatchRoom room;
} Worker;

typedef struct {
  const SheetReading *reading;
  int *uses; /* For each column, one of the wanted ones that it is, or JSON_NONE. */
  Worker *workers;
  atomic_bool failed;

  pthread_mutex_t lock; /* Guards the request's diagnostics and these three. */
  size_t chunks_taken;
  JsonCutter *cutter;
  bool is_unreadable;

  Sequencer turns; /* Guards the file, the reading's count of rows and the next. */
  bool stopped;    /* An earlier chunk ended the reading. */
} Job;

/* False where there is none. */
static bool take_chunk(Job *job, Worker *worker) {
  pthread_mutex_lock(&job->lock);
  bool taken = !job->cutter->ended && !job->failed;
  if (taken && !json_cutter_next(job->cutter, &worker->reader->chunk)) {
    job->is_unreadable = true;
    job->failed = true;
    taken = false;
  }
  if (taken) worker->chunk = job->chunks_taken++;
  worker->reader->is_last = job->cutter->ended;
  pthread_mutex_unlock(&job->lock);
  return taken;
}

/* Says whether any of its cells is an error. */
static bool fill_batch(const Job *job, Worker *worker, size_t first, size_t count) {
  const SheetReading *reading = job->reading;
  const JsonReader *reader = worker->reader;
  for (size_t i = 0; i < count * reading->column_count; i++) worker->room.cells[i] = cell_blank();
  bool has_error_cells =
      json_rows_fill(&reader->rows, &reader->known_keys, first, count, job->uses, worker->room.cells);
  for (size_t i = 0; i < reading->column_count; i++) {
    worker->room.columns[i] = worker->room.cells + i * count;
    size_t use = (size_t)job->uses[reading->positions[i]];
    if (use != i) memcpy(worker->room.columns[i], worker->room.cells + use * count, count * sizeof(Cell));
  }
  Line base = line_of(reader->file->request->input->index, reader->line_base);
  for (size_t row = 0; row < count; row++)
    worker->room.lines[row] = base + reader->rows.items[first + row].line;
  return has_error_cells;
}

static bool deliver(const Job *job, Worker *worker) {
  const SheetReading *reading = job->reading;
  size_t total = worker->reader->rows.count;
  if (!batch_room_reserve(&worker->room, reading->column_count, size_min(total, reading->batch_rows)))
    return false;
  for (size_t done = 0; done < total;) {
    Batch batch = {.count = size_min(total - done, reading->batch_rows),
                   .columns = worker->room.columns,
                   .lines = worker->room.lines,
                   .first_row = worker->first_row + done};
    batch.has_error_cells = fill_batch(job, worker, done, batch.count);
    done += batch.count;
    if (!reading->sink(reading->context, (size_t)(worker - job->workers), &batch)) return false;
  }
  return true;
}

static void number_rows(Job *job, Worker *worker) {
  worker->first_row = *job->reading->rows_read + 1;
  *job->reading->rows_read += worker->reader->rows.count;
}

/* Leaves the reader with the rows that are to be delivered, also after a failure. */
static bool read_chunk(Job *job, Worker *worker) {
  JsonReader *reader = worker->reader;
  json_rows_clear(&reader->rows);
  bool has_guess = worker->chunk != worker->successor && json_guess_chunk(reader);
  if (has_guess) json_rows_keep_filled(&reader->rows, reader->keys, 0);
  worker->successor = worker->chunk + 1;

  sequencer_wait(&job->turns, worker->chunk);
  bool ok = !job->stopped;
  if (!ok || !has_guess || !json_accept_guess(reader)) {
    json_rows_clear(&reader->rows);
    ok = ok && json_read_chunk(reader);
    json_rows_keep_filled(&reader->rows, reader->keys, 0);
  }
  if (!json_catch_up(reader)) {
    json_rows_clear(&reader->rows);
    ok = false;
  }
  number_rows(job, worker);
  job->stopped = !ok;
  sequencer_pass(&job->turns);
  return ok;
}

static bool work(void *context, size_t index, size_t thread) {
  (void)thread;
  Job *job = context;
  Worker *worker = &job->workers[index];
  while (take_chunk(job, worker)) {
    bool ok = read_chunk(job, worker);
    if (!deliver(job, worker) || !ok) job->failed = true;
  }
  return true;
}

/* The first worker has the reader that found the header, and the others get their own. */
static bool prepare_worker(Worker *worker, JsonReader *first, bool is_first) {
  worker->reader = is_first ? first : memory_zeroed(1, sizeof *first);
  if (!worker->reader) return false;
  worker->reader->file = first->file;
  Record header;
  return json_catch_up(worker->reader) &&
         (is_first || json_rows_make_header(&worker->reader->rows, &first->file->keys, &header));
}

static int *find_uses(const SheetReading *reading, const JsonKeys *keys) {
  size_t count = keys->column_count + keys->lacking.count;
  int *uses = memory_array(count, sizeof *uses);
  for (size_t i = 0; uses && i < count; i++) uses[i] = JSON_NONE;
  for (size_t i = 0; uses && i < reading->column_count; i++) {
    assert(reading->positions[i] < count);
    uses[reading->positions[i]] = (int)i;
  }
  return uses;
}

static bool run(Job *job, JsonReader *first, size_t given, size_t threads) {
  for (size_t i = 0; i < threads; i++)
    if (!prepare_worker(&job->workers[i], first, i == 0)) return false;
  json_rows_keep_filled(&first->rows, &first->known_keys, given);
  number_rows(job, &job->workers[0]);
  return deliver(job, &job->workers[0]) && threads_run(threads, threads, work, job) && !job->failed;
}

bool json_batches_read(JsonReader *reader, size_t given, JsonCutter *cutter, const SheetReading *reading) {
  size_t threads = cutter->ended ? 1 : size_max(reading->threads, 1);
  Job job = {.reading = reading,
             .uses = find_uses(reading, &reader->file->keys),
             .workers = memory_zeroed(threads, sizeof(Worker)),
             .lock = PTHREAD_MUTEX_INITIALIZER,
             .cutter = cutter,
             .turns = SEQUENCER_INITIALIZER};
  JsonFile *file = reader->file;
  Diagnostics *shared = file->diagnostics;
  Diagnostics own = {0};
  file->diagnostics = &own;
  bool ok = job.uses && job.workers && run(&job, reader, given, threads);
  file->diagnostics = shared;
  /* One thread alone would have stopped at a fault in the JSON, and never met the stream's own. */
  if (job.is_unreadable && own.failure.message) diagnostics_drop_failure(shared);
  diagnostics_merge(shared, &own);
  for (size_t i = 0; job.workers && i < threads; i++) {
    Worker *worker = &job.workers[i];
    if (i > 0 && worker->reader) json_reader_free(worker->reader);
    if (i > 0) memory_free(worker->reader);
    batch_room_free(&worker->room);
  }
  memory_free(job.uses);
  memory_free(job.workers);
  pthread_mutex_destroy(&job.lock);
  sequencer_free(&job.turns);
  return ok;
}
