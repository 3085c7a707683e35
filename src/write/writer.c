#include "write/writer.h"

#include "base/platform/threads.h"

enum { WORTH_SENDING = 1 << 16, BLOCK_ROWS = 1 << 13 };

bool destination_send(const Destination *destination, Buffer *buffer) {
  size_t size = buffer->size;
  buffer->size = 0;
  if (buffer->failed) return false;
  return size == 0 || destination->write(destination->context, buffer->bytes, size) ||
         diagnostics_fail(destination->diagnostics, PODIUM_SYSTEM_ERROR, (Location){0},
                          "the output could not be written");
}

bool destination_send_some(const Destination *destination, Buffer *buffer) {
  return (buffer->size < WORTH_SENDING && !buffer->failed) || destination_send(destination, buffer);
}

typedef struct {
  const Destination *destination;
  size_t row_count;
  RowPrinter *print;
  const void *context;
  Buffer *buffers; /* For each thread. */
  Sequencer turns;
  bool failed; /* Touched only in turn. */
} Sending;

static bool send_block(void *context, size_t block, size_t thread) {
  Sending *sending = context;
  Buffer buffer = sending->buffers[thread]; /* A copy, so that threads write to no shared cache line. */
  sending->print(sending->context, block * BLOCK_ROWS, size_min((block + 1) * BLOCK_ROWS, sending->row_count),
                 &buffer);
  sequencer_wait(&sending->turns, block);
  bool ok = !sending->failed && destination_send(sending->destination, &buffer);
  sending->failed = !ok;
  sequencer_pass(&sending->turns);
  sending->buffers[thread] = buffer;
  return ok;
}

bool destination_send_rows(const Destination *destination, const Standings *standings, RowPrinter *print,
                           const void *context) {
  size_t threads = standings->tally->context.threads;
  Sending sending = {destination,
                     standings->row_count,
                     print,
                     context,
                     memory_zeroed(threads, sizeof(Buffer)),
                     SEQUENCER_INITIALIZER,
                     false};
  bool ok = sending.buffers &&
            threads_run(threads, (standings->row_count + BLOCK_ROWS - 1) / BLOCK_ROWS, send_block, &sending);
  for (size_t thread = 0; sending.buffers && thread < threads; thread++)
    buffer_free(&sending.buffers[thread]);
  memory_free(sending.buffers);
  sequencer_free(&sending.turns);
  return ok;
}
