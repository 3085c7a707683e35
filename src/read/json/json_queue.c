#include "read/json/json_queue.h"

enum { ROW_END = -2 };

/* A blank that a key has been seen for is told from the others by its address. */
static const char GIVEN_BLANK[MEMORY_PADDING] = {0};
static const char REPEATED_KEY[2 * MEMORY_PADDING] = "a key that is repeated in its object";

bool json_queue_open_row_has(const JsonQueue *queue, const JsonKeys *keys, int column) {
  for (size_t i = queue->complete; i < queue->count; i++)
    if (keys->keys[queue->fields[i].key].column == column) return true;
  return false;
}

bool json_queue_set_aside(JsonQueue *queue) {
  queue->shared_count = queue->shared_texts.size = 0;
  if (!memory_grow(&queue->shared, &queue->shared_capacity, queue->count - queue->complete + 1,
                   sizeof(JsonField)))
    return false;
  for (size_t i = queue->complete; i < queue->count; i++) {
    queue->shared[queue->shared_count] = queue->fields[i];
    queue->shared[queue->shared_count++].at -= queue->complete_text;
  }
  buffer_add(&queue->shared_texts,
             text_slice(buffer_text(&queue->texts), queue->complete_text, queue->texts.size));
  queue->count = queue->complete;
  queue->texts.size = queue->complete_text;
  return !queue->shared_texts.failed;
}

bool json_queue_push_shared(JsonQueue *queue) {
  size_t start = queue->texts.size;
  buffer_add(&queue->texts, buffer_text(&queue->shared_texts));
  for (size_t i = 0; i < queue->shared_count; i++) {
    JsonField field = queue->shared[i];
    field.at += start;
    if (!json_queue_push(queue, field)) return false;
  }
  return !queue->texts.failed;
}

bool json_queue_end_row(JsonQueue *queue, uint64_t line) {
  if (!json_queue_push(queue, (JsonField){.key = ROW_END, .at = line})) return false;
  queue->complete = queue->count;
  queue->complete_text = queue->texts.size;
  return true;
}

bool json_queue_make_header(JsonQueue *queue, const JsonKeys *keys) {
  queue->cell_count = keys->column_count + keys->lacking.count;
  queue->cells = memory_array(queue->cell_count, sizeof(Cell));
  if (queue->cells) json_keys_name_columns(keys, queue->cells);
  return queue->cells;
}

void json_queue_give_row(JsonQueue *queue, const JsonKeys *keys, Record *record) {
  while (queue->cell_count > 0) queue->cells[--queue->cell_count] = cell_blank();
  const JsonField *field = &queue->fields[queue->given];
  for (; field->key != ROW_END; field++) {
    int column = keys->keys[field->key].column;
    if (column == JSON_NONE) continue;
    Cell *cell = &queue->cells[column];
    if (cell->bytes != CELL_NOTHING)
      *cell = (Cell){REPEATED_KEY, (uint32_t)strlen(REPEATED_KEY), CELL_ERROR, 0};
    else if (field->size == 0)
      cell->bytes = GIVEN_BLANK;
    else
      *cell = (Cell){queue->texts.bytes + field->at, (uint32_t)field->size, (uint16_t)field->kind, 0};
    queue->cell_count = size_max(queue->cell_count, (size_t)column + 1);
  }
  queue->given = (size_t)(field - queue->fields) + 1;
  *record = (Record){.cells = queue->cells, .count = queue->cell_count, .line = field->at};
}

void json_queue_compact(JsonQueue *queue) {
  if (queue->complete == 0) return;
  queue->count -= queue->complete;
  memmove(queue->fields, queue->fields + queue->complete, queue->count * sizeof(JsonField));
  for (size_t i = 0; i < queue->count; i++) queue->fields[i].at -= queue->complete_text;
  queue->texts.size -= queue->complete_text;
  if (queue->texts.size > 0)
    memmove(queue->texts.bytes, queue->texts.bytes + queue->complete_text, queue->texts.size);
  queue->given = queue->complete = queue->complete_text = 0;
}

void json_queue_free(JsonQueue *queue) {
  memory_free(queue->shared);
  buffer_free(&queue->shared_texts);
  buffer_free(&queue->texts);
  memory_free(queue->fields);
  memory_free(queue->cells);
}
