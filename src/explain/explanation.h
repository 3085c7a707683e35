/* One entry's explanation as plain data, from which both the prose and the JSON are written. */
#ifndef PODIUM_EXPLAIN_EXPLANATION_H
#define PODIUM_EXPLAIN_EXPLANATION_H

#include "explain/veil.h"
#include "write/document.h"
#include "write/json/emitter.h"

/* Blank where it has neither a number nor text. A cell has both, and is printed as it was spelled. */
typedef struct {
  Number number;
  Text text;
  PrintFormat format;
  bool is_condition;
} Shown;

/* ---- How the values were reached ---- */

typedef enum { REMARK_TREATED, REMARK_DROPPED, REMARK_KINDS } RemarkKind;

typedef struct {
  RemarkKind kind;
  Text text;
} Remark;

/* Some lines of the input: the first few, and how many there are. */
typedef struct {
  Line *first;
  size_t listed, count;
} Lines;

/* One of the entry's rows, or one group of them. */
typedef struct {
  Lines lines;
  Shown *values;
  Remark *remarks;
  size_t remark_count;
} WorksheetRow;

typedef struct {
  Text label; /* No two of a worksheet's are the same. */
  const Node *node;
  /* Over all the rows, listed or not. */
  Shown least, greatest;
  size_t blanks;
} WorksheetColumn;

/* What `treat` made of one text, wherever it met it in the entry's rows. */
typedef struct {
  Text from, to;
  Text column; /* Empty where it met it in several. */
  size_t count;
} Treated;

typedef struct {
  Text per; /* What the rows are grouped by; empty for the rows themselves. */
  WorksheetColumn *columns;
  size_t column_count;
  size_t given_count; /* The first columns, which are the input's and not worked out. */
  WorksheetRow *rows;
  size_t listed, count;
  size_t remark_totals[REMARK_KINDS];
} Worksheet;

/* What a `let` stands for. */
typedef struct {
  Text name, formula;
} Term;

/* A value of the whole entry. Each comes after those that it uses. */
typedef struct {
  Text label;
  Shown value;
  Text sentence;
  Text command; /* One that repeats a lot; otherwise empty. */
} Step;

typedef enum { OMITTED_BY_WHERE, OMITTED_BY_ONCE, OMITTED_UNPLAYED } OmissionKind;

/* Rows that name the entry, and did not count. */
typedef struct {
  OmissionKind kind;
  Text rule;
  Lines lines;
} OmittedRows;

typedef struct {
  bool is_known;     /* Otherwise the rows were too many to keep, and the rest is empty. */
  Worksheet *sheets; /* The rows, and then each `per`. */
  size_t sheet_count;
  Term *terms;
  size_t term_count;
  Step *steps;
  size_t step_count;
  Treated *treated;
  size_t treated_count;
  OmittedRows *omissions;
  size_t omission_count;
} Working;

/* ---- Beside the others ---- */

/* The entry's group in one round of criteria `among tied`. */
typedef struct {
  const Round *round;
  size_t number;     /* Within its block, from 1. */
  size_t start, end; /* The group's positions. */
  size_t from, to;   /* Those that are listed. */
  Working working;
} MiniTable;

/* One criterion's values for two entries. */
typedef struct {
  size_t criterion;
  size_t round; /* A MiniTable's number; 0 unless it is `among tied`. */
  ScoreOf ours, theirs;
} Contrast;

typedef enum { RELATION_ABOVE, RELATION_JOINT, RELATION_BELOW, RELATION_ASKED } Relation;
typedef enum { OUTCOME_AHEAD, OUTCOME_BEHIND, OUTCOME_LEVEL, OUTCOME_UNPLACED } Outcome;

typedef struct {
  Relation relation;
  size_t position; /* The other's. */
  Outcome outcome; /* For the entry that is explained. */
  Contrast *level; /* What was tried and left them level, in order. */
  size_t level_count;
  Contrast decider; /* Only where one is ahead. */
  Shown margin;     /* Blank unless both values are quantities. */
} Comparison;

enum { MOST_ROWS_IN_PROSE = 60, MOST_ROWS_IN_JSON = 1000 };

typedef struct {
  size_t position;
  const size_t *others; /* Positions in its contest to set it beside. With none, its neighbours are taken. */
  size_t other_count;
  size_t most_rows; /* A worksheet with more is summarised. */
} ExplainRequest;

typedef struct {
  const Standings *standings;
  size_t position;
  uint32_t entry;
  ContestSpan contest;
  size_t tie_start, tie_end; /* The positions that share its place. */
  Working working;
  MiniTable *mini_tables;
  size_t mini_table_count;
  Comparison *comparisons;
  size_t comparison_count;
} Explanation;

/* It lives in the arena, and points into the standings. */
bool explanation_make(Explanation *explanation, Arena *arena, const Standings *standings,
                      ExplainRequest request);

/* compare.c: the steps of explanation_make that read the ranking. */
bool explanation_find_rounds(Explanation *explanation, Arena *arena);
bool explanation_compare(Explanation *explanation, Arena *arena, ExplainRequest request);

/* text.c */
void explanation_print_heading(const Explanation *explanation, Document *document);
void explanation_print(const Explanation *explanation, Document *document);

/* text_working.c. Terms that `earlier` has are not told again; it may be NULL. */
void working_print(const Working *working, const TallyContext *context, const Working *earlier,
                   Document *document);

/* The part of that which says what was treated, and what each `let` stands for. */
void working_print_terms(const Working *working, const Working *earlier, Document *document);

/* prizes.c and counts.c: a section each, where the rules have prizes or count ballots. In JSON it is a
 * member. */
void explanation_print_prizes(const Explanation *explanation, Document *document);
void explanation_print_prizes_json(const Explanation *explanation, Json *json);
void explanation_print_counts(const Explanation *explanation, Document *document);
void explanation_print_counts_json(const Explanation *explanation, Json *json);

/* json.c: one object. */
void explanation_print_json(const Explanation *explanation, Json *json);

/* ---- shown.c ---- */

static inline bool shown_is_blank(Shown shown) {
  return number_is_blank(shown.number) && shown.text.size == 0;
}

static inline bool comparison_is_decided(const Comparison *comparison) {
  return comparison->outcome <= OUTCOME_BEHIND;
}

/* Numbers by their size, then texts, then blanks. A shorter text comes first, so that round 9 is before
 * round 10. */
int shown_compare(Shown a, Shown b);

/* Not for a countback. */
Shown shown_of_score(const Standings *standings, size_t criterion, ScoreOf score);

/* The places at which two values that differ look different. */
int contrast_places(const Contrast *contrast);

/* A blank is the word "blank", and a condition "yes" or "no". */
void shown_print(Buffer *out, Shown shown, int places);

/* As a cell of the document's table. */
void shown_add_cell(Document *document, Shown shown, int places);

/* "line 7", "rows 2–5 and 9 of b.xlsx", or "lines 2, 4 and 980 more". */
void lines_print(Buffer *out, const TallyContext *context, Lines lines);

/* "2–5, 9", with the file's name before each where several were read. */
void lines_print_briefly(Buffer *out, const TallyContext *context, Lines lines);

/* Whether the main sheet was read from several inputs. */
static inline bool context_has_several_inputs(const TallyContext *context) {
  return context->input_count > context->plan->sheet_count;
}

/* Moves the buffer's text to the arena, and empties it. Either shows a failure. */
Text text_take(Arena *arena, Buffer *buffer);

#endif
