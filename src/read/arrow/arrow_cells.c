#include "read/arrow/arrow_cells.h"

#include "number/fixed.h"
#include "number/print.h"
#include "number/read/date.h"
#include "number/read/floats.h"
#include "number/read/parse.h"
#include "read/arrow/arrow_slots.h"

enum { TEN_MINUTES = 600, HOUR_SECONDS = 3600, DAY_SECONDS = 86400 };
enum { LONGEST_IN_VIEW = 12, WIDEST_INTEGER = 32, MOST_ZEROS = 40, TEXT_AHEAD = 2048 };

typedef struct {
  ArrowRows *rows;
  ArrowSlots slots;
  Cell *cells; /* NULL while every row is a plain number. */
  Buffer text;
} Reader;

/* ---- Cells ---- */

static Cell error_cell(Reader *reader, const char *words) {
  reader->rows->has_errors = true;
  return cell_new(reader->rows->arena, text_of(words), CELL_ERROR);
}

static Cell absent_cell(Reader *reader, int64_t slot) {
  return slot == SLOT_NULL ? cell_blank() : error_cell(reader, "a value that its array lacks");
}

/* Of the text that has been put together. */
static Cell take_text(Reader *reader) {
  Cell cell = cell_new(reader->rows->arena, buffer_text(&reader->text), CELL_PLAIN);
  reader->text.size = 0;
  return cell;
}

/* ---- Strings ---- */

static Cell tidy_cell(Reader *reader, Text text, bool is_padded) {
  if (text.size > ROW_BYTES_LIMIT) return error_cell(reader, "text past the limit of 16 MiB");
  if (text_valid_prefix(text) < text.size) return error_cell(reader, "text that is not UTF-8");
  reader->rows->has_non_ascii |= !text_is_ascii(text);
  text = text_trim(text);
  return is_padded ? (Cell){text.bytes, (uint32_t)text.size, CELL_TYPED, 0}
                   : cell_new(reader->rows->arena, text, CELL_TYPED);
}

/* The bytes `from` and up to `to`, in a buffer that has `size`. Only those near its end are copied. */
static ALWAYS_INLINE Cell string_cell(Reader *reader, const char *buffer, int64_t from, int64_t to,
                                      int64_t size) {
  if (from == to) return cell_blank();
  if (from < 0 || to < from || to > size || !buffer) return absent_cell(reader, SLOT_LACKING);
  if (size - from > TEXT_AHEAD) prefetch(buffer + from + TEXT_AHEAD);
  Cell cell = {buffer + from, (uint32_t)(to - from), CELL_TYPED, 0};
  bool is_padded = size - to >= MEMORY_PADDING;
  if (is_padded && to - from <= CELL_BLOCK && cell_is_ascii(cell) && cell.bytes[0] > ' ' &&
      cell.bytes[cell.size - 1] > ' ')
    return cell;
  return tidy_cell(reader, (Text){cell.bytes, (size_t)(to - from)}, is_padded);
}

static ALWAYS_INLINE void read_strings(Reader *reader, size_t offset_size) {
  const ArrowSlots slots = reader->slots;
  const void *offsets = slots.array->buffers[1];
  const char *bytes = slots.array->buffers[2];
  int64_t size = arrow_integer(offsets, slots.array->offset + slots.array->length, offset_size);
  Cell *cells = reader->cells;
  for (size_t i = 0; i < slots.count; i++) {
    int64_t slot = arrow_slot(&slots, i);
    cells[i] = slot < 0 ? absent_cell(reader, slot)
                        : string_cell(reader, bytes, arrow_integer(offsets, slot, offset_size),
                                      arrow_integer(offsets, slot + 1, offset_size), size);
  }
}

/* A view is four words: its size, and then either its text or else a prefix, a buffer and an offset. The
 * array's last buffer has the sizes of those with text. */
static ALWAYS_INLINE Cell view_cell(Reader *reader, const ArrowArray *array, int64_t slot) {
  enum { WORD = 4, VIEW = 4 * WORD, FIRST_WITH_TEXT = 2 };
  const char *views = array->buffers[1];
  int64_t size = arrow_integer(views, 4 * slot, WORD);
  int64_t from = VIEW * slot + WORD;
  if (size <= LONGEST_IN_VIEW)
    return string_cell(reader, views, from, from + size, VIEW * (array->offset + array->length));
  int64_t buffer = arrow_integer(views, 4 * slot + 2, WORD);
  from = arrow_integer(views, 4 * slot + 3, WORD);
  if (buffer < 0 || FIRST_WITH_TEXT + buffer >= array->n_buffers - 1)
    return absent_cell(reader, SLOT_LACKING);
  return string_cell(reader, array->buffers[FIRST_WITH_TEXT + buffer], from, from + size,
                     arrow_integer(array->buffers[array->n_buffers - 1], buffer, sizeof(int64_t)));
}

static void read_views(Reader *reader) {
  const ArrowSlots slots = reader->slots;
  Cell *cells = reader->cells;
  for (size_t i = 0; i < slots.count; i++) {
    int64_t slot = arrow_slot(&slots, i);
    cells[i] = slot < 0 ? absent_cell(reader, slot) : view_cell(reader, slots.array, slot);
  }
}

/* ---- Truths, times and dates ---- */

static Cell truth_cell(bool truth) {
  static const char WORDS[2][2 * MEMORY_PADDING] = {"false", "true"};
  return (Cell){WORDS[truth], (uint32_t)strlen(WORDS[truth]), CELL_TYPED, 0};
}

/* It always has its hours, so that it cannot be taken for hours and minutes. */
static Cell duration_cell(Reader *reader, Number seconds, int places) {
  Arena *arena = reader->rows->arena;
  Number size = number_abs(arena, seconds);
  buffer_repeat(&reader->text, '-', !arena->failed && number_sign(seconds) < 0);
  if (!arena->failed && number_compare(size, number_whole(HOUR_SECONDS)) < 0)
    buffer_add_string(&reader->text, number_compare(size, number_whole(TEN_MINUTES)) < 0 ? "0:0" : "0:");
  number_print_time(&reader->text, size, places);
  return take_text(reader);
}

/* It is months and days, of 4 bytes each, and then nanoseconds. */
static Cell interval_cell(Reader *reader, const ArrowType *type, int64_t slot) {
  const void *buffer = reader->slots.array->buffers[1];
  int64_t days = arrow_integer(buffer, 4 * slot + 1, sizeof(int32_t));
  int64_t rest = arrow_integer(buffer, 2 * slot + 1, sizeof(int64_t));
  if (arrow_integer(buffer, 4 * slot, sizeof(int32_t)) != 0 || rest == INT64_MIN)
    return error_cell(reader, "an interval of months");
  Number seconds = number_work(reader->rows->arena, number_whole(days * DAY_SECONDS), '+',
                               number_decimal(rest, type->scale));
  return duration_cell(reader, seconds, type->scale);
}

static Cell time_cell(Reader *reader, const ArrowType *type, int64_t slot) {
  if (type->size > sizeof(int64_t)) return interval_cell(reader, type, slot);
  Buffer *text = &reader->text;
  int64_t value = arrow_integer(reader->slots.array->buffers[1], slot, type->size);
  Number seconds = number_decimal(type->kind == ARROW_DAYS ? value * DAY_SECONDS : value, type->scale);
  if (value == INT64_MIN) return error_cell(reader, "a time that is out of range");
  if (type->kind == ARROW_TIME) return duration_cell(reader, seconds, type->scale);
  if (!date_find_day(reader->rows->arena, seconds, &(CalendarDay){0}))
    return error_cell(reader, "a date outside the years 0 to 9999");
  date_print(text, seconds);
  if (type->kind == ARROW_ZONED_MOMENT)
    buffer_add_string(text, text->size == strlen("2026-03-01") ? " 00:00:00Z" : "Z");
  return take_text(reader);
}

static void read_others(Reader *reader) {
  const ArrowSlots *slots = &reader->slots;
  const ArrowType *type = slots->type;
  Cell other = type->kind == ARROW_OTHER ? error_cell(reader, type->words) : cell_blank();
  for (size_t i = 0; i < slots->count; i++) {
    int64_t slot = arrow_slot(slots, i);
    reader->cells[i] = slot < 0                      ? absent_cell(reader, slot)
                       : type->kind <= ARROW_NULL    ? other
                       : type->kind == ARROW_BOOLEAN ? truth_cell(arrow_bit(slots->array->buffers[1], slot))
                                                     : time_cell(reader, type, slot);
  }
}

/* ---- Numbers ---- */

/* Each is values[i] / 10^places[i], or else SCALED_BLANK, and then it has a cell. */
typedef struct {
  int64_t *values;
  uint8_t *places; /* NULL where all have `scale`. */
  int scale;
} Decimals;

static void set_odd(Reader *reader, Decimals *decimals, size_t i, Cell cell) {
  decimals->values[i] = SCALED_BLANK;
  if (decimals->places) decimals->places[i] = 0;
  if (!reader->cells) {
    reader->cells = arena_array(reader->rows->arena, reader->slots.count, sizeof(Cell));
    for (size_t k = 0; reader->cells && k < reader->slots.count; k++) reader->cells[k] = cell_blank();
  }
  if (reader->cells) reader->cells[i] = cell;
}

/* Of digits × 10^exponent, where the digits are not 0 and do not end in 0. */
static Cell long_cell(Reader *reader, bool is_negative, Text digits, int exponent) {
  Buffer *text = &reader->text;
  int whole = (int)digits.size + exponent;
  buffer_repeat(text, '-', is_negative);
  if (exponent > MOST_ZEROS || whole < -MOST_ZEROS) {
    buffer_format(text, "%.*se%d", (int)digits.size, digits.bytes, exponent);
  } else if (exponent >= 0) {
    buffer_add(text, digits);
    buffer_repeat(text, '0', (size_t)exponent);
  } else {
    size_t point = whole > 0 ? (size_t)whole : 0;
    buffer_add(text, point > 0 ? text_slice(digits, 0, point) : text_of("0"));
    buffer_add_byte(text, '.');
    buffer_repeat(text, '0', whole < 0 ? (size_t)-whole : 0);
    buffer_add(text, text_slice(digits, point, digits.size));
  }
  return take_text(reader);
}

static void set_decimal(Reader *reader, Decimals *decimals, size_t i, int64_t digits, int exponent) {
  for (; digits % 10000 == 0 && digits != 0; exponent += 4) digits /= 10000;
  for (; digits % 10 == 0 && digits != 0; exponent++) digits /= 10;
  if (digits == 0) exponent = 0;
  decimals->values[i] = digits;
  decimals->places[i] = (uint8_t)(exponent < 0 ? -exponent : 0);
  if (exponent <= 0 ? exponent >= -LARGEST_SCALE
                    : exponent <= LARGEST_SCALE &&
                          !__builtin_mul_overflow(digits, POWERS_OF_TEN[exponent], &decimals->values[i]))
    return;
  char spelled[LONGEST_DECIMAL];
  char *end = print_decimal(spelled, digits < 0 ? -digits : digits, 0, false);
  set_odd(reader, decimals, i,
          long_cell(reader, digits < 0, (Text){spelled, (size_t)(end - spelled)}, exponent));
}

/* An integer of 64 bits or more that is not 0, by long division. */
static Cell wide_cell(Reader *reader, const char *bytes, const ArrowType *type) {
  enum { STEP_DIGITS = 9, MOST_DIGITS = 9 * STEP_DIGITS };
  uint32_t limbs[WIDEST_INTEGER / sizeof(uint32_t)] = {0};
  size_t count = type->size / sizeof *limbs;
  memcpy(limbs, bytes, type->size);
  bool is_negative = type->kind == ARROW_SIGNED && (bytes[type->size - 1] & 0x80);
  for (uint64_t k = 0, carry = 1; is_negative && k < count; k++, carry >>= 32) {
    carry += (uint32_t)~limbs[k];
    limbs[k] = (uint32_t)carry;
  }
  char digits[MOST_DIGITS + LONGEST_DECIMAL];
  size_t from = MOST_DIGITS;
  while (count > 0) {
    uint64_t rest = 0;
    for (size_t k = count; k-- > 0; rest %= (uint64_t)POWERS_OF_TEN[STEP_DIGITS]) {
      rest = rest << 32 | limbs[k];
      limbs[k] = (uint32_t)(rest / (uint64_t)POWERS_OF_TEN[STEP_DIGITS]);
    }
    for (int k = 0; k < STEP_DIGITS; k++, rest /= 10) digits[--from] = (char)('0' + rest % 10);
    while (count > 0 && limbs[count - 1] == 0) count--;
  }
  size_t to = MOST_DIGITS;
  while (from + 1 < to && digits[from] == '0') from++;
  while (from + 1 < to && digits[to - 1] == '0') to--;
  return long_cell(reader, is_negative, (Text){digits + from, to - from},
                   (int)(MOST_DIGITS - to) - type->scale);
}

/* One of a decimal with many places is often that wide only by its zeros. */
static void set_wide(Reader *reader, Decimals *decimals, size_t i, const char *bytes) {
  enum { ZEROS = 12 };
  const ArrowType *type = reader->slots.type;
  Fixed whole = 0;
  if (decimals->places && type->size == sizeof whole) memcpy(&whole, bytes, sizeof whole);
  int64_t digits = (int64_t)(whole / POWERS_OF_TEN[ZEROS]);
  if (digits != 0 && (Fixed)digits * POWERS_OF_TEN[ZEROS] == whole && digits != INT64_MIN)
    set_decimal(reader, decimals, i, digits, ZEROS - type->scale);
  else
    set_odd(reader, decimals, i, wide_cell(reader, bytes, type));
}

/* False where it is past ±INT64_MAX. */
static ALWAYS_INLINE bool load_integer(const void *buffer, int64_t slot, size_t size, bool is_signed,
                                       int64_t *value) {
  if (size < sizeof *value) {
    *value = arrow_integer(buffer, slot, size) & (is_signed ? -1 : ((int64_t)1 << 8 * size) - 1);
    return true;
  }
  int64_t words = (int64_t)(size / sizeof *value);
  *value = arrow_integer(buffer, slot * words, sizeof *value);
  bool fits = is_signed ? *value != INT64_MIN : *value >= 0;
  for (int64_t k = 1; k < words; k++)
    fits &= arrow_integer(buffer, slot * words + k, sizeof *value) == -(*value < 0);
  return fits;
}

/* The usual case. */
static ALWAYS_INLINE bool load_all(const ArrowSlots *slots, size_t size, int64_t *restrict values) {
  const void *buffer = slots->array->buffers[1];
  bool is_signed = slots->type->kind == ARROW_SIGNED;
  bool all_fit = true;
  int64_t end = slots->array->offset + slots->array->length;
  for (int64_t i = 0, first = slots->first, count = (int64_t)slots->count; i < count; i++) {
    /* The processor does not follow so many columns, each of which is read a short stretch at a time. */
    if (first + count + i < end) prefetch((const char *)buffer + (size_t)(first + count + i) * size);
    all_fit &= load_integer(buffer, first + i, size, is_signed, &values[i]);
  }
  return all_fit;
}

static bool load_quickly(const ArrowSlots *slots, int64_t *values) {
  switch (slots->picked ? 0 : slots->type->size) {
  case 1: return load_all(slots, 1, values);
  case 2: return load_all(slots, 2, values);
  case 4: return load_all(slots, 4, values);
  case 8: return load_all(slots, 8, values);
  case 16: return load_all(slots, 16, values);
  default: return false;
  }
}

static void read_integers(Reader *reader, Decimals *decimals) {
  const ArrowSlots slots = reader->slots;
  const ArrowType type = *slots.type;
  if (!decimals->places && load_quickly(&slots, decimals->values)) return;
  const char *buffer = slots.array->buffers[1];
  for (size_t i = 0; i < slots.count; i++) {
    int64_t slot = arrow_slot(&slots, i);
    if (slot < 0)
      set_odd(reader, decimals, i, absent_cell(reader, slot));
    else if (!load_integer(buffer, slot, type.size, type.kind == ARROW_SIGNED, &decimals->values[i]))
      set_wide(reader, decimals, i, buffer + (size_t)slot * type.size);
    else if (decimals->places)
      set_decimal(reader, decimals, i, decimals->values[i], -type.scale);
  }
}

static void read_floats(Reader *reader, Decimals *decimals) {
  const ArrowSlots slots = reader->slots;
  size_t size = slots.type->size;
  const void *buffer = slots.array->buffers[1];
  int scale = 0; /* The most places that a short one has had. */
  for (size_t i = 0; i < slots.count; i++) {
    int64_t slot = arrow_slot(&slots, i);
    if (slot < 0) {
      set_odd(reader, decimals, i, absent_cell(reader, slot));
      continue;
    }
    uint64_t bits = (uint64_t)arrow_integer(buffer, slot, size);
    decimals->places[i] = (uint8_t)scale;
    if (float_to_scaled(bits, size, scale, &decimals->values[i])) continue;
    FloatDecimal shortest = float_shortest(bits, size);
    const char *infinity = shortest.digits < 0 ? "-Infinity" : "Infinity";
    if (shortest.kind == FLOAT_FINITE)
      set_decimal(reader, decimals, i, shortest.digits, shortest.exponent);
    else
      set_odd(reader, decimals, i,
              cell_new(reader->rows->arena, text_of(shortest.kind == FLOAT_NAN ? "" : infinity), CELL_PLAIN));
    if (decimals->places[i] > scale && decimals->places[i] <= LARGEST_QUICK_SCALE)
      scale = decimals->places[i];
  }
}

static bool spell_decimals(Reader *reader, const Decimals *decimals) {
  size_t count = reader->slots.count;
  char *at = arena_array(reader->rows->arena, count, LONGEST_DECIMAL);
  if (!reader->cells) reader->cells = arena_array(reader->rows->arena, count, sizeof(Cell));
  if (!at || !reader->cells) return false;
  for (size_t i = 0; i < count; i++) {
    if (decimals->values[i] == SCALED_BLANK) continue;
    char *end = print_decimal(at, decimals->values[i],
                              decimals->places ? decimals->places[i] : decimals->scale, true);
    reader->cells[i] = (Cell){at, (uint32_t)(end - at), CELL_PLAIN, 0};
    at = end;
  }
  return true;
}

static bool read_numbers(Reader *reader, Numbers *numbers) {
  Arena *arena = reader->rows->arena;
  const ArrowType *type = reader->slots.type;
  size_t count = reader->slots.count;
  /* A large scale is mostly zeros, which would leave no room for a sum. */
  bool has_one_scale = type->kind != ARROW_FLOAT && type->scale >= 0 && type->scale <= LARGEST_SCALE / 2;
  Decimals decimals = {arena_array(arena, count, sizeof(int64_t)),
                       has_one_scale ? NULL : arena_array(arena, count, 1), type->scale};
  if (!decimals.values || (!has_one_scale && !decimals.places)) return false;
  (type->kind == ARROW_FLOAT ? read_floats : read_integers)(reader, &decimals);
  if (arena->failed) return false;
  if (!numbers) return spell_decimals(reader, &decimals);
  if (decimals.places) return numbers_of_decimals(arena, decimals.values, decimals.places, count, numbers);
  *numbers = numbers_of_scaled_roughly(decimals.values, count, decimals.scale);
  return true;
}

static bool read_cells(Reader *reader) {
  const ArrowType *type = reader->slots.type;
  reader->cells = arena_array(reader->rows->arena, reader->slots.count, sizeof(Cell));
  if (!reader->cells) return false;
  if (type->kind == ARROW_TEXT && type->size == sizeof(int32_t))
    read_strings(reader, sizeof(int32_t));
  else if (type->kind == ARROW_TEXT)
    read_strings(reader, sizeof(int64_t));
  else
    (type->kind == ARROW_TEXT_VIEW ? read_views : read_others)(reader);
  return true;
}

bool arrow_cells_read(ArrowRows *rows, const ArrowColumn *column, Cell **cells, Numbers *numbers) {
  Reader reader = {rows, .cells = NULL};
  if (!arrow_slots_find(rows->arena, column, rows->batch, rows->first, rows->count, &reader.slots))
    return false;
  ArrowKind kind = reader.slots.type->kind;
  bool ok =
      kind >= ARROW_SIGNED && kind <= ARROW_FLOAT ? read_numbers(&reader, numbers) : read_cells(&reader);
  ok = ok && !reader.text.failed && !rows->arena->failed;
  buffer_free(&reader.text);
  *cells = reader.cells;
  return ok;
}
