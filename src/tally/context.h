/* What all the threads of a tally stand on. It changes only between inputs. */
#ifndef PODIUM_TALLY_CONTEXT_H
#define PODIUM_TALLY_CONTEXT_H

#include "base/hash_table.h"
#include "read/input.h"
#include "rules/plan/plan.h"

#include <stdatomic.h>

/* A lookup's file, whole. */
typedef struct {
  const Input *input;
  size_t count;
  Cell **columns; /* For each of its PlanColumns. */
  Line *lines;
  HashTable index;      /* Numbers its rows by their folded keys. */
  atomic_bool *noted;   /* For each row and column: some thread has reported the cell. */
  atomic_bool *matched; /* For each row: some row of the sheet has matched it. */
} LookupTable;

typedef struct SummaryRows SummaryRows;

typedef struct {
  const Plan *plan;
  Input **inputs; /* The lookups' first, in their order, and then the main sheet's. */
  size_t input_count;
  LookupTable *tables;
  const SummaryRows *summary_rows;
  size_t threads;
  bool is_portable;     /* Leaves the processor's vector instructions unused. The results are the same. */
  bool keeps_last_row;  /* The last row of an input is never taken for a summary. */
  bool keeps_originals; /* Rows carry their cells as they were before `treat` too. */
  bool audits;          /* The whole frame keeps what an audit needs, and a tie in a run-off only warns. */
  /* Where the tally has only the rows of one shard: which, of how many, and how many of the plan's keys
   * choose it. Otherwise they are 0. */
  size_t shard, shard_count, shard_key_count;
} TallyContext;

static inline bool context_is_shard(const TallyContext *context) { return context->shard_count > 0; }

/* The columns that Rows have. */
static inline size_t context_row_width(const TallyContext *context) {
  return context->plan->sheets[0].row_width * (context->keeps_originals ? 2 : 1);
}

static inline const Input *context_input(const TallyContext *context, Line line) {
  return context->inputs[line_input(line)];
}

/* The number of the plan's sheet that the line is in. */
static inline size_t context_sheet(const TallyContext *context, Line line) {
  return line_input(line) + 1U < context->plan->sheet_count ? line_input(line) + 1U : 0;
}

static inline Location context_location(const TallyContext *context, Line line) {
  return input_location(context_input(context, line), line_number(line), 0);
}

/* How the input that holds this line has one of the plan's columns; NULL if it is another sheet's. */
static inline const InputColumn *context_column(const TallyContext *context, size_t sheet, uint32_t column,
                                                Line line) {
  return column != NO_INDEX && context_sheet(context, line) == sheet
             ? &context_input(context, line)->columns[column]
             : NULL;
}

Location context_cell_location(const TallyContext *context, size_t sheet, uint32_t column, Line line);

/* The cell as a number, by the conventions of the input that it came from. */
Typed context_read_cell(const TallyContext *context, Arena *arena, const InputColumn *column, Line line,
                        Cell cell);

/* Whether the input is a further tab of the workbook that the input before it is from. */
bool context_repeats_file(const TallyContext *context, const Input *input);

/* Its file's name, and then its tab's where other tabs of that file were read too. */
void context_print_input(const TallyContext *context, const Input *input, Buffer *out);

/* "line 7", or "line 7 of b.csv" where that is not the input of `beside`. Some inputs have rows. */
void context_print_line(const TallyContext *context, Line line, Line beside, Buffer *out);

#endif
