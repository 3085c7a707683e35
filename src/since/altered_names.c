#include "since/altered_names.h"

#include "base/text/display.h"

static Cell cell_from(Cell cell, uint32_t start) {
  return (Cell){.bytes = cell.bytes + start, .size = cell.size - start};
}

/* A leading tab or carriage return is guarded too, but no key has one. */
static Cell without_guard(Cell cell) {
  bool is_guarded = cell.size > 1 && cell.bytes[0] == '\'' && cell.bytes[1] && strchr("=+-@", cell.bytes[1]);
  return cell_from(cell, is_guarded);
}

/* A run of digits as a spreadsheet saves it. Any other name stays as it is. */
static Cell without_zeros(Cell cell) {
  for (size_t i = 0; i < cell.size; i++)
    if (!ascii_is_digit(cell.bytes[i])) return cell;
  uint32_t zeros = 0;
  while (zeros + 1 < cell.size && cell.bytes[zeros] == '0') zeros++;
  return cell_from(cell, zeros);
}

/* Keeps each of today's names that has leading zeros under its number. Two with one number leave a blank. */
static bool list_padded(HashTable *padded, Keys today) {
  for (size_t i = 0; i < today.count; i++) {
    Cell name = today.parts[0][i];
    Cell number = without_zeros(name);
    if (number.size == name.size) continue;
    size_t known = padded->count;
    uint32_t id = 0;
    if (!hash_table_add(padded, &number, 1, &id)) return false;
    Cell *kept = hash_table_payload(padded, id);
    *kept = id >= known || cell_equal(*kept, name) ? name : cell_blank();
  }
  return true;
}

static Cell restored(const HashTable *padded, Cell cell) {
  uint32_t id = NO_INDEX;
  if (padded->count > 0) hash_table_find(padded, &cell, 1, &id);
  const Cell *name = id == NO_INDEX ? NULL : hash_table_payload(padded, id);
  return name && name->size > 0 ? *name : without_guard(cell);
}

bool names_restore(Cell *cells, size_t count, Keys today, bool *any_known) {
  HashTable names;
  HashTable padded;
  hash_table_init(&names, 0);
  hash_table_init(&padded, 2 * sizeof(uint64_t));
  _Static_assert(sizeof(Cell) <= 2 * sizeof(uint64_t), "a cell fits in the payload");
  /* Where one name has kept its zeros, no spreadsheet has dropped any. */
  bool has_zeros = false;
  for (size_t i = 0; i < count; i++) has_zeros |= without_zeros(cells[i]).size < cells[i].size;
  Keys earlier = {count, &cells, 1, .exact = today.exact};
  uint32_t *ids = memory_array(size_max(count, today.count), sizeof *ids);
  bool ok = ids && keys_add(&names, today, ids) && keys_find(&names, earlier, ids) &&
            (has_zeros || list_padded(&padded, today));
  for (size_t i = 0; ok && i < count; i++)
    if (ids[i] == NO_INDEX) cells[i] = restored(&padded, cells[i]);
  ok = ok && keys_find(&names, earlier, ids);
  *any_known = false;
  for (size_t i = 0; ok && i < count; i++) *any_known |= ids[i] != NO_INDEX;
  memory_free(ids);
  hash_table_free(&names);
  hash_table_free(&padded);
  return ok;
}

/* An encoding that lacks a letter leaves "?" for it. UTF-8 that was taken for Windows-1252 has pairs such as
 * "Ã¼". */
static bool may_be_garbled(Text name, bool encoding_is_guessed) {
  for (size_t at = 0, before = 0; at < name.size;) {
    uint32_t c = text_next(name, &at);
    if (c == '?' || (c >= 0x80 && (encoding_is_guessed || (before >= 0xC2 && before <= 0xF4)))) return true;
    before = c;
  }
  return false;
}

/* Leaves in the buffer only what any encoding keeps. */
static Cell keep_ascii(Buffer *name) {
  size_t kept = 0;
  for (size_t i = 0; i < name->size; i++)
    if (ascii_is_above_space(name->bytes[i]) && name->bytes[i] != '?') name->bytes[kept++] = name->bytes[i];
  name->size = kept;
  return kept > 0 && !name->failed ? (Cell){.bytes = name->bytes, .size = (uint32_t)kept} : cell_blank();
}

bool names_check_not_garbled(const Earlier *earlier, const uint32_t *entry_of, const Standings *standings,
                             const uint32_t *row_of) {
  const Entries *entries = &standings->scores->entries;
  size_t first = standings->plan->contest_key_count;
  size_t parts = standings->plan->key_count - first;
  HashTable newcomers;
  hash_table_init(&newcomers, 0);
  Buffer name = {0};
  uint32_t id = 0;
  bool ok = true;
  for (size_t entry = 0; ok && entry < entries->count; entry++) {
    if (row_of[entry] != NO_INDEX) continue;
    name.size = 0;
    keys_print(entries->keys + first, parts, entry, &name);
    if (!text_is_ascii(buffer_text(&name)))
      ok = hash_table_add(&newcomers, (Cell[]){keep_ascii(&name)}, 1, &id);
  }
  for (size_t row = 0; ok && newcomers.count > 0 && row < earlier->count; row++) {
    if (entry_of[row] != NO_INDEX) continue;
    name.size = 0;
    keys_print(earlier->keys + first, parts, row, &name);
    if (!may_be_garbled(buffer_text(&name), earlier->encoding_is_guessed)) continue;
    Excerpt shown = quoted(buffer_text(&name));
    hash_table_find(&newcomers, (Cell[]){keep_ascii(&name)}, 1, &id);
    ok = id == NO_INDEX ||
         earlier_refuse(earlier, earlier->rows[row].line,
                        "%s looks like one of today's names, spoiled by a wrong encoding; give the file as "
                        "podium wrote it, or mend the name and save it as UTF-8",
                        shown.text);
  }
  ok = ok && !name.failed;
  buffer_free(&name);
  hash_table_free(&newcomers);
  return ok;
}
