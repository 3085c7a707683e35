/* Expressions as they were written. The parser builds them, link.c says what each name stands for, and
 * shape.c works out what each one is. None of that needs a sheet. */
#ifndef PODIUM_RULES_SYNTAX_EXPR_H
#define PODIUM_RULES_SYNTAX_EXPR_H

#include "functions/function.h"
#include "number/number.h"
#include "rules/syntax/source.h"

typedef struct Expr Expr;
typedef struct Definition Definition;

typedef struct {
  Expr **items;
  size_t count;
} Exprs;

/* The two columns that `stack` makes are numbered after the most that rules may want of a sheet. */
enum { WANTED_LIMIT = 16384, WANTED_HEADING = WANTED_LIMIT, WANTED_VALUE };

typedef enum { DIRECTION_HIGHEST, DIRECTION_LOWEST, DIRECTION_ALPHABETICAL } Direction;

typedef enum {
  TYPE_BLANK,
  TYPE_CELL, /* It is a number where it is used as one, and text elsewhere. */
  TYPE_TEXT,
  TYPE_NUMBER,
  TYPE_CONDITION,
  TYPE_DATE,
} Type;

/* Enough to tell whether two different ones are left when the aggregate's own is set aside. */
enum { PERS_KEPT = 4 };

typedef struct {
  Type type;
  /* What it names outside any aggregate. */
  bool names_rows;
  bool names_entry;
  const Definition *pers[PERS_KEPT]; /* A `let` for each different `per`. */
  size_t per_count;
  /* Each is the first such part, or NULL. */
  const Expr *aggregate;        /* Written in it, outside `overall`. */
  const Expr *range;            /* Not yet taken by a function. */
  const Expr *needs_other_rows; /* Needs more than the one row. */
  const Expr *vs;
  bool is_list;
  bool is_keyed; /* A list whose values have `by` keys. */
  int height;    /* Nesting, through `let` too. */
} Shape;

/* What an aggregate runs over. */
typedef struct {
  enum { OVER_ROWS, OVER_ENTRIES, OVER_GROUPS } kind;
  const Definition *per;
} Over;

typedef struct {
  Expr *value, *where, *by;
  Over over;
} Argument;

/* `ours = theirs`. Where one name was written, they are two expressions for it. */
typedef struct {
  Exprs ours, theirs;
} Links;

typedef enum {
  EXPR_NUMBER,
  EXPR_TEXT,
  EXPR_BLANK,
  EXPR_ROW,
  EXPR_NAME,
  EXPR_RANGE,
  EXPR_ARITHMETIC,
  EXPR_NEGATE,
  EXPR_COMPARE,
  EXPR_IN,
  EXPR_AND,
  EXPR_OR,
  EXPR_NOT,
  EXPR_VS,
  EXPR_CALL,
  EXPR_STANDING, /* What a `place` with no criterion goes by. */
} ExprKind;

struct Expr {
  ExprKind kind;
  Span span;
  bool in_parentheses;
  Shape shape;

  /* A chain of one precedence is one expression. In a call, these two are its criteria after the first, and
   * the Direction of each. */
  Exprs operands;
  char *operators; /* What joins each operand but the first to those before: + - * / ^, or a comparison. */
  Number number;
  Text text; /* Or the whole of a name. */

  /* A name. It stands for a definition, or else for a column. */
  size_t qualifier_size; /* Of what stands before its first dot; 0 if there is none. */
  Definition *definition;
  Text folded;   /* A column's name, as it is matched. */
  size_t sheet;  /* 0 for the main sheet; otherwise 1 more than the lookup's number. */
  size_t wanted; /* Its number among the names wanted of that sheet. */

  /* A call. */
  const Function *function;
  Argument *arguments;
  size_t argument_count;
  int word; /* Which of its parameter's words a TAKES_WORD argument is, from 1. */
  Direction direction;
  Links per;
  Over over; /* `overall`: what its aggregate runs over. */
  bool in_all_contests;
};

/* A `let`, or the NAME = EXPR of `entry` or `contest`. */
struct Definition {
  Text name;
  Span span;
  Expr *value;
  Exprs per;
  bool per_row;
  size_t index;
  enum { UNCHECKED, BEING_CHECKED, CHECKED } state;
};

static inline bool definition_has_per(const Definition *definition) {
  return definition->per_row || definition->per.count > 0;
}

/* Whether it stands for its expression wherever it is used. */
static inline bool definition_is_shorthand(const Definition *definition) {
  return !definition_has_per(definition) && !definition->value->shape.aggregate;
}

/* Whether it calls a function that has any of these flags. */
static inline bool expr_calls(const Expr *expr, unsigned flags) {
  return expr->kind == EXPR_CALL && function_has(expr->function, flags);
}

static inline bool expr_is_countback(const Expr *expr) {
  return expr->kind == EXPR_CALL && expr->function->planning == PLANNED_AS_COUNTBACK;
}

static inline const Parameter *expr_parameter(const Expr *call, size_t argument) {
  return function_parameter(call->function, argument, call->argument_count);
}

/* Whether a range in that argument is so many arguments. */
static inline bool expr_spreads(const Expr *call, size_t argument) {
  return expr_calls(call, FUNCTION_SPREADS_RANGES) && expr_parameter(call, argument)->kind != TAKES_COUNT;
}

/* What a name stands for, through any number of shorthands. */
static inline const Expr *expr_meaning(const Expr *expr) {
  while (expr->kind == EXPR_NAME && expr->definition && definition_is_shorthand(expr->definition))
    expr = expr->definition->value;
  return expr;
}

#endif
