/* Arrow arrays and streams for the tests. Each buffer is a heap block of just its size, so AddressSanitizer
 * sees a read past its end. */
#ifndef PODIUM_TESTS_ARROW_SUPPORT_H
#define PODIUM_TESTS_ARROW_SUPPORT_H

#include "base/arena.h"
#include "base/arrow_abi.h"
#include "podium.h"

#include <errno.h>
#include <gmp.h>
#include <pthread.h>
#include <stdlib.h>

enum { MOST_FIELDS = 12 };

typedef struct {
  ArrowSchema schema;
  ArrowArray array;
  const void *buffers[4];
  ArrowSchema *schemas[MOST_FIELDS];
  ArrowArray *arrays[MOST_FIELDS];
} Field;

static inline void *exact_block(Arena *arena, size_t size) {
  void *block = calloc(size + (size == 0), 1);
  if (!block || !arena_defer(arena, free, block)) abort();
  return block;
}

/* It has `count` rows, after `offset` that are no part of it. */
static inline Field *field_new(Arena *arena, const char *name, const char *format, size_t offset,
                               size_t count) {
  Field *field = exact_block(arena, sizeof *field);
  field->schema = (ArrowSchema){format, name, .children = field->schemas};
  field->array =
      (ArrowArray){(int64_t)count, -1, (int64_t)offset, 2, 0, field->buffers, .children = field->arrays};
  return field;
}

static inline Field *field_add(Field *parent, Field *child) {
  parent->schemas[parent->schema.n_children++] = &child->schema;
  parent->arrays[parent->array.n_children++] = &child->array;
  return parent;
}

static inline Field *field_with_dictionary(Field *indexes, Field *values) {
  indexes->schema.dictionary = &values->schema;
  indexes->array.dictionary = &values->array;
  return indexes;
}

/* In bytes, of a value, an offset or a view. */
static inline size_t format_size(const char *format) {
  const char *bits = format[0] == 'd' ? strchr(strchr(format, ',') + 1, ',') : NULL;
  if (format[0] == 'd') return bits ? strtoul(bits + 1, NULL, 10) / 8 : 16;
  if (strcmp(format, "tdD") == 0 || strcmp(format, "tts") == 0 || strcmp(format, "ttm") == 0) return 4;
  if (strcmp(format, "tin") == 0 || strchr("v_", format[0])) return 16;
  return strchr("cC", format[0]) ? 1 : strchr("sSe", format[0]) ? 2 : strchr("iIfu", format[0]) ? 4 : 8;
}

static inline void put_value(char *into, const char *format, const char *text) {
  if (format[0] == 'f') memcpy(into, &(float){strtof(text, NULL)}, sizeof(float));
  if (format[0] == 'g') memcpy(into, &(double){strtod(text, NULL)}, sizeof(double));
  if (strchr("fg", format[0])) return;
  mpz_t whole;
  if (mpz_init_set_str(whole, text, 0) != 0) abort();
  mpz_fdiv_r_2exp(whole, whole, 8 * format_size(format));
  mpz_export(into, NULL, -1, 1, 0, 0, whole);
  mpz_clear(whole);
}

static inline void put_strings(Arena *arena, Field *field, char *slots, const char *const *texts) {
  size_t size = format_size(field->schema.format);
  size_t count = (size_t)field->array.length;
  int64_t *total = exact_block(arena, sizeof *total);
  for (size_t i = 0; i < count; i++) *total += texts[i] ? (int64_t)strlen(texts[i]) : 0;
  char *bytes = exact_block(arena, (size_t)*total);
  for (uint64_t i = 0, end = 0; i < count; i++, slots += size) {
    const char *text = texts[i] ? texts[i] : "";
    uint32_t view[4] = {(uint32_t)strlen(text), 0, 0, (uint32_t)end};
    memcpy(bytes + end, text, view[0]);
    memcpy(view + 1, text, view[0] <= 12 ? view[0] : 4);
    end += view[0];
    memcpy(size == sizeof view ? slots : slots + size, size == sizeof view ? (void *)view : &end, size);
  }
  field->buffers[2] = bytes;
  field->buffers[3] = total;
  field->array.n_buffers = size == 16 ? 4 : 3;
}

/* NULL is a null. A string and a float are given as they are, and any other as the integer that is stored. */
static inline Field *field_of(Arena *arena, const char *name, const char *format, size_t offset,
                              const char *const *texts, size_t count) {
  Field *field = field_new(arena, name, format, offset, count);
  bool is_string = strchr("uUv", format[0]);
  size_t size = format_size(format);
  size_t bitmap = (offset + count + 7) / 8;
  uint8_t *valid = exact_block(arena, bitmap);
  char *values =
      exact_block(arena, format[0] == 'b' ? bitmap : (offset + count + (is_string && size < 16)) * size);
  for (size_t i = 0, slot = offset; i < count; i++, slot++) {
    if (!texts[i]) continue;
    valid[slot / 8] |= (uint8_t)(1 << slot % 8);
    if (format[0] == 'b') ((uint8_t *)values)[slot / 8] |= (uint8_t)((texts[i][0] == '1') << slot % 8);
    if (!is_string && !strchr("b+", format[0])) put_value(values + slot * size, format, texts[i]);
  }
  if (is_string) put_strings(arena, field, values + offset * size, texts);
  field->buffers[0] = valid;
  field->buffers[1] = values;
  if (strchr("+n", format[0])) field->array.n_buffers = format[0] == '+';
  return field;
}

#define FIELD(arena, name, format, ...)                                                                      \
  field_of(arena, name, format, 3, (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))

static inline Field *table_of(Arena *arena, Field *first, Field *second) {
  return field_add(field_add(field_new(arena, "", "+s", 0, (size_t)first->array.length), first), second);
}

/* ---- A stream that gives a table in slices, and counts what has not been released ---- */

typedef struct {
  const Field *table;
  size_t most_rows;    /* In a record batch, or 0 for no limit. */
  uint64_t seed;       /* Unless it is 0, each has any number up to that, even none. */
  const char *failure; /* What it fails with in place of ending. */
  bool lacks_schema;   /* It fails at once. */
  int64_t given;
  int unreleased;
  bool has_strayed; /* Another thread has called it. */
  pthread_t thread;
} Producer;

static inline Producer *producer_called(void *private_data, int owed) {
  Producer *producer = private_data;
  producer->has_strayed |= !pthread_equal(producer->thread, pthread_self());
  producer->unreleased += owed;
  if (producer->unreleased < 0) abort();
  return producer;
}

static inline void producer_release_schema(ArrowSchema *schema) {
  (void)producer_called(schema->private_data, -1);
  schema->release = NULL;
}

static inline void producer_release_array(ArrowArray *array) {
  (void)producer_called(array->private_data, -1);
  *array = (ArrowArray){0};
}

static inline void producer_release(ArrowArrayStream *stream) {
  (void)producer_called(stream->private_data, -1);
  *stream = (ArrowArrayStream){0};
}

static inline int producer_get_schema(ArrowArrayStream *stream, ArrowSchema *out) {
  Producer *producer = producer_called(stream->private_data, 0);
  if (producer->lacks_schema) return EIO;
  *out = producer->table->schema;
  out->release = producer_release_schema;
  out->private_data = producer_called(producer, 1);
  return 0;
}

static inline int producer_get_next(ArrowArrayStream *stream, ArrowArray *out) {
  Producer *producer = producer_called(stream->private_data, 0);
  *out = producer->table->array;
  out->offset += producer->given;
  out->length -= producer->given;
  if (out->length == 0) return producer->failure ? EIO : 0;
  uint64_t most = producer->most_rows;
  if (producer->seed != 0) producer->seed = producer->seed * 6364136223846793005U + 1442695040888963407U;
  if (producer->seed != 0) most = (producer->seed >> 33) % (most + 1);
  if (producer->most_rows > 0 && (int64_t)most < out->length) out->length = (int64_t)most;
  producer->given += out->length;
  out->release = producer_release_array;
  out->private_data = producer_called(producer, 1);
  return 0;
}

static inline const char *producer_get_last_error(ArrowArrayStream *stream) {
  return producer_called(stream->private_data, 0)->failure;
}

/* Starts it afresh. */
static inline podium_input *producer_input(Producer *producer) {
  producer->given = 0;
  producer->thread = pthread_self();
  ArrowArrayStream stream = {producer_get_schema, producer_get_next, producer_get_last_error,
                             producer_release, producer_called(producer, 1)};
  podium_input *input = podium_input_new_arrow("frame", &stream);
  if (stream.release) abort();
  return input;
}

static inline bool producer_is_settled(const Producer *producer) {
  return producer->unreleased == 0 && !producer->has_strayed;
}

#endif
