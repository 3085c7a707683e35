/* A plan: the rules, tied to the columns of one sheet and its lookups.
 *
 * Its nodes form a graph in which equal work stands once, and every node comes after its inputs. Each node
 * has a value for each unit of its scope: each row, each entry, each group of an entry's rows, or each pool
 * that `overall` looks at. Its inputs are in the same scope, except where the operation says otherwise. */
#ifndef PODIUM_RULES_PLAN_PLAN_H
#define PODIUM_RULES_PLAN_PLAN_H

#include "base/cell.h"
#include "number/read/date.h"
#include "rules/rules.h"

typedef struct Node Node;

typedef struct {
  const Node **items;
  size_t count;
} Nodes;

typedef enum { SCOPE_ROW, SCOPE_ENTRY, SCOPE_GROUP, SCOPE_POOL } ScopeKind;

typedef struct Scope Scope;
struct Scope {
  ScopeKind kind;
  size_t id;
  const Scope *base; /* Whose units are grouped: within an entry for a group, within a contest for a pool. */
  Nodes keys;        /* Text, in the base scope. */
  bool spans_contests; /* A pool of `overall(… in all contests)`. */
};

typedef enum {
  NODE_CONSTANT, /* variant: a PrintFormat. */
  NODE_COLUMN,   /* The main sheet's cells. */
  NODE_ROW,
  NODE_KEY,        /* variant: the number of a contest or entry key. */
  NODE_MATCH,      /* keys → the matching row of a lookup. */
  NODE_TABLE_CELL, /* match → a lookup's cells. */
  NODE_READ,       /* cells; variant: a Reading. */
  NODE_TO_TEXT,    /* number; variant: whether it is a date. */
  NODE_SIDE,       /* a, b */
  NODE_ARITHMETIC, /* operands, joined by `operators`. */
  NODE_COMPARE,    /* a, b as numbers; variant: the comparison. */
  NODE_SAME,       /* a, b as numbers where both are, and otherwise as text. */
  NODE_IS_BLANK,
  NODE_AND, /* variant: whether the order of its inputs has no say. */
  NODE_OR,
  NODE_IF,
  NODE_DEFAULT,
  NODE_ROUND, /* x, places; variant: a Rounding. */
  NODE_ABS,
  NODE_EXTREME,   /* variant: IF_LESS or IF_GREATER. */
  NODE_NTH,       /* n, values */
  NODE_LOT,       /* `text` is the seed. */
  NODE_BROADCAST, /* A value of a coarser scope. */
  NODE_FEED,      /* One argument of an aggregate: value, condition or NULL, key or NULL. It has no value. */
  NODE_FOLD,      /* Feeds, or else lists, of this or finer scopes; variant: a Fold. */
  NODE_MEAN,      /* sum, count */
  NODE_POOL,      /* A list: all the values of feeds or lists, as for NODE_FOLD. */
  NODE_CUT,       /* A list: list, n or NULL; variant: a Cut. */
  NODE_MEDIAN,    /* list */
  NODE_LIST_NTH,  /* n, a list of this or a coarser scope. */
  NODE_OVERALL,   /* A value of a pool, then the keys that find the pool. */
  NODE_PLACE,     /* feed, keys; variant: PLACE_ flags. */
  NODE_CALIBRATE, /* x, judge, penalty */
  NODE_ZSCORE,    /* x, judge */
  NODE_ELAPSED,   /* A NODE_READ, then the keys of its groups. */
  NODE_KIND_COUNT,
} NodeKind;

/* How cells are taken. */
typedef enum {
  READ_TEXT,
  READ_NUMBER,
  READ_LENIENT, /* As number() does: text is blank. */
  READ_ANY,     /* As text, and as a number too where it is one. */
  READ_SHOWN,   /* As READ_ANY, but what might be a code, such as 007, stays text. */
  READ_ORDERED, /* A number or an ISO date. */
  READ_DATE,
  READ_DATE_DAY_FIRST,
  READ_DATE_MONTH_FIRST,
} Reading;

static inline DateStyle reading_date_style(Reading reading) {
  return reading == READ_DATE_DAY_FIRST     ? DATE_DAY_FIRST
         : reading == READ_DATE_MONTH_FIRST ? DATE_MONTH_FIRST
         : reading == READ_DATE             ? DATE_ANY_CLEAR
                                            : DATE_ISO_ONLY;
}

enum { PLACE_LOWEST = 1, PLACE_AVERAGE = 2 };

/* What a node is, or needs through any number of inputs. */
enum {
  USES_TOTAL = 1,     /* A sum or a count. */
  USES_ONE_VALUE = 2, /* The one value that several rows must share. */
  USES_THE_ROSTER = 4,
  USES_ALL_CONTESTS = 8,
  USES_OWN_CELLS = 16, /* A cell of its own unit, and not only values that many units share. */
};

struct Node {
  NodeKind kind;
  int variant;
  size_t id;
  const Scope *scope;
  Nodes inputs;
  const char *operators;
  Number number;
  Cell text;
  size_t sheet;
  uint32_t column; /* Among the sheet's PlanColumns, or NO_INDEX. */
  bool is_quiet;   /* NODE_READ: a row that its lookup has no match for draws no warning. */

  /* These do not tell nodes apart. */
  Span span;      /* Where it was first written. */
  Text name;      /* Of the first `let` that it is the value of, if any. */
  bool has_text;  /* Its values may be text, and not numbers alone. */
  unsigned uses;  /* USES_ flags. */
  bool is_summed; /* A `sum` as it was written, or a list that one adds up. A mean's sum is not. */

  /* Set by plan_schedule. */
  bool is_used;
  bool is_local;      /* Each row's value needs that row alone. */
  bool is_streamed;   /* An entry's aggregate that is fed as the rows are read. */
  bool is_certain;    /* Every unit's value is needed, so a fault in it is an error at once. */
  double growth;      /* Roughly how many times as long as a cell its numbers may be. */
  bool may_grow_huge; /* Its growth is great, and each unit's value comes from that unit's inputs alone. */
};

typedef struct {
  const Expr *from;
  Cell to;
} Treatment;

typedef struct {
  Text name;       /* As the header has it. */
  size_t position; /* In the header of the first input. */
  Treatment *treatments;
  size_t treatment_count;
  bool is_numeric; /* Somewhere it is read as numbers. */
  bool allows_blank;
  bool is_key; /* It helps to name the contest, the entry or the judge. */
  bool names_entry;
  bool beside_vs;
  bool has_gaps; /* `elapsed` reads it. */
} PlanColumn;

typedef struct {
  const Names *header;
  PlanColumn *columns; /* Those that are used. */
  size_t column_count;
  uint32_t *keys; /* A lookup's: its key columns. */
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
} Output;

typedef struct {
  const Node *node;
  const Expr *expr;
} Check;

/* Two ends of a range, as positions in the header. */
typedef struct {
  size_t first, last;
  Span span;
} PlanRange;

typedef enum {
  MODE_FOLD,      /* Rows feed their entries' accumulators, and are forgotten. */
  MODE_EACH_ROW,  /* Each row is an entry, and is finished with its batch. */
  MODE_KEEP_ROWS, /* Rows are kept until all have been read. */
} Mode;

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
  bool has_sides;
  Nodes opponent; /* The entry's keys, for the other side. Only where there is `among tied`. */
  const Node *judge;
  const Node *where;
  const Node *where_apart_from_roster; /* Only where some `where` uses the roster: the others. */
  Nodes once_keys;
  Check *checks;
  size_t check_count;
  const Node *roster_match;
  uint32_t *roster_keys; /* The number of the contest or entry key that each of the roster's keys is. */
  Nodes streamed;

  /* The criteria come first, then the shown values, then those below. */
  Output *outputs;
  size_t output_count, criterion_count, show_count;
  /* Each is the number of an output, or NO_INDEX. */
  uint32_t list_by;
  uint32_t exclusion; /* Text: the reason, and blank for an entry that takes part. */
  uint32_t added;     /* How many values the sums of a first criterion that is `lowest` added. */
  uint32_t row_count;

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
bool plan_make(Plan *plan, const Rules *rules, const SheetHeader *headers, Diagnostics *diagnostics);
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
static inline bool node_is_list(const Node *node) {
  return node->kind == NODE_POOL || node->kind == NODE_CUT;
}

/* Whether each unit's value is that of one of its inputs, and the others are not needed. */
static inline bool node_chooses(const Node *node) {
  return node->kind == NODE_SIDE || node->kind == NODE_IF || node->kind == NODE_DEFAULT ||
         node->kind == NODE_NTH;
}

static inline bool node_looks_across(const Node *node) {
  return node->kind == NODE_OVERALL || node->kind == NODE_PLACE || node->kind == NODE_CALIBRATE ||
         node->kind == NODE_ZSCORE || node->kind == NODE_ELAPSED;
}

static inline const PlanColumn *node_column(const Plan *plan, const Node *node) {
  return node->column == NO_INDEX ? NULL : &plan->sheets[node->sheet].columns[node->column];
}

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
