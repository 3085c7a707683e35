/* A set of rules: parsed and checked, but not yet tied to any sheet. Once compiled it does not change. */
#ifndef PODIUM_RULES_RULES_H
#define PODIUM_RULES_RULES_H

#include "base/text/names.h"
#include "rules/doubts.h"
#include "rules/syntax/expr.h"

typedef enum { KEEP_NEITHER, KEEP_FIRST, KEEP_LAST } Keep;

/* The statements that may stand only once. */
typedef enum {
  ONCE_TITLE,
  ONCE_LAYOUT,
  ONCE_CONTEST,
  ONCE_ENTRY,
  ONCE_JUDGE,
  ONCE_ONCE,
  ONCE_RANK,
  ONCE_TIES,
  ONCE_LIST,
  ONCE_ALPHABET,
  ONCE_NAMES,
  ONCE_TOP,
  ONCE_ONE_PRIZE,
  ONCE_DISPLAY,
  ONCE_DECIMALS,
  ONCE_STACK,
  ONCE_UNRANKED,
  ONCE_COUNT,
} OnceOnly;

/* A criterion, or a column of `show`. */
typedef struct {
  Expr *expr;
  Direction direction;
  Text label;
  bool is_labelled;
  size_t block; /* Criteria of one `among tied` share a number other than 0. */
  bool repeats;
  Definition *spread; /* `show … per`: it has `expr` as its value. */
} Labelled;

typedef enum { QUOTA_TOP, QUOTA_SHARE, QUOTA_ALL, QUOTA_EXACTLY, QUOTA_SPENDING } Quota;

typedef struct {
  Text name;
  Span span;
  Quota quota;
  Number size;        /* N, or N% as a fraction. */
  Expr *cost, *total; /* QUOTA_SPENDING. */
  bool skips;
  Expr *where;
  Exprs per;
  Labelled *by;
  size_t by_count;
  Exprs amounts;
  Expr *factor; /* What follows `of`. */
} Prize;

/* With no set number of winners, a lone amount is what each of them gets. */
static inline bool prize_pays_each(const Prize *prize) {
  return prize->amounts.count == 1 && (prize->quota == QUOTA_ALL || prize->quota == QUOTA_SPENDING);
}

typedef struct {
  Text label;
  Span span;
} Hidden;

typedef struct {
  Exprs from; /* Each is a number, a text or blank, and so is `to`. */
  Expr *to;
  Exprs columns; /* None stands for all. */
} Treat;

typedef struct {
  Text name;
  Span span;
  const char *file;
  Links on;
  bool is_roster;
} Lookup;

typedef struct {
  Expr *column;
  Text separator;
} SplitRule;

typedef struct {
  Expr *condition, *reason;
} Exclusion;

/* One value of one option in a `read` statement. The reader knows which options there are. */
typedef struct {
  const char *option, *value; /* A switch that is given no value has "yes". */
  Span span;
  Text lookup; /* The name after `for`, if any. */
  size_t
      sheet; /* Set by rules_compile: 0 for the main sheet, and otherwise 1 more than the lookup's number. */
} ReadOption;

/* A statement as it was written. A criterion that was added alone lacks its keyword, which `lead` then has.
 */
typedef struct {
  Span span;
  const char *lead;
} Written;

/* The columns that the rules name in one sheet, and where each is first named. */
typedef struct {
  Names names;
  Text *texts;
  Span *spans;
  size_t count;
} Wanted;

typedef struct {
  Arena arena;
  const Part **parts;
  size_t part_count, total_bytes;
  Written *statements;
  size_t statement_count;
  Text *texts; /* Every text in quotes that stands for a value. */
  size_t text_count;
  Span stated[ONCE_COUNT]; /* Where each stands; `part` is NULL where it does not. */

  Text title;
  Exprs layout;
  Exprs contest, entry; /* Names and ranges. One written NAME = EXPR has its definition from the start. */
  Expr *judge;
  Treat *treats;
  size_t treat_count;
  ReadOption *read_options;
  size_t read_option_count;
  DoubtSet allowed;
  Exprs allow_blank, wheres, checks;
  Exprs once_per;
  Expr *once_by;
  Exprs stacked;                     /* The columns of `stack`. */
  Expr *stack_heading, *stack_value; /* The names of the two that it makes. */
  SplitRule *splits;
  size_t split_count;
  Lookup *lookups;
  size_t lookup_count;
  Definition **definitions;
  size_t definition_count;
  Exclusion *exclusions;
  size_t exclusion_count;
  Labelled *criteria; /* The first is that of `rank by`; its `expr` is NULL until there is one. */
  size_t criterion_count;
  Labelled list_by;
  Text locale; /* Empty for byte order. */
  Labelled *shows;
  size_t show_count;
  Prize *prizes;
  size_t prize_count;
  Expr *display;
  Hidden *hidden;
  size_t hidden_count;
  Exprs comments;
  int decimals;
  uint64_t top; /* 0 for all. */
  Keep once_keep;
  Ties ties;
  Unranked unranked;
  bool layout_has_blocks, layout_takes_rest, entry_per_row, names_exact;

  /* Set by rules_compile. */
  bool is_compiled;
  Wanted *wanted; /* For the main sheet, then for each lookup. */
  Names layout_columns;
} Rules;

/* Whether it succeeds or not, call rules_free. */
bool rules_init(Rules *rules);
void rules_free(Rules *rules);

/* `text` is statements, or else one criterion. */
bool rules_add(Rules *rules, const char *name, Text text, bool is_criterion, Diagnostics *diagnostics);

/* Rules with no criterion pass, so that the error can list the sheet's columns. */
bool rules_compile(Rules *rules, Diagnostics *diagnostics);

static inline bool rules_state(const Rules *rules, OnceOnly statement) {
  return rules->stated[statement].part;
}

static inline bool rules_allow(const Rules *rules, Doubt doubt) { return doubt_is_in(rules->allowed, doubt); }

/* Whether the rules have this text in quotes as a value, in any spelling. `scratch` is overwritten. */
bool rules_mention(const Rules *rules, Text text, Buffer *scratch);

/* Whether `hide` names this label. */
bool rules_hide(const Rules *rules, Text label, Buffer *scratch);

/* Appends, on one line, the statement in which the span stands, with these words in the span's place. */
void rules_print_changed(const Rules *rules, Span span, Text words, Arena *arena, Buffer *out);

/* The steps of rules_compile. */
bool rules_link(Rules *rules, Diagnostics *diagnostics);
bool rules_check(Rules *rules, Diagnostics *diagnostics);

#endif
