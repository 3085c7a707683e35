/* One call of a function, for many units at once: what its kernel is given, and what it gives back.
 *
 * A kernel works out every unit, needed or not. Where it cannot, the value is blank and a problem is marked
 * beside it. The engine makes that an error only if the value turns out to be needed. */
#ifndef PODIUM_FUNCTIONS_CALL_H
#define PODIUM_FUNCTIONS_CALL_H

#include "column/keys.h"
#include "column/list.h"
#include "number/read/typed.h"

typedef struct Function Function;

typedef enum {
  PROBLEM_NONE = NUMBER_OK,
  PROBLEM_DIVIDED_BY_ZERO = NUMBER_DIVIDED_BY_ZERO,
  PROBLEM_OUT_OF_RANGE = NUMBER_OUT_OF_RANGE, /* The function's row has the words for this and the next. */
  PROBLEM_TOO_LONG = NUMBER_TOO_LONG,
  PROBLEM_AMBIGUOUS,
  PROBLEM_SHORT_TRIM,
  /* The rest are the engine's. */
  PROBLEM_OTHER_CONTEST, /* `overall` seeks an entry that is in another contest. */
  PROBLEM_BLANK,         /* Only a warning. */
  PROBLEM_BAD_CELL,      /* It cannot be read as it is used. */
  PROBLEM_LONG_CELL,     /* Past a limit, so it stops the reading. */
} Problem;

/* How joint places are numbered. */
typedef enum { TIES_SHARE, TIES_DENSE, TIES_LAST, TIES_AVERAGE, TIES_REFUSE } Ties;

/* What it means when a ballot leaves an entry out. */
typedef enum { UNRANKED_UNSAID, UNRANKED_LAST, UNRANKED_IGNORED } Unranked;

typedef struct {
  const Vector *values;
  const List *list;        /* Instead, for a list. */
  const uint32_t *list_of; /* Each unit's list, where units share them; otherwise NULL. */
  const Cell *cells;       /* TAKES_COLUMN: as they were typed. */
  const bool *is_treated;  /* TAKES_COLUMN: the rules put the cell there. NULL where they put none. */
  const uint8_t *marks;    /* FUNCTION_READS_FIGURES: the DecimalMark of each unit's text. */
} Operand;

/* What a function across entries sees beyond its operands. */
typedef struct Field Field;
struct Field {
  Grouping groups;       /* Of the units: by contest, and then by `per` or by judge. */
  const Cell *judges;    /* FUNCTION_BY_JUDGE: each group's. */
  const uint32_t *entry; /* Each unit's. */
  size_t entry_count;
  const uint32_t *contests;  /* Each unit's, numbered as they are printed; NULL where there is only one. */
  const uint64_t *rows;      /* Where each unit begins. */
  const uint32_t *opponents; /* FUNCTION_RATES: the other side of each unit's match, or NO_INDEX. */
  Unranked unranked;
  bool names_exact;
  bool keeps_ballots; /* FUNCTION_COUNTS_BALLOTS: so that they can be counted again without one. */
  void (*print_entry)(const Field *field, size_t entry, Buffer *out);
  /* Appends "line 7" for a message that stands at the unit `beside`. */
  void (*print_line)(const Field *field, size_t unit, size_t beside, Buffer *out);
  const void *context;
  const uint64_t *lines;
};

typedef enum {
  REFUSAL_OF_DATA,
  REFUSAL_PAST_LIMIT, /* It ends the tally at once. */
  REFUSAL_OF_TIE,
  REFUSAL_UNRANKED,
} RefusalKind;

typedef struct {
  const Function *function;
  Arena *arena;    /* For all that the kernel makes. */
  Buffer *scratch; /* The kernel may overwrite it. */
  size_t threads;
  size_t count; /* Of units. */
  const Operand *operands;
  size_t operand_count;
  int word; /* The number of its TAKES_WORD argument among the parameter's words, from 1; or 0. */
  bool prefers_lowest;
  /* Where the call has further criteria: each unit's rank by those alone, with 0 for the best. */
  const uint32_t *later_ranks;
  Field field;

  Vector value; /* It starts as `count` blanks. */
  List *list;
  const Numbers *order; /* FUNCTION_ORDERS: what the units are ranked by, the highest first. */
  uint8_t *problems;    /* A Problem for each unit, or NULL. */
  const void *notes;    /* For the function's asides, and for explanations. */
  /* Why the whole call cannot be worked out, and the unit to point at. It is an error, needed or not. */
  const char *refusal;
  size_t refused_unit;
  RefusalKind refusal_kind;
} Call;

static inline const Numbers *call_numbers(const Call *call, size_t operand) {
  return &call->operands[operand].values->numbers;
}

static inline Number call_number(const Call *call, size_t operand, size_t unit) {
  return numbers_get(call_numbers(call, operand), unit);
}

static inline Text call_text(const Call *call, size_t operand, size_t unit) {
  return cell_text(vector_cell(call->operands[operand].values, unit));
}

/* Marks a problem among `count` units, unless that unit has one already. `*problems` starts as NULL. */
bool problems_mark(Arena *arena, uint8_t **problems, size_t count, size_t unit, Problem problem);

static inline bool call_mark(Call *call, size_t unit, Problem problem) {
  return problems_mark(call->arena, &call->problems, call->count, unit, problem);
}

/* The message is copied. */
bool call_refuse(Call *call, size_t unit, Text message);

/* Works out one unit from numbers, none of them blank. */
typedef Problem UnitKernel(Arena *arena, const Number *operands, Number *value);

/* A whole kernel, for a function of up to three numbers that is blank where any of them is. */
bool call_each_unit(Call *call, UnitKernel *kernel);

/* Appends one unit's text, or nothing for a blank. */
typedef Problem TextKernel(Call *call, size_t unit, Buffer *out);

/* A whole kernel, for a function that gives text. */
bool call_each_text(Call *call, TextKernel *kernel);

/* Gives each unit the value of the operand that `choices` has for it, or a blank for NO_INDEX. */
bool call_choose(Call *call, const uint32_t *choices);

#endif
