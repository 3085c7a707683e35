/* yajl pushes and Records are pulled, so each chunk's objects wait in a queue: a list of fields, in which a
 * mark ends each row. The fields after the last mark belong to an object that the next chunk goes on with. A
 * zeroed JsonQueue is empty. */
#ifndef PODIUM_READ_JSON_JSON_QUEUE_H
#define PODIUM_READ_JSON_JSON_QUEUE_H

#include "read/json/json_keys.h"
#include "read/records.h"

typedef struct {
  int key; /* Or the mark that ends a row. */
  CellKind kind;
  uint64_t at; /* In `texts`. For the mark, it is the row's line. */
  size_t size;
} JsonField;

typedef struct {
  JsonField *fields;
  size_t count, capacity;
  size_t given, complete; /* Fields that have been given out, and those up to the last mark. */
  Buffer texts;
  size_t complete_text; /* The size of `texts` at the last mark. */
  Cell *cells;          /* The header, and then each row in turn. */
  size_t cell_count;
  JsonField *shared; /* Fields that have been set aside, with their texts in `shared_texts`. */
  size_t shared_count, shared_capacity;
  Buffer shared_texts;
} JsonQueue;

static inline bool json_queue_push(JsonQueue *queue, JsonField field) {
  if (queue->count == queue->capacity &&
      !memory_grow(&queue->fields, &queue->capacity, queue->count + 1, sizeof field))
    return false;
  JsonField *into = &queue->fields[queue->count++];
  /* One member at a time: a copy of the whole would wait for the stores that have just made it. */
  into->key = field.key;
  into->kind = field.kind;
  into->at = field.at;
  into->size = field.size;
  return true;
}

/* Whether the row that has not ended yet has a value for the column. */
bool json_queue_open_row_has(const JsonQueue *queue, const JsonKeys *keys, int column);

/* Takes the fields of the row that has not ended out of the queue, in place of any that were set aside. */
bool json_queue_set_aside(JsonQueue *queue);

/* Queues a copy of those fields. */
bool json_queue_push_shared(JsonQueue *queue);

bool json_queue_end_row(JsonQueue *queue, uint64_t line);

/* Puts a heading for each column in `cells`, once the keys are settled. */
bool json_queue_make_header(JsonQueue *queue, const JsonKeys *keys);

static inline bool json_queue_has_row(const JsonQueue *queue) { return queue->given < queue->complete; }

/* The record lasts until the queue is next used. */
void json_queue_give_row(JsonQueue *queue, const JsonKeys *keys, Record *record);

/* Drops the complete rows. */
void json_queue_compact(JsonQueue *queue);

void json_queue_free(JsonQueue *queue);

#endif
