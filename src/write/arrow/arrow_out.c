/* A consumer may move a child out of its parent, so each array and each schema owns what it points to. */
#include "write/arrow/arrow_out.h"

#include "write/arrow/arrow_values.h"

#include <errno.h>

/* ---- Schemas ---- */

static void release_schema(ArrowSchema *schema) {
  for (int64_t i = 0; i < schema->n_children; i++) {
    if (schema->children[i]->release) schema->children[i]->release(schema->children[i]);
    memory_free(schema->children[i]);
  }
  memory_free(schema->children);
  memory_free(schema->private_data);
  schema->release = NULL;
}

/* With room for `most` children. It must be released, also after a failure. */
static bool start_schema(ArrowSchema *schema, const char *format, const char *name, size_t most) {
  size_t format_size = strlen(format) + 1;
  char *texts = memory_array(format_size + strlen(name) + 1, 1);
  *schema = (ArrowSchema){.children = memory_array(most, sizeof(ArrowSchema *)),
                          .release = release_schema,
                          .private_data = texts};
  if (!texts) return false;
  schema->format = memcpy(texts, format, format_size);
  schema->name = memcpy(texts + format_size, name, strlen(name) + 1);
  return schema->children;
}

static bool add_field(ArrowSchema *schema, const char *format, const char *name) {
  ArrowSchema *field = memory_array(1, sizeof *field);
  if (!field) return false;
  schema->children[schema->n_children++] = field;
  bool ok = start_schema(field, format, name, 0);
  field->flags = ARROW_FLAG_NULLABLE;
  return ok;
}

/* ---- Arrays ---- */

static void release_array(ArrowArray *array) {
  for (int64_t i = 0; i < array->n_children; i++) {
    if (array->children[i]->release) array->children[i]->release(array->children[i]);
    memory_free(array->children[i]);
  }
  ArrowValues *values = array->private_data;
  for (size_t i = 0; values && i < COUNT_OF(values->buffers); i++) memory_free(values->buffers[i]);
  memory_free(values);
  memory_free(array->children);
  array->release = NULL;
}

/* Likewise. Gives its values, which are zeroed. */
static ArrowValues *start_array(ArrowArray *array, size_t length, size_t most) {
  ArrowValues *values = memory_zeroed(1, sizeof *values);
  *array = (ArrowArray){.length = (int64_t)length,
                        .n_buffers = 1,
                        .buffers = values ? (const void **)values->buffers : NULL,
                        .children = memory_array(most, sizeof(ArrowArray *)),
                        .release = release_array,
                        .private_data = values};
  return array->children ? values : NULL;
}

/* ---- The stream ---- */

typedef struct {
  ArrowSchema schema;
  ArrowArray batch; /* Until it has been given. */
} Held;

static int get_schema(ArrowArrayStream *stream, ArrowSchema *out) {
  const ArrowSchema *own = &((const Held *)stream->private_data)->schema;
  bool ok = start_schema(out, own->format, own->name, (size_t)own->n_children);
  for (int64_t i = 0; ok && i < own->n_children; i++)
    ok = add_field(out, own->children[i]->format, own->children[i]->name);
  if (!ok) release_schema(out);
  return ok ? 0 : ENOMEM;
}

static int get_next(ArrowArrayStream *stream, ArrowArray *out) {
  Held *held = stream->private_data;
  *out = held->batch;
  held->batch = (ArrowArray){0};
  return 0;
}

static const char *get_last_error(ArrowArrayStream *stream) {
  (void)stream;
  return "out of memory";
}

static void free_held(Held *held) {
  if (held->schema.release) release_schema(&held->schema);
  if (held->batch.release) release_array(&held->batch);
  memory_free(held);
}

static void release_stream(ArrowArrayStream *stream) {
  free_held(stream->private_data);
  stream->release = NULL;
}

static bool add_column(Held *held, const Grid *grid, const GridColumn *column) {
  ArrowArray *array = memory_array(1, sizeof *array);
  if (!array) return false;
  held->batch.children[held->batch.n_children++] = array;
  ArrowValues *values = start_array(array, grid->standings->row_count, 0);
  if (!values || !arrow_values_make(grid, column, values)) return false;
  array->null_count = values->null_count;
  array->n_buffers = (int64_t)values->buffer_count;
  return add_field(&held->schema, values->format, column->label.bytes);
}

bool arrow_out_make(const Grid *grid, bool with_why, ArrowArrayStream *stream) {
  Held *held = memory_zeroed(1, sizeof *held);
  if (!held) return false;
  bool ok = start_schema(&held->schema, "+s", "", grid->column_count) &&
            start_array(&held->batch, grid->standings->row_count, grid->column_count);
  for (size_t c = 0; ok && c < grid->column_count; c++)
    if (with_why || (grid->columns[c].role != ROLE_DECIDED_BY && grid->columns[c].role != ROLE_WHY))
      ok = add_column(held, grid, &grid->columns[c]);
  if (ok)
    *stream = (ArrowArrayStream){get_schema, get_next, get_last_error, release_stream, held};
  else
    free_held(held);
  return ok;
}
