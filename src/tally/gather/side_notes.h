/* What an audit needs of the sheets, beside the rows that count: the columns that the rules pass over, such
 * as a timestamp or a club, the lines of which `stack` leaves nothing, and which rows of each lookup the
 * sheet names.  None of it changes a result. */
#ifndef PODIUM_TALLY_GATHER_SIDE_NOTES_H
#define PODIUM_TALLY_GATHER_SIDE_NOTES_H

#include "read/table/preview_cells.h"
#include "tally/evaluate/frame.h"

/* A column of the main sheet that holds no marks and names no entry, contest or judge. */
typedef struct {
  uint32_t position; /* In the first input's header. */
  Text name, folded;
  Cell *cells; /* For each of the notes' lines. */
} SideColumn;

typedef struct {
  atomic_bool *is_named;               /* For each of its rows: some row of the sheet has its key. */
  atomic_bool has_strangers;           /* Some row of the sheet has a key that it lacks. */
  _Atomic(uint64_t) strangers_numbers; /* The key_number_bit of each of those keys. */
} LookupUse;

/* Bit N, where the first number in the key is N and under 64, as in "3rd". Otherwise 0. */
uint64_t key_number_bit(Cell key);

/* A line that names an entry, and has only blanks to stack. */
typedef struct {
  Line line;
  Cell name;
} EmptyLine;

typedef struct {
  SideColumn *columns;
  size_t column_count;
  Line *lines; /* Rising. Only the inputs that have a preview are here. */
  size_t line_count;
  EmptyLine *empty_lines;
  size_t empty_line_count;
  LookupUse *lookups;
} SideNotes;

bool side_notes_start(SideNotes *notes, Arena *arena, const Plan *plan, const LookupTable *tables);

bool side_notes_take_preview(SideNotes *notes, Arena *arena, const Plan *plan, const Input *input,
                             const Names *header, Preview *preview);

/* For a batch's rows as they are before `where`. Several threads may call it at once. */
bool side_notes_take_keys(SideNotes *notes, Frame *frame);

/* Blank where the line was not kept. */
Cell side_notes_cell(const SideNotes *notes, const SideColumn *column, Line line);

#endif
