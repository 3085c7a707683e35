/* A frame works out a plan's nodes for some rows, some entries, or both: for one batch, for the entries once
 * their rows have gone by, or for a whole sheet that has been kept. Each node is worked out once, when it is
 * first asked for, a column at a time.
 *
 * A node is worked out for every unit, needed or not, and where that fails its value is blank and the problem
 * is marked beside it. Only when a value is put to use does faults.h trace which problems it depends on. That
 * is how `if` passes over a division by zero without any branching on the way. */
#ifndef PODIUM_TALLY_EVALUATE_FRAME_H
#define PODIUM_TALLY_EVALUATE_FRAME_H

#include "tally/gather/rows.h"
#include "tally/keys/entries.h"

typedef struct Faults Faults;

typedef struct {
  bool is_done;
  bool has_faults; /* It, or a node of its scope that it needs, has problems or faults. */
  Vector vector;
  const TextIds *ids; /* A key's, where it has been used by its ids. It need not be done then. */
  const Line *lines;  /* For cells that are not from the unit's own line. */
  const List *list;
  const Call *call;  /* Where a kernel worked it out. */
  uint8_t *problems; /* A Problem for each unit, or NULL. */
  Faults **faults;   /* For each unit, those that came from another scope; or NULL. */
  size_t
      visit; /* This and the next are for tracing faults: the last trace that came here, and what it needs. */
  uint8_t *needed;
} Result;

typedef struct {
  bool is_made;
  size_t count;
  const uint64_t *rows; /* Where each begins. */
  const Line *lines;
  const uint32_t *entry;   /* Each one's entry; NULL for entries themselves, and where each row is one. */
  const uint32_t *contest; /* NULL where there is only one. Ask frame_contests for it. */
  Grouping grouping;       /* Of its base scope's units, for a group or a pool. */
} Units;

/* The rows that `once` chose among. */
typedef struct {
  Rows rows;
  const uint32_t *entry;  /* Each one's. */
  const uint32_t *chosen; /* For each, the rival that was kept instead, or NO_INDEX. */
} OnceRivals;

typedef struct PlainColumn PlainColumn;

typedef struct Frame Frame;
struct Frame {
  const TallyContext *context;
  const Plan *plan;
  WarningLog *log;
  Arena *arena;
  size_t threads;
  const Input *input; /* Set where all the rows are from one. */
  Rows rows;
  Entries entries;
  bool has_entries;
  bool is_among_tied;        /* Its contests are groups of level entries. */
  uint32_t *entry_of_row;    /* NULL where row i is entry i. */
  uint32_t *opponent_of_row; /* NO_INDEX for one who is no entry. Only for `among tied`. */
  const Frame *matches;      /* Where shards have kept the rows, one with those that `among tied` may need. */
  const Grouping *judges;    /* Of the rows, where the frame's maker knows them already; otherwise NULL. */
  KeyRows once_keys;         /* Each spelling of the keys of `once`. */
  const OnceRivals *rivals;  /* Only for an audit, and where `once` left rows out. */
  Result *results;
  Units *units;
  PlainColumn *plain_columns; /* For each column of a batch, once one has been parsed. */
  Faults **entry_faults;      /* Met while looking across entries: errors unless the entry is excluded. */
  size_t visits;
  Frame *sample; /* A few of its units, on which values that may grow huge are tried first. */
};

/* A frame with these rows, and no entries yet. Its memory all comes from `arena`. */
bool frame_init(Frame *frame, WarningLog *log, Arena *arena, Rows rows);

/* False where the rows were folded, even if others stand in for them (fold_groups.h). */
static inline bool frame_has_cells(const Frame *frame) { return frame->rows.columns; }

/* For a frame that has had no rows so far. */
void frame_set_rows(Frame *frame, Rows rows);

void frame_set_entries(Frame *frame, Entries entries, uint32_t *entry_of_row);

/* A frame with some of the rows, no entries, and nothing worked out. `result` may be `frame`. */
bool frame_pick_rows(const Frame *frame, const uint32_t *picked, size_t count, Frame *result);

/* Leaves only the rows that are present, and their items in `owners`, which has one for each row. */
bool frame_drop_absent(Frame *frame, uint32_t *owners);

/* NULL after a failure. */
const Result *frame_evaluate(Frame *frame, const Node *node);
const Units *frame_units(Frame *frame, const Scope *scope);

/* For a node that has been worked out. */
static inline const Vector *frame_vector(const Frame *frame, const Node *node) {
  return &frame->results[node->id].vector;
}
static inline const Numbers *frame_numbers(const Frame *frame, const Node *node) {
  return &frame_vector(frame, node)->numbers;
}

/* The ids of a node whose text the rows have as such, or NULL. */
const TextIds *frame_ids(const Frame *frame, const Node *node);

/* For a node that has ids, or has been worked out. */
static inline Cell frame_cell(const Frame *frame, const Node *node, size_t unit) {
  const Result *result = &frame->results[node->id];
  const TextIds *column = result->is_done ? NULL : frame_ids(frame, node);
  return column ? column->texts[column->ids[unit]] : result->vector.cells[unit];
}

/* The same for these units, or for the first `count` where `picked` is NULL. */
Cell *frame_pick_cells(const Frame *frame, Arena *arena, const Node *node, const uint32_t *picked,
                       size_t count);

/* Each unit's rank by the further criteria of a call, from 0. NULL after a failure. */
const uint32_t *frame_rank_by_criteria(Frame *frame, const Node *node);

/* Gives the frame's rows with each column parsed that has a `parsed_by`, ready to be kept. */
bool frame_parse_rows(Frame *frame, Rows *rows);

/* The unit of `to` that each unit of `from` lies in. */
const uint32_t *frame_map(Frame *frame, const Scope *from, const Scope *to);

/* Each unit's contest, or NULL where there is only one. */
bool frame_contests(Frame *frame, const Scope *scope, const uint32_t **contests);

/* The text of these nodes as keys. What is wrong in them is reported at once. */
bool frame_keys(Frame *frame, const Scope *scope, Nodes nodes, Keys *keys);

/* The same, but keys that have ids are given by those, and are not worked out. */
bool frame_keys_by_ids(Frame *frame, const Scope *scope, Nodes nodes, Keys *keys);

/* False where its ids show that the key is blank in no row. */
bool frame_may_lack_key(const Frame *frame, const Node *key);

/* For keys that have ids or have been worked out, and by which rows are grouped. A merged cell is saved in
 * its first row alone, and the rows below would be one group with no word of it. */
void frame_note_blank_keys(Frame *frame, Nodes keys);

/* The contest and entry keys of the rows. Nothing is reported. */
bool frame_key_rows(Frame *frame, KeyRows *key_rows);

/* The same, but with a key row for each spelling, by which the rows are grouped as by keys_group_by_ids. */
bool frame_spell_entries(Frame *frame, Arena *arena, KeyRows *spellings, Grouping *grouping,
                         bool *all_differ);

/* Groups the units by these keys, within their contests, and notes other spellings. */
bool frame_group_in_contests(Frame *frame, const Scope *scope, Nodes nodes, Grouping *grouping);

/* The name of the unit's entry. Nothing for a pool, or for rows before frame_key_rows. */
void frame_print_entry(Frame *frame, const Scope *scope, size_t unit, Buffer *out);

/* The condition that picks that entry out, such as `team = "Ash"`. Nothing where frame_print_entry has
 * nothing. */
void frame_print_entry_condition(const Frame *frame, const Scope *scope, size_t unit, Buffer *out);

#endif
