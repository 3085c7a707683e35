/* The nodes of a plan. They form a graph in which equal work stands once, and every node comes after its
 * inputs.
 *
 * Each node has a value for each unit of its scope: each row, each entry, each group of an entry's rows, or
 * each pool that `overall` looks at. Its inputs are in the same scope, except where its kind says otherwise.
 * What code must know of a node is in its traits, or in its function's row. */
#ifndef PODIUM_RULES_PLAN_NODE_H
#define PODIUM_RULES_PLAN_NODE_H

#include "functions/function.h"
#include "number/read/date.h"
#include "rules/syntax/source.h"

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
  NODE_CONSTANT,   /* variant: a PrintFormat. */
  NODE_COLUMN,     /* The main sheet's cells. */
  NODE_ROW,        /* variant: a RowOrigin. */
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
  NODE_BROADCAST, /* A value of a coarser scope. */
  NODE_FEED,      /* One argument of an aggregate: value, condition or NULL, key or NULL. It has no value. */
  NODE_ONE_VALUE, /* A feed → the value that all of a unit's rows must share. */
  NODE_LIST,      /* Feeds, or else lists → all their values; variant: a Gathering. */
  NODE_OVERALL,   /* A value of a pool, then the keys that find the pool. */
  NODE_SCALAR,    /* A call's operands. */
  NODE_AGGREGATE, /* Feeds or lists, where its function has operations; otherwise its kernel's operands. */
  NODE_ACROSS,    /* A call's operands, of which the first may be a feed, then the keys of its groups. */
  NODE_CRITERION, /* A value, or a countback's list; variant: a Direction. Such inputs follow a call's
                     operands. */
  /* These are blank until the last stage, which ranks the entries and gives the prizes. */
  NODE_STANDING, /* A number that rises as the entry's place falls. */
  NODE_WON,      /* variant: how many of the prizes it looks at; text: the name that it seeks, if any. */
  NODE_PAID,     /* variant: the same. */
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
  READ_MOMENT, /* As READ_DATE, or a number that is large enough to be seconds since 1970. */
} Reading;

static inline DateStyle reading_date_style(Reading reading) {
  return reading == READ_DATE_DAY_FIRST     ? DATE_DAY_FIRST
         : reading == READ_DATE_MONTH_FIRST ? DATE_MONTH_FIRST
         : reading >= READ_DATE             ? DATE_ANY_CLEAR
                                            : DATE_ISO_ONLY;
}

/* What a node is, or needs through any number of inputs. */
enum {
  USES_TOTAL = 1,     /* A sum, a product or a count. */
  USES_ONE_VALUE = 2, /* The one value that several rows must share. */
  USES_THE_ROSTER = 4,
  USES_ALL_CONTESTS = 8,
  USES_OWN_CELLS = 16,   /* A cell of its own unit, and not only values that many units share. */
  USES_CALCULATION = 32, /* Arithmetic or a function, which can fail where the cells are sound. */
  USES_STANDINGS = 64,   /* What is known only in the last stage. */
};

struct Node {
  NodeKind kind;
  int variant;
  size_t id;
  const Scope *scope;
  Nodes inputs;
  size_t key_count;       /* Of its last inputs. */
  size_t criterion_count; /* Of those before them. */
  const Function *function;
  bool prefers_lowest; /* A call's, as its `variant` is its word. */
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
  bool is_streamed;   /* An aggregate that can be fed as the rows are read. */
  bool is_certain;    /* Every unit's value is needed, so a fault in it is an error at once. */
  size_t end_size;    /* Unless 0, only so many values at each end of this list are ever looked at singly. */
  double growth;      /* Roughly how many times as long as a cell its numbers may be. */
  bool may_grow_huge; /* Its growth is great, and each unit's value comes from that unit's inputs alone. */
};

/* ---- Traits ---- */

enum {
  TRAIT_TEXT = 1 << 0,         /* Its values are always text. */
  TRAIT_CONDITION = 1 << 1,    /* They are 1, 0 or blank. */
  TRAIT_LIST = 1 << 2,         /* Each is a list. */
  TRAIT_PASSES_FIRST = 1 << 3, /* Each is a value of its first input. */
  TRAIT_PASSES_ANY = 1 << 4,   /* Each is a value of one of its inputs. */
  TRAIT_CHOOSES = 1 << 5,      /* The inputs that a unit does not take its value from are not needed. */
  TRAIT_UNIT_BY_UNIT = 1 << 6, /* Each unit's value comes from that unit's inputs alone. */
  TRAIT_FORMULA = 1 << 7,      /* The same, and it is written as an operator or a call. */
  TRAIT_ACCUMULATES = 1 << 8,  /* Its inputs are feeds or lists, of its own scope or of finer ones. */
  TRAIT_LOOKS_ACROSS = 1 << 9, /* Each unit's value depends on other entries. */
  TRAIT_SOURCE = 1 << 10,      /* Its values come from the rules or from a sheet. */
  TRAIT_CALL = 1 << 11,        /* It has a function. */
};

/* A node that calls the function, with no inputs yet. */
Node node_of_call(const Function *function, const Scope *scope, Span span);

/* Whether it has any of these traits. */
bool node_is(const Node *node, unsigned traits);

static inline bool node_is_list(const Node *node) { return node_is(node, TRAIT_LIST); }
static inline bool node_looks_across(const Node *node) { return node_is(node, TRAIT_LOOKS_ACROSS); }

/* Whether it calls a function that has any of these flags. */
static inline bool node_calls(const Node *node, unsigned flags) {
  return function_has(node->function, flags);
}

static inline size_t node_operand_count(const Node *node) {
  return node->inputs.count - node->key_count - node->criterion_count;
}

static inline Nodes node_criteria(const Node *node) {
  return (Nodes){node->inputs.items + node_operand_count(node), node->criterion_count};
}

/* What a node across entries groups or matches its units by. */
static inline Nodes node_keys(const Node *node) {
  return (Nodes){node->inputs.items + node->inputs.count - node->key_count, node->key_count};
}

/* The parameter that a call's input is given for; NULL for a key, and for a node that is no call. */
const Parameter *node_parameter(const Node *node, size_t input);

/* Whether the node's value is made of that input, as a call or by passing it on. */
bool node_carries(const Node *node, size_t input);

/* The input whose value this node only passes on, or NULL. */
const Node *node_passed_on(const Node *node);

/* The same, all the way down. */
const Node *node_beneath(const Node *node);

/* Whether it takes a column with its cells as they were typed, as `elapsed` does. */
bool node_takes_column(const Node *node);

/* Whether it is a list that leaves out values by their size. */
static inline bool node_cuts(const Node *node) {
  return node->function && function_takes_size(node->function);
}

/* Whether its inputs are the aggregates that its function's `parts` name, which all have the same feeds. */
static inline bool node_has_parts(const Node *node) { return node->function && node->function->parts[0]; }

#endif
