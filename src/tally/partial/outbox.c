#include "tally/partial/outbox.h"

#include "tally/partial/wire/row_streams.h"

typedef struct {
  Gatherer gatherer;
  const TallyContext *context;
  size_t shard_count, key_count;
  RowStream *streams; /* For each thread, and each shard. */
} Outbox;

static RowStream *stream_of(const Outbox *outbox, size_t thread, size_t shard) {
  return &outbox->streams[thread * outbox->shard_count + shard];
}

static bool take(Gatherer *gatherer, size_t thread, Frame *frame) {
  const Outbox *outbox = (const Outbox *)gatherer;
  KeyRows key_rows;
  uint32_t *shards = arena_array(frame->arena, frame->rows.count, sizeof *shards);
  bool ok = shards && frame_key_rows(frame, &key_rows) &&
            keys_deal((Keys){key_rows.count, key_rows.parts, outbox->key_count,
                             .exact = frame->plan->rules->names_exact},
                      outbox->shard_count, shards);
  for (size_t row = 0; ok && row < frame->rows.count; row++) {
    RowStream *stream = stream_of(outbox, thread, shards[row]);
    row_stream_add(stream, &frame->rows, row);
    ok = !stream->bytes.failed;
  }
  return ok;
}

bool outbox_take_batch(Gatherer *outbox, size_t thread, const Batch *batch) {
  const Outbox *own = (const Outbox *)outbox;
  RowStream *stream = stream_of(own, thread, 0);
  Rows rows = {batch->count,
               batch->columns,
               own->context->plan->sheets[0].column_count,
               batch->lines,
               memory_array(batch->count, sizeof(uint64_t)),
               .presence = batch->presence,
               .blocks = batch->blocks};
  if (!rows.numbers) return false;
  for (size_t row = 0; row < rows.count; row++) {
    rows.numbers[row] = batch->first_row + row;
    row_stream_add(stream, &rows, row);
  }
  memory_free(rows.numbers);
  return !stream->bytes.failed;
}

void outbox_save(const Gatherer *outbox, size_t shard, Buffer *out) {
  const Outbox *own = (const Outbox *)outbox;
  wire_put(out, own->context->threads);
  for (size_t thread = 0; thread < own->context->threads; thread++)
    wire_put_text(out, buffer_text(&stream_of(own, thread, shard)->bytes));
}

static void destroy(Gatherer *gatherer) {
  Outbox *outbox = (Outbox *)gatherer;
  for (size_t i = 0; outbox->streams && i < outbox->context->threads * outbox->shard_count; i++)
    buffer_free(&outbox->streams[i].bytes);
  memory_free(outbox->streams);
  memory_free(outbox);
}

Gatherer *outbox_new(const TallyContext *context, size_t shard_count, size_t key_count) {
  Outbox *outbox = memory_array(1, sizeof *outbox);
  if (!outbox) return NULL;
  *outbox = (Outbox){{take, .destroy = destroy},
                     context,
                     shard_count,
                     key_count,
                     memory_zeroed(context->threads * shard_count, sizeof(RowStream))};
  if (outbox->streams) return &outbox->gatherer;
  destroy(&outbox->gatherer);
  return NULL;
}
