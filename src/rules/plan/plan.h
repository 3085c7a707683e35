/* A plan: the rules as a graph of nodes, tied to the columns of one sheet and its lookups. */
#ifndef PODIUM_RULES_PLAN_PLAN_H
#define PODIUM_RULES_PLAN_PLAN_H

#include "rules/plan/node.h"
#include "rules/rules.h"

typedef struct {
  const Expr *from;
  Cell to;
} Treatment;

/* A column that `stack` makes is read as the first stacked one, and its cells are then replaced. */
typedef enum { COLUMN_OF_SHEET, COLUMN_OF_HEADINGS, COLUMN_OF_VALUES } ColumnKind;

typedef struct {
  Text name;       /* As the header has it. */
  size_t position; /* In the header of the first input. */
  Text folded;
  ColumnKind kind;
  Treatment *treatments;
  size_t treatment_count;
  bool is_numeric; /* Somewhere it is read as numbers. */
  bool allows_blank;
  bool is_key; /* It helps to name the contest, the entry or the judge. */
  bool names_entry;
  bool beside_vs;
  bool has_gaps;         /* `elapsed` reads it. */
  const Node *parsed_by; /* One of its NODE_READs, where nothing needs the text of its plain numbers. */
  bool needs_no_text;    /* While a batch is worked out, only numbers are read from it. */
  bool is_kept_as_ids;   /* Rows are grouped by its text, which is therefore likely to come many times. */
} PlanColumn;

typedef struct {
  const Names *header;
  PlanColumn *columns; /* Those that are used. */
  size_t column_count;
  size_t row_width; /* The first so many are in the rows. Any others are only read to be stacked. */
  uint32_t *keys;   /* A lookup's: its key columns. */
  size_t key_count;
  const Node *match; /* A lookup's, for each row. NULL where nothing uses the lookup. */
} PlanSheet;

typedef struct {
  Text label;
  const Node *node; /* Text, for each row. */
  const Definition *definition;
  uint32_t roster_column; /* Where the roster has this key, or NO_INDEX. */
  bool follows_roster; /* It is worked out from the keys that the roster has, with no other cell of a row. */
} PlanKey;

/* A value that is worked out for every entry. */
typedef struct {
  Text label;
  const Node *node; /* A list, for a countback. */
  Direction direction;
  bool is_countback;
  bool is_entry; /* It is just the entry's name. */
  size_t block;
  bool repeats;
  bool is_late; /* It waits for the last stage. */
} Output;

/* A prize's values. Each is the number of an output, or NO_INDEX. */
typedef struct {
  uint32_t where, cost, total, factor;
  uint32_t first_key, first_criterion;
  size_t key_count;
  Nodes amounts;
} PlanPrize;

/* `show … per`. */
typedef struct {
  const Labelled *show;
  const Node *node; /* Its scope has one key. */
  size_t shows_before;
} Spread;

typedef struct {
  const Node *node;
  const Expr *expr;
} Check;

/* Two ends of a range, as positions in the header. */
typedef struct {
  size_t first, last;
  Span span;
} PlanRange;

/* What `once` chooses among, where `stack` or `split` makes several rows of one line. */
typedef enum {
  ONCE_AMONG_ROWS,
  ONCE_AMONG_LINES,   /* Its keys are the same in all the rows of a line, so those stay or go together. */
  ONCE_AMONG_BALLOTS, /* A line names several entries, and a voter's lines are rivals whatever they name. */
} OnceUnit;

/* What becomes of a batch once it has been through intake. */
typedef enum {
  MODE_FOLD,      /* Its rows feed the accumulators of the FoldStages, and are forgotten. */
  MODE_EACH_ROW,  /* Each row is an entry, and is finished with its batch. */
  MODE_KEEP_ROWS, /* Its rows are kept until all have been read. */
} Mode;

/* The aggregates of one scope that are fed as the rows go by, and the keys that tell its units apart. */
typedef struct {
  const Scope *scope;
  Nodes keys; /* Of the rows. The first are those of PlanKeys. */
  Nodes aggregates;
} FoldStage;

typedef struct {
  Arena arena;
  const Rules *rules;
  Mode mode;
  Node **nodes;
  size_t node_count;
  Scope **scopes; /* Rows, entries, and then the others. */
  size_t scope_count;
  PlanSheet *sheets; /* The main sheet, then each lookup. */
  size_t sheet_count;
  PlanRange *ranges; /* Of the main sheet. */
  size_t range_count;

  PlanKey *keys; /* The contest's, then the entry's. */
  size_t key_count, contest_key_count;
  bool entry_is_default;
  bool entry_is_block; /* The entry is the one that `layout blocks` names. */
  uint32_t *stacked;   /* The columns of `stack`. */
  size_t stacked_count;
  uint32_t *split; /* The column of each `split`. */
  int item_bits;   /* The lowest bits of a row's number, which tell apart the rows that those two make of one.
                    */
  bool has_sides;
  Nodes opponent; /* The entry's keys, for the other side. Only where there is `among tied`. */
  const Node *judge;
  const Node *where;
  const Node *where_apart_from_roster; /* Only where some `where` uses the roster: the others. */
  Nodes once_keys;
  const Node *once_by;
  Check *checks;
  size_t check_count;
  const Node *roster_match;
  uint32_t *roster_keys; /* The number of the contest or entry key that each of the roster's keys is. */
  OnceUnit once_unit;
  bool thins_rows;   /* Some of the rows that `once … keep` leaves out can be told before the end. */
  FoldStage *stages; /* That of the entries, and then one for each scope that divides the rows. */
  size_t stage_count;
  Nodes row_keys; /* The keys of all the stages, or else of all that groups rows, and those of `once`. */

  /* The criteria come first, then the shown values, then those below. */
  Output *outputs;
  size_t output_count, criterion_count, show_count;
  /* Each is the number of an output, or NO_INDEX. */
  uint32_t list_by;
  uint32_t exclusion; /* Text: the reason, and blank for an entry that takes part. */
  uint32_t added;     /* How many values the sums of a first criterion that is `lowest` added. */
  uint32_t row_count;
  uint32_t display;

  PlanPrize *prizes; /* For each of the rules'. */
  size_t prize_count;
  Spread *spreads;
  size_t spread_count;

  /* Only in a plan for feedback. They are text, for each row. */
  Nodes comments;
  Nodes senders;           /* The judge, and each column whose name says that it tells who sent a row. */
  const Node *named_judge; /* The judge, or else a column that is named like one; or NULL. */
  const Node *round;       /* A column that is named like a round, or the headings of `stack`; or NULL. */

  Nodes added_sums;          /* With `added`: the sums whose values it counts. */
  bool absence_loses_place;  /* With `added`: the criterion is one sum and no more. */
  bool expects_one_row;      /* Every aggregate is over a range of columns. */
  const Node *self_compared; /* A min, max or mean that stands beside its own column. */
} Plan;

/* The header of a sheet. It outlasts the plan. */
typedef struct {
  const Names *names;
  Location at;
} SheetHeader;

/* `headers` has the main sheet's, then each lookup's. Whether it succeeds or not, call plan_free. */
bool plan_make(Plan *plan, const Rules *rules, const SheetHeader *headers, bool for_feedback,
               Diagnostics *diagnostics);
void plan_free(Plan *plan);

/* Finds the used columns in a later input of the main sheet. */
bool plan_find_columns(const Plan *plan, SheetHeader header, size_t *positions, Diagnostics *diagnostics);

/* A column's name as rules must write it. */
void plan_print_whole_name(Buffer *out, Text name);

/* For messages: the same as an excerpt, and a list of a header's. */
void plan_print_name(Buffer *out, Text name);
void plan_print_columns(Buffer *out, const Names *header);

static inline const Scope *plan_rows(const Plan *plan) { return plan->scopes[0]; }
static inline const Scope *plan_entries(const Plan *plan) { return plan->scopes[1]; }

static inline const PlanColumn *node_column(const Plan *plan, const Node *node) {
  return node->column == NO_INDEX ? NULL : &plan->sheets[node->sheet].columns[node->column];
}

/* The column of the main sheet whose text the node is, or NO_INDEX. */
static inline uint32_t node_text_column(const Node *node) {
  return node->kind == NODE_READ && node->variant == READ_TEXT && node->inputs.items[0]->kind == NODE_COLUMN
             ? node->inputs.items[0]->column
             : NO_INDEX;
}

/* Whether rows that are folded have other keys than their entry's. */
static inline bool plan_folds_by_keys(const Plan *plan) {
  return plan->stage_count > 1 || plan->once_keys.count > 0;
}

/* Whether rows that are grouped by this key, and have none, are cause for a doubt. */
static inline bool plan_doubts_blank_key(const Plan *plan, const Node *key) {
  const PlanColumn *column = node_column(plan, key);
  return key->scope->kind == SCOPE_ROW && key->sheet == 0 && column && !column->allows_blank &&
         !rules_allow(plan->rules, DOUBT_BLANK_KEY);
}

/* Its position in the sheet. The columns that `stack` makes come after the last. */
static inline size_t column_position(const PlanSheet *sheet, const PlanColumn *column) {
  return column->kind == COLUMN_OF_SHEET ? column->position
                                         : sheet->header->count + column->kind - COLUMN_OF_HEADINGS;
}

/* Whether it is an `overall(… in all contests)`. */
static inline bool node_spans_contests(const Node *node) {
  return node->kind == NODE_OVERALL && node->inputs.items[0]->scope->spans_contests;
}

/* Whether that column of the first sheet is one of those that `stack` takes. */
static inline bool plan_stacks(const Plan *plan, size_t column) {
  for (size_t i = 0; i < plan->stacked_count; i++)
    if (plan->stacked[i] == column) return true;
  return false;
}

/* Whether the node reads the column at that position of a sheet. Accepts NULL. */
static inline bool plan_reads(const Plan *plan, const Node *node, size_t sheet, size_t position) {
  return node && node->kind == NODE_READ && node->sheet == sheet && node->column != NO_INDEX &&
         column_position(&plan->sheets[sheet], node_column(plan, node)) == position;
}

/* Whether a column of values has the label that `nearest` wants. It is offered each of them. */
bool plan_has_label(const Plan *plan, Nearest *nearest, Buffer *scratch);

/* Whether the node is one of the entry's keys, in any scope. */
bool plan_names_entry(const Plan *plan, const Node *node);

/* One of the plan's columns as a statement must write it, after its lookup's name if it has one. */
void plan_print_column(const Plan *plan, size_t sheet, uint32_t column, Buffer *out);

/* A contest or entry key as a statement must write it. */
void plan_print_key(const Plan *plan, size_t key, Buffer *out);

/* Whether a `let` has the name of a column that the node needs. A cure cannot then repeat the node's words,
 * in which the name may have stood for the column. */
bool plan_hides_a_column(const Plan *plan, const Node *node);

/* Whether the cell is what a `treat` puts in this column, and so says what the rules mean it to. */
bool column_is_treated_to(const PlanColumn *column, Cell cell);

/* Whether the rules compare that column of the main sheet with the text, or `treat` it there. `scratch` is
 * overwritten. */
bool plan_compares(const Plan *plan, uint32_t column, Text text, Buffer *scratch);

/* The Facts that name one of the plan's columns. With NO_INDEX they name none. */
Facts plan_column_facts(const Plan *plan, size_t sheet, uint32_t column);

/* Marks, in `reached`, each node that the marked ones need. */
void plan_mark_inputs(const Plan *plan, bool *reached);

/* How a node's numbers are printed. */
typedef enum { FORMAT_PLAIN, FORMAT_TIME, FORMAT_DATE, FORMAT_HEX } PrintFormat;

/* On entry `formats` has FORMAT_TIME for each NODE_READ that met times. It gets the format of every node. */
void plan_spread_formats(const Plan *plan, PrintFormat *formats);

#endif
