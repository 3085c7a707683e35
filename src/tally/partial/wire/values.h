/* The small things that a saved tally is made of, as bytes and back.
 *
 * Whatever is saved numbers its inputs and rows as if its parts were the whole sheet. A Loader gives them the
 * numbers that they have among the parts of the tally that it loads into. Each call here that takes from one
 * leaves damage to be found in its wire, and a lack of memory in the arena. */
#ifndef PODIUM_TALLY_PARTIAL_WIRE_VALUES_H
#define PODIUM_TALLY_PARTIAL_WIRE_VALUES_H

#include "number/number_wire.h"
#include "tally/faults/faults.h"

/* Where a part's rows and inputs begin: how many come before them, as saved and as loaded. */
typedef struct {
  uint64_t saved_rows, loaded_rows, row_count;
  size_t saved_inputs, loaded_inputs, input_count; /* The lookups are counted. */
} PartOffsets;

typedef struct {
  Wire wire;
  const TallyContext *context;
  const PartOffsets *parts; /* One at least, in order. */
  size_t part_count;
} Loader;

typedef struct {
  Loader *items;
  size_t count;
} Loaders;

/* Takes a text, and gives a loader of it. */
Loader load_section(Loader *loader);

/* Each thread saves its own share. This takes a count and so many sections from each loader. */
Loaders load_shares(Loaders loaders, Arena *arena);

void save_line(Buffer *out, Line line);

/* It may be 0, or a lookup's. */
Line load_line(Loader *loader);

/* One of the main sheet's. */
Line load_row_line(Loader *loader);

/* Renumbers a row's number that has this many item bits. */
uint64_t load_row_number(Loader *loader, uint64_t saved, int item_bits);

/* Good UTF-8, with its padding and a NUL. */
Text load_text(Loader *loader, Arena *arena);

/* A file's name, or NULL. */
void save_name(Buffer *out, const char *name);
const char *load_name(Loader *loader, Arena *arena);

void save_cell(Buffer *out, Cell cell);
Cell load_cell(Loader *loader, Arena *arena);

void save_vector(Buffer *out, const Vector *vector, size_t from, size_t count);

/* With `needs_cells`, it has them whatever was saved. */
Vector load_vector(Loader *loader, Arena *arena, size_t count, bool needs_cells);

/* Without `apart`. */
void save_key_rows(Buffer *out, const KeyRows *key_rows, size_t part_count);
KeyRows load_key_rows(Loader *loader, Arena *arena, size_t part_count);

/* The same for all the records of a table of raw_keys.h, which are added to another. That gives the record
 * that each became, or NULL. */
bool save_raw_keys(Buffer *out, const HashTable *table, size_t part_count);
const uint32_t *load_raw_keys(Loader *loader, Arena *arena, HashTable *table, size_t part_count,
                              size_t *count);

#endif
