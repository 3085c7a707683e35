#include "feedback/disguise.h"

#include "base/text/case_fold.h"

#include <stdlib.h>

/* Some of one worksheet's values, by which a judge is put in order: a run of rows, or one column. */
typedef struct {
  const DisguisedRow *rows;
  size_t count;
  size_t column;
} Panelist;

static size_t find_column(const Worksheet *sheet, const Node *node) {
  for (size_t c = 0; node && c < sheet->column_count; c++)
    if (node_beneath(sheet->columns[c].node) == node_beneath(node)) return c;
  return SIZE_MAX;
}

static bool choose_columns(DisguisedSheet *disguised, Arena *arena, const Plan *plan, const Veil *veil) {
  const Worksheet *sheet = disguised->sheet;
  size_t round = find_column(sheet, plan->round);
  disguised->columns = arena_array(arena, sheet->column_count, sizeof(size_t));
  disguised->comments = arena_array(arena, sheet->column_count, sizeof(size_t));
  if (arena->failed) return false;
  if (round != SIZE_MAX && !veil_has(veil, plan->round, VEIL_VALUE))
    disguised->columns[disguised->column_count++] = round;
  for (size_t c = 0; c < sheet->column_count; c++) {
    const Node *node = sheet->columns[c].node;
    bool is_comment = false;
    for (size_t i = 0; i < plan->comments.count; i++)
      is_comment |= node_beneath(plan->comments.items[i]) == node_beneath(node);
    if (is_comment)
      disguised->comments[disguised->comment_count++] = c;
    else if (c != round && !veil_has(veil, node, VEIL_VALUE))
      disguised->columns[disguised->column_count++] = c;
  }
  return true;
}

/* ---- Orders ---- */

static int compare_sizes(size_t a, size_t b) { return (a > b) - (a < b); }

static int compare_contents(const DisguisedRow *a, const DisguisedRow *b) {
  const DisguisedSheet *of = a->of;
  int order = compare_sizes(a->turn, b->turn);
  for (size_t i = 0; order == 0 && i < of->column_count + of->comment_count; i++) {
    size_t c = i < of->column_count ? of->columns[i] : of->comments[i - of->column_count];
    order = shown_compare(a->row->values[c], b->row->values[c]);
  }
  return order;
}

static int compare_rows(const void *left, const void *right) {
  const DisguisedRow *a = left;
  const DisguisedRow *b = right;
  return a->judge != b->judge ? compare_sizes(a->judge, b->judge) : compare_contents(a, b);
}

static int compare_panelists(const void *left, const void *right) {
  const Panelist *a = left;
  const Panelist *b = right;
  int order = 0;
  for (size_t i = 0; order == 0 && i < size_min(a->count, b->count); i++)
    order = a->column == SIZE_MAX
                ? compare_contents(&a->rows[i], &b->rows[i])
                : shown_compare(a->rows[i].row->values[a->column], b->rows[i].row->values[b->column]);
  return order != 0 ? order : compare_sizes(a->count, b->count);
}

/* ---- Judges ---- */

typedef struct {
  HashTable table; /* The payload is a size_t. */
  Buffer key;
  bool is_exact, failed;
} Numbering;

/* The name's number, which starts as the next from 1. It lasts until the next call. */
static size_t *number_of(Numbering *numbering, Shown name) {
  size_t known = numbering->table.count;
  uint32_t id = 0;
  numbering->key.size = 0;
  if (name.text.size == 0) number_print_exact(&numbering->key, name.number);
  (numbering->is_exact ? text_add_tidy : case_fold_key)(&numbering->key, name.text);
  numbering->failed =
      numbering->failed || !buffer_room(&numbering->key, MEMORY_PADDING) ||
      !hash_table_add(&numbering->table,
                      &(Cell){.bytes = numbering->key.bytes, .size = (uint32_t)numbering->key.size}, 1, &id);
  if (numbering->failed) return NULL;
  size_t *number = hash_table_payload(&numbering->table, id);
  if (id == known) *number = known + 1;
  return number;
}

/* The rows stand by judge. Each judge's number gives way to their turn among the others. */
static bool renumber_judges(DisguisedSheet *disguised, Arena *arena, Numbering *judges, size_t column) {
  size_t count = 0;
  Panelist *panel = arena_array(arena, disguised->sheet->count, sizeof *panel);
  if (!panel) return false;
  for (const DisguisedRow *row = disguised->rows; row < disguised->rows + disguised->sheet->count; row++) {
    if (count == 0 || row->judge != row[-1].judge) panel[count++] = (Panelist){row, 0, SIZE_MAX};
    panel[count - 1].count++;
  }
  qsort(panel, count, sizeof *panel, compare_panelists);
  for (size_t i = 0; i < count; i++) {
    size_t *number = number_of(judges, panel[i].rows->row->values[column]);
    if (!number) return false;
    *number = i + 1;
  }
  return true;
}

static bool order_rows(DisguisedSheet *disguised, Numbering *judges, size_t column) {
  for (DisguisedRow *row = disguised->rows;
       disguised->has_judges && row < disguised->rows + disguised->sheet->count; row++) {
    const size_t *number = number_of(judges, row->row->values[column]);
    if (!number) return false;
    row->judge = *number;
  }
  qsort(disguised->rows, disguised->sheet->count, sizeof(DisguisedRow), compare_rows);
  return true;
}

/* Where the judges are columns, their values change places. */
static bool order_columns(DisguisedSheet *disguised, Worksheet *sheet, Arena *arena, const Veil *veil) {
  Panelist *panel = arena_array(arena, disguised->column_count, sizeof *panel);
  size_t count = 0;
  for (size_t i = 0; panel && i < disguised->column_count; i++)
    if (veil_has(veil, sheet->columns[disguised->columns[i]].node, VEIL_MARK))
      panel[count++] = (Panelist){disguised->rows, sheet->count, disguised->columns[i]};
  if (!panel) return false;
  qsort(panel, count, sizeof *panel, compare_panelists);
  Buffer label = {0};
  for (size_t i = 0, next = 0; next < count; i++) {
    if (!veil_has(veil, sheet->columns[disguised->columns[i]].node, VEIL_MARK)) continue;
    disguised->columns[i] = panel[next++].column;
    buffer_format(&label, "Judge %zu", next);
    sheet->columns[disguised->columns[i]].label = text_take(arena, &label);
  }
  bool ok = !label.failed;
  buffer_free(&label);
  return ok;
}

bool worksheet_has_marks(const Worksheet *sheet, const Veil *veil) {
  for (size_t c = 0; c < sheet->column_count; c++)
    if (veil_has(veil, sheet->columns[c].node, VEIL_MARK)) return true;
  return false;
}

static bool list_rows(DisguisedSheet *disguised, Arena *arena, const Plan *plan, bool keep_their_order,
                      Numbering *rounds) {
  const Worksheet *sheet = disguised->sheet;
  size_t round = find_column(sheet, plan->round);
  disguised->rows = arena_array(arena, sheet->count, sizeof(DisguisedRow));
  for (size_t i = 0; disguised->rows && i < sheet->count; i++) {
    const size_t *turn = keep_their_order || round == SIZE_MAX || disguised->has_judges
                             ? NULL
                             : number_of(rounds, sheet->rows[i].values[round]);
    disguised->rows[i] = (DisguisedRow){disguised, &sheet->rows[i], 0,
                                        turn               ? *turn
                                        : keep_their_order ? i
                                                           : 0};
  }
  return disguised->rows && !rounds->failed;
}

const DisguisedSheet *working_disguise(Working *working, Arena *arena, const Plan *plan, const Veil *veil) {
  DisguisedSheet *sheets = arena_zeroed(arena, working->sheet_count, sizeof *sheets);
  Numbering judges = {.is_exact = plan->rules->names_exact};
  Numbering rounds = judges;
  hash_table_init(&judges.table, sizeof(uint64_t));
  hash_table_init(&rounds.table, sizeof(uint64_t));
  bool ok = sheets;
  for (size_t i = 0; ok && i < working->sheet_count; i++) {
    Worksheet *sheet = &working->sheets[i];
    size_t judge = find_column(sheet, plan->named_judge);
    sheets[i] = (DisguisedSheet){sheet, .has_judges = judge != SIZE_MAX};
    bool keep_their_order =
        !sheets[i].has_judges && (plan->has_sides || worksheet_has_marks(&working->sheets[0], veil));
    ok = choose_columns(&sheets[i], arena, plan, veil) &&
         list_rows(&sheets[i], arena, plan, keep_their_order, &rounds) &&
         order_rows(&sheets[i], &judges, judge) && order_columns(&sheets[i], sheet, arena, veil);
    if (ok && i == 0 && sheets[i].has_judges)
      ok = renumber_judges(&sheets[i], arena, &judges, judge) && order_rows(&sheets[i], &judges, judge);
  }
  hash_table_free(&judges.table);
  hash_table_free(&rounds.table);
  buffer_free(&judges.key);
  buffer_free(&rounds.key);
  return ok && !arena->failed ? sheets : NULL;
}
