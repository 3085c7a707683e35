/* What is remembered of each input after it has been read. */
#ifndef PODIUM_READ_INPUT_H
#define PODIUM_READ_INPUT_H

#include "base/text/names.h"
#include "read/input_column.h"
#include "rules/doubts.h"

enum { ROW_BYTES_LIMIT = 16 << 20, COLUMNS_LIMIT = 16384, SHA256_HEX_SIZE = 65 };

/* A line of one of a tally's inputs, with the input's number in its top bits, so that lines sort in the
 * order in which they were read. In a workbook or a data frame it is the row. */
typedef uint64_t Line;
enum { LINE_BITS = 40 };

static inline Line line_of(uint32_t input, uint64_t number) { return (uint64_t)input << LINE_BITS | number; }
static inline uint32_t line_input(Line line) { return (uint32_t)(line >> LINE_BITS); }
static inline uint64_t line_number(Line line) { return line & (((uint64_t)1 << LINE_BITS) - 1); }

/* A workbook's number that is merged down, and so stands in each of these rows. */
typedef struct {
  uint32_t position;
  uint64_t first_line, last_line;
} MergedNumber;

/* One file, or one tab of a workbook. */
typedef struct {
  uint32_t index;
  const char *name;
  const char *sheet; /* A workbook's; otherwise NULL. */
  bool is_layout;    /* A contest format: plain numbers, and no totals row. */
  bool is_json, is_markdown, is_arrow;
  bool has_inner_lists;         /* Its rows came from the request's `inner_list`. */
  Text lookup;                  /* The name of the lookup whose file it is; empty for the main sheet. */
  DoubtSet allowed;             /* By the rules. */
  const uint64_t *totals_lines; /* The rows that a workbook's tables declare to be their totals, rising. */
  size_t totals_line_count;
  MergedNumber *merged; /* Each column's are in order, and each is here before its second row is delivered. */
  size_t merged_count;
  Names keys;           /* JSON's, once it has been read: the columns that it really has. */
  InputColumn *columns; /* For each column that was asked for. */
  size_t column_count;
  char sha256[SHA256_HEX_SIZE]; /* Of the bytes as they came; empty unless it was asked for. */
} Input;

typedef struct {
  char text[256];
} ReadStatement;

/* For a message: the statement that gives this input an option, as in `read no-header for teams`. */
ReadStatement input_read_statement(const Input *input, const char *option);

/* `column` counts from 1, and 0 stands for the whole line. */
static inline Location input_location(const Input *input, uint64_t line, uint32_t column) {
  return (Location){input->name, input->sheet, input->index, column, line, input->is_arrow};
}

/* Whether messages speak of its rows, and not of its lines. */
static inline bool input_has_rows(const Input *input) { return input->sheet || input->is_arrow; }

#endif
