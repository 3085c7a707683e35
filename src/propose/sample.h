/* The first rows of a sheet, column by column, and the part that each column seems to play. */
#ifndef PODIUM_PROPOSE_SAMPLE_H
#define PODIUM_PROPOSE_SAMPLE_H

#include "base/hash_table.h"
#include "propose/words.h"
#include "read/sheet.h"

typedef enum {
  HOLDS_NOTHING,  /* Empty, or with no name that rules could use, or one of a form's own records. */
  HOLDS_MOMENT,   /* Dates or timestamps. */
  HOLDS_SENDER,   /* Who sent the row. */
  HOLDS_COMMENT,  /* Free text. */
  HOLDS_LABEL,    /* Numbers that are no marks, such as ids, ages and rounds. */
  HOLDS_UNHEADED, /* Numbers with no heading to say what they are. */
  HOLDS_MARK,     /* Numbers, or the words of a scale. */
  HOLDS_RANK,     /* Words such as "2nd choice". */
  HOLDS_TIME,
  HOLDS_NAME, /* Any other text. */
} ColumnRole;

typedef struct {
  Text name, folded;
  size_t position;
  ColumnRole role;
  size_t scale; /* Of a column of marks in words; otherwise NO_SCALE. */

  /* For each row. Cells that are the same key have the same id, in any column, and a blank has NO_INDEX. A
   * value is NAN where the cell is no number. */
  Cell *cells;
  uint32_t *ids;
  double *values;

  size_t filled, distinct, numbers, times, amounts, dates; /* Times and amounts are among the numbers. */
  double least, most;
  bool is_stock; /* It holds yes and no, or other such answers. */
} SampleColumn;

typedef struct {
  SampleColumn **items;
  size_t count;
} SampleColumns;

typedef struct {
  Arena arena; /* It remembers any lack of memory, after which the answers here are safe but not right. */
  SampleColumns columns;
  size_t row_count;
  bool is_partial; /* The sheet may have more rows. */
  HashTable keys;  /* Folded cells, by id. */
} Sample;

/* Whether it succeeds or not, call sample_free. */
bool sample_read(Sample *sample, Sheet *sheet);
void sample_free(Sample *sample);

/* roles.c */
void sample_find_roles(Sample *sample);

void sample_list(Sample *sample, SampleColumns *list, SampleColumn *column);
SampleColumns sample_with_role(Sample *sample, ColumnRole role);

/* The first column with that role whose heading is of that sort, or NULL. */
SampleColumn *sample_find(const Sample *sample, ColumnRole role, Heading sort);

/* The same for a column of names or of labels. */
SampleColumn *sample_find_key(const Sample *sample, Heading sort);

/* How many different rows there are in these columns, of which any may be NULL. */
size_t sample_combinations(Sample *sample, const SampleColumn *a, const SampleColumn *b,
                           const SampleColumn *c);

/* For each id, whether the column holds it. NULL when memory has run out. */
bool *sample_ids_in(Sample *sample, const SampleColumn *column);

/* The cell, folded as a key. */
Text sample_key(const Sample *sample, const SampleColumn *column, size_t row);

static inline bool column_is(const SampleColumn *column, Heading sort) {
  return heading_is(column->folded, sort);
}

#endif
