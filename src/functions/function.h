/* The table of the language's functions. A function is one row and its kernel, in the file of its family.
 *
 * The parser, the planner, explanations, audits and doubts know a function only by its row. A row that lacks
 * what its kind needs fails tests/unit/functions_test.c. */
#ifndef PODIUM_FUNCTIONS_FUNCTION_H
#define PODIUM_FUNCTIONS_FUNCTION_H

#include "functions/call.h"

typedef enum {
  FUNCTION_SCALAR = 1, /* Each unit's value comes from that unit's arguments. */
  FUNCTION_AGGREGATE,  /* It makes one value, or one list, of many. */
  FUNCTION_ACROSS,     /* Each unit's value depends on other entries, so its kernel sees a whole sheet. */
} FunctionKind;

/* A few functions have no kernel, since the planner does all their work. */
typedef enum {
  PLANNED_AS_CALL,
  PLANNED_AS_READING,   /* It says how cells are read: as numbers or as dates, by its result. */
  PLANNED_AS_OVERALL,   /* It runs an aggregate over a whole contest. */
  PLANNED_AS_COUNTBACK, /* Its list is a criterion. */
  PLANNED_AS_ORIGIN,    /* It says where a row came from. Its variant is a RowOrigin. */
  PLANNED_AS_AWARD,     /* It is known once the prizes have been given. */
} Planning;

typedef enum { ORIGIN_NUMBER, ORIGIN_TAB, ORIGIN_FILE } RowOrigin;

typedef enum {
  /* The result is made of these. */
  TAKES_NUMBER = 1,
  TAKES_QUANTITY, /* A number or a date. */
  TAKES_VALUE,    /* Anything. It is read as the result will be. */
  TAKES_COLUMN,   /* A column's numbers, with its cells as they were typed. */
  /* These only steer it. */
  TAKES_ANYTHING, /* It matters only whether it is blank. */
  TAKES_CONDITION,
  TAKES_TEXT,
  TAKES_MOMENT,  /* A date. Where the rules give it as a number, its bit is set in `call->word`. */
  TAKES_COUNT,   /* A number of places or of values. An aggregate takes it last, and does not pool it. */
  TAKES_SETTING, /* A number above 0, the same for all. */
  TAKES_LITERAL, /* Text in quotes. */
  TAKES_WORD,    /* One of `words`, in quotes. It comes to the kernel as `call->word`, and is no operand. */
} ParameterKind;

typedef struct {
  ParameterKind kind;
  const char *name;
  int otherwise;                 /* The number that stands for it where it is left out. */
  const char *words[4];          /* TAKES_WORD. */
  bool (*accepts)(Text literal); /* TAKES_LITERAL. NULL accepts any. */
  const char
      *misuse; /* A literal's, a word's or a setting's: what to say, after the function's name, of another. */
} Parameter;

typedef enum {
  GIVES_NUMBER = 1,
  GIVES_QUANTITY, /* A date where its arguments are dates, and otherwise a number. */
  GIVES_ARGUMENT, /* One of its arguments' values, which may be text. */
  GIVES_DATE,
  GIVES_CONDITION,
  GIVES_TEXT, /* It is read like a cell where a number or a date is needed. */
  GIVES_CELL, /* It is read like a cell wherever it is used. */
} ResultKind;

typedef enum {
  PRINTS_PLAIN = 1,
  PRINTS_AS_ARGUMENTS,       /* As a time or a date, where it is made of those. */
  PRINTS_PLAIN_OF_QUOTIENTS, /* The same, but a time divided by the length of a year is an age. */
  PRINTS_TIME,
  PRINTS_HEX,
} Printing;

enum {
  /* How it is written. */
  FUNCTION_SPREADS_RANGES = 1 << 0, /* A range is so many arguments. */
  FUNCTION_TESTS_IN_PAIRS = 1 << 1, /* Conditions and values take turns, and a last value stands alone. */
  FUNCTION_TAKES_BY = 1 << 2,       /* Its values may have keys. */
  FUNCTION_TAKES_PER = 1 << 3,      /* Its groups are given by `per COLUMNS`. */
  FUNCTION_RANKS = 1 << 4,          /* It takes criteria, as `rank by` and `then` do, and `where`. */
  /* What it runs over. */
  FUNCTION_OF_ENTRY = 1 << 5, /* It has a value for each entry, and the parts of its name as last operands. */
  FUNCTION_OF_ROWS = 1 << 6,  /* It has a value for each row, wherever it is used. */
  FUNCTION_BY_JUDGE = 1 << 7, /* Its groups are the judges. */
  /* What it does. */
  FUNCTION_GIVES_LIST = 1 << 8,
  FUNCTION_NEEDS_ORDER = 1 << 9,    /* It goes by the order of the rows. */
  FUNCTION_SORTS = 1 << 10,         /* It puts its values in order of size. */
  FUNCTION_DROPS_REPEATS = 1 << 11, /* A value that comes again changes nothing. */
  FUNCTION_FILLS_BLANKS = 1 << 12,  /* A blank in its first argument is expected. */
  FUNCTION_ADDS = 1 << 13,          /* It is the sum of its values. */
  FUNCTION_COUNTS = 1 << 14,        /* It is the number of its values. A condition counts where it holds. */
  FUNCTION_AVERAGES = 1 << 15,
  FUNCTION_RISES = 1 << 16, /* It never falls as a value that it is made of rises. */
  FUNCTION_ROUNDS = 1 << 17,
  FUNCTION_MINDS_SCALE = 1 << 18,      /* Values a thousand times as large could come out in another order. */
  FUNCTION_TAKES_OFF_OFFSET = 1 << 19, /* It is the mark less one number for each judge. */
  FUNCTION_MOUNTS_UP = 1 << 20,        /* It goes by how many values there are too, as a sum does. */
  FUNCTION_READS_FIGURES = 1 << 21,    /* It finds numbers in the text of its first argument. */
  FUNCTION_COUNTS_BALLOTS =
      1 << 22, /* It takes `highest` or `lowest`. Its operands are those of ballots.h. */
  FUNCTION_ORDERS =
      1 << 23, /* It is a whole first criterion. It takes the later ones, and gives `call->order`. */
  FUNCTION_RATES =
      1 << 24, /* It gives each side of a match its entry's rating, which starts as its variant. */
};

/* Works out `call->value` or `call->list`. It returns false only when memory runs out. */
typedef bool Kernel(Call *call);

/* The operand that gives the unit its value, or NO_INDEX. `*tried` gets the last condition that it looked at.
 */
typedef uint32_t OperandChooser(const Call *call, size_t unit, size_t *tried);

typedef struct AggregateOperations AggregateOperations;

/* A column that an explanation puts before the function's own, to show how that was reached. */
typedef struct {
  const char *label;
  Number (*value)(Arena *arena, const Call *call, size_t unit);
} Aside;

enum { MOST_PARAMETERS = 3, MOST_ASIDES = 3 };
#define ANY_NUMBER SIZE_MAX

struct Function {
  const char *name; /* NULL ends a family. */
  FunctionKind kind;
  unsigned fewest; /* Arguments. */
  size_t most;
  Parameter parameters[MOST_PARAMETERS]; /* The last stands for all further arguments. */
  ResultKind result;
  Printing printing;
  const char *summary, *example;
  unsigned flags;
  int variant; /* For a kernel that serves several rows. */

  /* How it is worked out. An aggregate has operations, or else a kernel that takes the list of its values, or
   * one that takes the results of the aggregates that `parts` names. */
  Planning planning;
  Kernel *kernel;
  OperandChooser *choose; /* Where the other operands are not needed, so that their faults are none. */
  const AggregateOperations *operations;
  const char *parts[2];
  const Function *of_list; /* What it becomes where its last argument is a list. */

  /* What messages say, after the call, of a unit that the kernel has marked with these problems. */
  const char *out_of_range, *ambiguous;

  /* What explanations say. */
  const char *joiner;       /* Between an aggregate's values, as in "7 + 8". */
  const char *wording;      /* Before them, as in "the least of 7 and 8". */
  const char *even_wording; /* Instead, where their number is even. */
  const char *term, *meaning;
  Aside asides[MOST_ASIDES];
  void (*print_proof)(Buffer *out, const Call *call, size_t unit); /* A shell command that repeats it. */
};

/* Each function in turn, from 0; NULL after the last. */
const Function *function_at(size_t index);

/* NULL where there is none. Letter case does not count. */
const Function *function_find(Text name);

/* One that the engine itself builds on, and that must be there. */
const Function *function_named(const char *name);

/* What someone who wrote this unknown name most likely meant; NULL if nothing is near. */
const Function *function_nearest(Text name);

/* The parameter that argument `index` of `count` is given for. */
const Parameter *function_parameter(const Function *function, size_t index, size_t count);

/* Accepts NULL, which has no flags. */
static inline bool function_has(const Function *function, unsigned flags) {
  return function && (function->flags & flags);
}

/* Whether the function's result is made of the argument, and not only steered by it. */
static inline bool parameter_is_carried(const Parameter *parameter) {
  return parameter->kind == TAKES_NUMBER || parameter->kind == TAKES_QUANTITY ||
         parameter->kind == TAKES_VALUE || parameter->kind == TAKES_COLUMN;
}

static inline bool function_gives_text(const Function *function) {
  return function->result == GIVES_TEXT || function->result == GIVES_CELL;
}

/* Whether an aggregate's last argument is a number of values. */
static inline bool function_takes_size(const Function *function) {
  return function->kind == FUNCTION_AGGREGATE && function->parameters[1].kind == TAKES_COUNT;
}

#endif
