/* Working out each expression's Shape, and refusing what has no clear meaning. shape.c does names and
 * operators, shape_call.c functions, and check.c the statements. */
#ifndef PODIUM_RULES_CHECK_SHAPE_H
#define PODIUM_RULES_CHECK_SHAPE_H

#include "rules/rules.h"

/* Where an expression stands. */
typedef struct {
  const Rules *rules;
  Diagnostics *diagnostics;
  uint8_t *lookup_states;  /* For finding lookups whose keys need each other. */
  const Definition *owner; /* The `let … per` that it is written in. */
  const Expr *within;      /* The aggregate in whose argument it is written. */
  int depth;
} Setting;

/* Any expression, a list too. */
bool shape_expr(Setting setting, Expr *expr);

/* One that is not a list. NULL passes. */
bool shape_value(Setting setting, Expr *expr);
bool shape_condition(Setting setting, Expr *expr);

/* What rows are grouped or matched by: one row's cells, and no aggregates. */
bool shape_keys(Setting setting, Exprs keys);

bool shape_definition(Setting setting, Definition *definition, Span use);
bool shape_lookup(Setting setting, size_t lookup);
bool shape_call(Setting setting, Expr *call);

/* A value or a countback, with no range left in it. NULL passes. */
bool shape_criterion(Setting setting, Expr *expr, Direction direction);

bool shape_has_no_range(Setting setting, const Expr *expr);

/* Adds what a part names to the whole. `part` may be NULL. */
void shape_include(Shape *shape, const Expr *part);
void shape_add_per(Shape *shape, const Definition *per);

/* The type of a value that may be either. */
Type type_merge(Type a, Type b);

/* Whether each group of `fine` lies within one of `coarse`. */
bool per_is_within(const Definition *fine, const Definition *coarse);

/* What a value of this shape is worked out for, where the `let` that is `owner`, if any, needs many of them.
 * Fails where it names two different `per`s. */
bool shape_over(const Shape *shape, const Definition *owner, Span span, Diagnostics *diagnostics, Over *over);

#endif
