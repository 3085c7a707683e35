/* The columns of an Arrow schema. Each field of a struct is a column of its own, named a.b. */
#ifndef PODIUM_READ_ARROW_ARROW_COLUMNS_H
#define PODIUM_READ_ARROW_ARROW_COLUMNS_H

#include "base/arrow_abi.h"
#include "read/sheet.h"

typedef enum {
  ARROW_OTHER, /* It cannot be read. */
  ARROW_NULL,
  ARROW_BOOLEAN,
  ARROW_SIGNED, /* Integers, and decimals. */
  ARROW_UNSIGNED,
  ARROW_FLOAT,
  ARROW_TIME, /* Of day, or a duration. */
  ARROW_DAYS,
  ARROW_MOMENT,
  ARROW_ZONED_MOMENT,
  ARROW_TEXT,
  ARROW_TEXT_VIEW,
  ARROW_STRUCT,
  ARROW_RUNS,
} ArrowKind;

/* One array on the way from a record batch to a column's values. */
typedef struct ArrowType ArrowType;
struct ArrowType {
  ArrowKind kind;
  size_t size;             /* In bytes: of a value, an offset, a dictionary's index or the end of a run. */
  int scale;               /* The values count units of 10^-scale. */
  size_t child;            /* The child that has a struct's field, or the values of runs. */
  const ArrowType *values; /* That child's type. After an integer, the type of its dictionary. */
  const char *words;       /* For ARROW_OTHER, such as "list". */
};

typedef struct {
  const ArrowType *type; /* The record batch's. */
  const ArrowType *leaf; /* The last of its `values`. */
} ArrowColumn;

/* The names are in the request's arena, and the columns in `arena`. Neither needs the schema. */
bool arrow_columns_find(const ArrowSchema *schema, const SheetRequest *request, Arena *arena, Names *names,
                        ArrowColumn **columns);

/* Whether the record batch has the arrays and the buffers that the column's type calls for. */
bool arrow_column_fits(const ArrowColumn *column, const ArrowArray *batch);

#endif
