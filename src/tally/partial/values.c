#include "tally/partial/values.h"

#include "tally/keys/raw_keys.h"

Loader load_section(Loader *loader) {
  Loader section = *loader;
  section.wire.rest = wire_take_text(&loader->wire);
  return section;
}

Loaders load_shares(Loaders loaders, Arena *arena) {
  Loaders shares = {0};
  for (Loader *loader = loaders.items; loader < loaders.items + loaders.count; loader++)
    for (size_t left = wire_take_count(&loader->wire); left > 0; left--) {
      Loader *share = arena_push(arena, &shares.items, &shares.count, sizeof *share);
      if (!wire_goes_on(&loader->wire, arena)) return (Loaders){0};
      *share = load_section(loader);
    }
  return shares;
}

/* ---- Lines and rows ---- */

/* The last part that begins at or before this row or input, both counted from 0. */
static const PartOffsets *find_part(const Loader *loader, uint64_t saved, bool is_input) {
  size_t low = 0;
  for (size_t high = loader->part_count; high - low > 1;) {
    size_t middle = (low + high) / 2;
    const PartOffsets *part = &loader->parts[middle];
    *((is_input ? part->saved_inputs : part->saved_rows) <= saved ? &low : &high) = middle;
  }
  return &loader->parts[low];
}

void save_line(Buffer *out, Line line) {
  wire_put(out, line_input(line));
  wire_put(out, line_number(line));
}

Line load_line(Loader *loader) {
  uint64_t input = wire_take(&loader->wire, UINT32_MAX);
  uint64_t number = wire_take(&loader->wire, line_number(UINT64_MAX));
  if (input + 1 < loader->context->plan->sheet_count)
    return wire_expect(&loader->wire, number == 0 || loader->context->tables[input].count > 0)
               ? line_of((uint32_t)input, number)
               : 0;
  if (input == 0 && number == 0) return 0;
  const PartOffsets *part = find_part(loader, input, true);
  return wire_expect(&loader->wire, input - part->saved_inputs < part->input_count)
             ? line_of((uint32_t)(input - part->saved_inputs + part->loaded_inputs), number)
             : 0;
}

Line load_row_line(Loader *loader) {
  Line line = load_line(loader);
  (void)wire_expect(&loader->wire, line != 0 && context_sheet(loader->context, line) == 0);
  return line;
}

uint64_t load_row_number(Loader *loader, uint64_t saved, int item_bits) {
  if (saved >= ROSTER_ROWS) return wire_expect(&loader->wire, saved - ROSTER_ROWS < NO_INDEX) ? saved : 1;
  uint64_t row = (saved >> item_bits) - 1;
  const PartOffsets *part = find_part(loader, row, false);
  return wire_expect(&loader->wire, row - part->saved_rows < part->row_count)
             ? saved + ((part->loaded_rows - part->saved_rows) << item_bits)
             : 1;
}

/* ---- Text ---- */

static Text checked(Loader *loader, Text text) {
  bool is_good = text.size <= 2 * (size_t)ROW_BYTES_LIMIT && text_valid_prefix(text) == text.size;
  return wire_expect(&loader->wire, is_good) ? text : text_of("");
}

Text load_text(Loader *loader, Arena *arena) {
  Text text = checked(loader, wire_take_text(&loader->wire));
  const char *copy = arena_string(arena, text.bytes, text.size);
  return copy ? (Text){copy, text.size} : cell_text(cell_blank());
}

void save_name(Buffer *out, const char *name) {
  wire_put(out, name != NULL);
  if (name) wire_put_text(out, text_of(name));
}

const char *load_name(Loader *loader, Arena *arena) {
  if (!wire_take_flag(&loader->wire)) return NULL;
  Text name = wire_take_text(&loader->wire);
  return arena_string(arena, name.bytes, name.size);
}

/* A cell begins with its size, above whether it was noted and its kind. */
enum { KIND_MASK = 3, WAS_NOTED = 4, CELL_FLAG_BITS = 3 };

void save_cell(Buffer *out, Cell cell) {
  wire_put(out, (uint64_t)cell.size << CELL_FLAG_BITS | (cell.noted ? WAS_NOTED : 0U) | cell.kind);
  buffer_add(out, cell_text(cell));
}

Cell load_cell(Loader *loader, Arena *arena) {
  uint64_t word = wire_take(&loader->wire, UINT64_MAX);
  Text text = checked(loader, wire_take_bytes(&loader->wire, word >> CELL_FLAG_BITS));
  if (!wire_expect(&loader->wire, (word & KIND_MASK) <= CELL_ERROR)) return cell_blank();
  Cell cell = cell_new(arena, text, (CellKind)(word & KIND_MASK));
  cell.noted = (word & WAS_NOTED) != 0;
  return cell;
}

/* ---- Columns ---- */

void save_vector(Buffer *out, const Vector *vector, size_t from, size_t count) {
  numbers_put(out, &vector->numbers, from, count);
  wire_put(out, vector->cells != NULL);
  for (size_t i = from; vector->cells && i < from + count; i++) save_cell(out, vector->cells[i]);
}

Vector load_vector(Loader *loader, Arena *arena, size_t count, bool needs_cells) {
  Vector vector = vector_of_cells(NULL, count);
  (void)numbers_take_from(&loader->wire, arena, count, &vector.numbers);
  bool has_cells = wire_take_flag(&loader->wire);
  if (has_cells || needs_cells) vector.cells = arena_array(arena, count, sizeof(Cell));
  (void)wire_goes_on(&loader->wire, arena);
  for (size_t i = 0; vector.cells && i < count; i++)
    vector.cells[i] = has_cells ? load_cell(loader, arena) : cell_blank();
  return vector;
}

void save_key_rows(Buffer *out, const KeyRows *key_rows, size_t part_count) {
  wire_put(out, key_rows->count);
  for (size_t i = 0; i < key_rows->count; i++) {
    wire_put(out, key_rows->rows[i]);
    save_line(out, key_rows->lines[i]);
    for (size_t p = 0; p < part_count; p++) save_cell(out, key_rows->parts[p][i]);
  }
}

KeyRows load_key_rows(Loader *loader, Arena *arena, size_t part_count) {
  size_t count = wire_take_count(&loader->wire);
  KeyRows key_rows = {count, arena_array(arena, part_count, sizeof(Cell *)),
                      arena_array(arena, count, sizeof(uint64_t)), arena_array(arena, count, sizeof(Line)),
                      NULL};
  for (size_t p = 0; key_rows.parts && p < part_count; p++)
    key_rows.parts[p] = arena_array(arena, count, sizeof(Cell));
  if (!wire_goes_on(&loader->wire, arena) || !key_rows.parts) return (KeyRows){0};
  for (size_t i = 0; i < count; i++) {
    key_rows.rows[i] =
        load_row_number(loader, wire_take(&loader->wire, UINT64_MAX), loader->context->plan->item_bits);
    key_rows.lines[i] = load_line(loader);
    for (size_t p = 0; p < part_count; p++) key_rows.parts[p][i] = load_cell(loader, arena);
  }
  return key_rows;
}

bool save_raw_keys(Buffer *out, const HashTable *table, size_t part_count) {
  Arena arena = {0};
  KeyRows key_rows;
  bool ok = spelled_key_rows(table, &arena, part_count, part_count, false, 1, &key_rows);
  if (ok) save_key_rows(out, &key_rows, part_count);
  arena_free(&arena);
  return ok;
}

const uint32_t *load_raw_keys(Loader *loader, Arena *arena, HashTable *table, size_t part_count,
                              size_t *count) {
  KeyRows key_rows = load_key_rows(loader, arena, part_count);
  *count = key_rows.count;
  if (!wire_is_sound(&loader->wire)) return NULL;
  return *count == 0 ? array_of_indexes(arena, 0) : raw_keys_offer(table, arena, &key_rows, part_count);
}
