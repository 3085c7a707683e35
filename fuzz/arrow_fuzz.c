/* The input chooses the types of two Arrow columns, and fills their buffers. A buffer has the size that its
 * array implies, which is all that the reader takes on trust. */
#include "fuzz.h"
#include "unit/arrow_support.h"

static const char *const FORMATS[] = {
    "u",   "U",   "vu",  "c",   "C",        "s",           "I",       "l",           "L",   "e",
    "f",   "g",   "b",   "n",   "d:9,2,32", "d:18,-30,64", "d:38,18", "d:76,70,256", "tdD", "tdm",
    "ttm", "tDs", "tDn", "tin", "tss:",     "tsn:UTC",     "+l",      "+r",          "+s"};

typedef struct {
  Arena arena;
  Text rest;
} Builder;

/* Past the end of the input there are zeros. */
static void *take(Builder *builder, size_t size) {
  void *block = exact_block(&builder->arena, size);
  size = size_min(size, builder->rest.size);
  if (size > 0) memcpy(block, builder->rest.bytes, size);
  builder->rest = text_slice(builder->rest, size, builder->rest.size);
  return block;
}

static size_t choose(Builder *builder, size_t limit) { return *(uint8_t *)take(builder, 1) % limit; }

static void fill_strings(Builder *builder, Field *field, size_t slots) {
  size_t size = format_size(field->schema.format);
  int64_t *total = exact_block(&builder->arena, sizeof *total);
  *total = (int64_t)choose(builder, 256);
  field->buffers[2] = take(builder, (size_t)*total);
  field->buffers[3] = total;
  field->array.n_buffers = size == 16 ? 4 : 3;
  char *offsets = size == 16 ? take(builder, slots * size) : exact_block(&builder->arena, (slots + 1) * size);
  for (size_t i = 0; size < 16 && i <= slots; i++)
    memcpy(offsets + i * size, &(int64_t){i < slots ? (int64_t)choose(builder, 256) - 1 : *total}, size);
  field->buffers[1] = offsets;
}

static Field *build(Builder *builder, const char *name, size_t count, size_t depth) {
  const char *format = FORMATS[choose(builder, depth < 3 ? COUNT_OF(FORMATS) : 1)];
  size_t flags = choose(builder, 256);
  size_t offset = flags % 4;
  Field *field = field_new(&builder->arena, name, format, offset, count - (flags == 255 && count > 0));
  size_t slots = offset + (size_t)field->array.length;
  if (flags & 4) field->buffers[0] = take(builder, (slots + 7) / 8);
  if (strchr("uUv", format[0]))
    fill_strings(builder, field, slots);
  else if (format[0] != '+')
    field->buffers[1] = take(builder, format[0] == 'b' ? (slots + 7) / 8 : slots * format_size(format));
  if (strcmp(format, "+r") == 0) field_add(field, build(builder, "ends", slots, depth + 1));
  if (format[0] == '+') field_add(field, build(builder, "x", slots, depth + 1));
  return flags & 8 && depth < 3
             ? field_with_dictionary(field, build(builder, "", choose(builder, 4), depth + 1))
             : field;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const char *const RULES[] = {FUZZ_RULES, "entry name per row\nrank by score",
                                      "entry name\nrank by sum(score.x)",
                                      "entry name\nrank by sum(place(score))\nthen first(1 by score)"};
  Builder builder = {.rest = {(const char *)data, size}};
  const char *rules = RULES[choose(&builder, COUNT_OF(RULES))];
  size_t count = choose(&builder, 20);
  Producer producer = {.most_rows = choose(&builder, 4)};
  Field *names = build(&builder, "name", count, 0);
  producer.table = table_of(&builder.arena, names, build(&builder, "score", count, 0));
  fuzz_rank_input(text_of(rules), producer_input(&producer), (Text){0});
  fuzz_require(producer_is_settled(&producer), "all that a stream gives is released once");
  arena_free(&builder.arena);
  return 0;
}
