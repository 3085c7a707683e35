/* The tables of an entry's rows, and of its groups of rows. */
#include "explain/replay.h"

#include <stdlib.h>

/* A summary lists this many of the first rows, and as many again of those with remarks. */
enum { SUMMARY_ROWS = 10, GROUP_LINES_LISTED = 12, MOST_COLUMNS = 200, MOST_TREATED = 50 };

/* ---- Columns ---- */

typedef Shown Getter(const Replay *replay, const Node *node, size_t unit);

typedef struct {
  const Node *node;
  Getter *get;
  const Aside *aside; /* Instead of `get`. */
  const uint32_t *source_units;
} Supply;

static Shown get_group_key(const Replay *replay, const Node *key, size_t row) {
  return (Shown){.text = cell_text(vector_cell(frame_vector(&replay->frame, key), row))};
}

static Shown get_opponent(const Replay *replay, const Node *side, size_t row) {
  return replay_value(replay, side->inputs.items[!replay->frame.rows.sides[row]], row);
}

static Shown get_matched_line(const Replay *replay, const Node *match, size_t unit) {
  int64_t row = 0;
  if (!number_to_whole(replay_value(replay, match, unit).number, &row))
    return (Shown){.text = text_of("none")};
  Line line = replay->frame.context->tables[match->sheet - 1].lines[row];
  return (Shown){.number = number_whole((int64_t)line_number(line))};
}

typedef struct Mark Mark;
struct Mark {
  Mark *next;
  const Node *cut, *feed;
};

/* A worksheet in the making. */
typedef struct {
  Replay *replay;
  const Scope *scope;
  const Units *units;
  Worksheet *sheet;
  Supply *sources;  /* For each column. */
  size_t key_count; /* Of a group: its first columns, whose values are those of its first row. */
  Mark **dropped;   /* For each unit, the latest first. */
  const Node *cut;  /* The one being visited. */
  size_t cut_count;
} Sheeting;

static bool has_label(const Worksheet *sheet, Text label) {
  for (size_t i = 0; i < sheet->column_count; i++)
    if (text_equal(sheet->columns[i].label, label)) return true;
  return false;
}

/* The label is in the replay's text. One that is taken gets a number. */
static void add_supplied(Sheeting *sheeting, Supply supply) {
  Buffer *label = &sheeting->replay->text;
  Worksheet *sheet = sheeting->sheet;
  size_t size = label->size;
  for (size_t n = 2; !label->failed && has_label(sheet, buffer_text(label)); n++) {
    label->size = size;
    buffer_format(label, " (%zu)", n);
  }
  Text text = text_take(sheeting->replay->arena, label);
  if (sheet->column_count == MOST_COLUMNS) return;
  sheeting->sources[sheet->column_count] = supply;
  sheet->columns[sheet->column_count++] = (WorksheetColumn){.label = text, .node = supply.node};
}

static void add_column(Sheeting *sheeting, const Node *node, Getter *get) {
  add_supplied(sheeting, (Supply){node, .get = get});
}

/* Whether it would say nothing that the heading or another column does not. */
static bool is_said_already(const Sheeting *sheeting, const Node *node) {
  const Plan *plan = sheeting->replay->plan;
  for (size_t k = 0; k < plan->key_count; k++)
    if (node_beneath(plan->keys[k].node) == node_beneath(node)) return true;
  for (size_t i = 0; i < sheeting->sheet->column_count; i++) {
    const Node *other = sheeting->sources[i].node;
    /* One `vs` may be read both as numbers and as text. */
    bool is_same_side = node->kind == NODE_SIDE && other->kind == NODE_SIDE &&
                        sheeting->sources[i].get != get_opponent &&
                        node_beneath(node->inputs.items[0]) == node_beneath(other->inputs.items[0]) &&
                        node_beneath(node->inputs.items[1]) == node_beneath(other->inputs.items[1]);
    if (is_same_side || node_beneath(other) == node_beneath(node)) return true;
  }
  return false;
}

static void add_node(Sheeting *sheeting, const Node *node) {
  Replay *replay = sheeting->replay;
  if (sheeting->sheet->column_count == MOST_COLUMNS || is_said_already(sheeting, node)) return;
  for (size_t i = 0; node->function && i < MOST_ASIDES && node->function->asides[i].label; i++) {
    buffer_add_string(&replay->text, node->function->asides[i].label);
    add_supplied(sheeting, (Supply){node, NULL, &node->function->asides[i],
                                    subset_units(&replay->subset, &replay->frame, node->scope)});
  }
  if (node->kind == NODE_MATCH) {
    const Input *input = replay->frame.context->tables[node->sheet - 1].input;
    buffer_format(&replay->text, "%s of ", input_has_rows(input) ? "row" : "line");
    buffer_add(&replay->text, replay->plan->rules->lookups[node->sheet - 1].name);
    add_column(sheeting, node, get_matched_line);
    return;
  }
  formula_print_label(&replay->text, replay, node);
  /* A `let` over a range, or one that hides a column, repeats a name. */
  if (node->name.size > 0 && has_label(sheeting->sheet, buffer_text(&replay->text))) {
    buffer_add_string(&replay->text, " = ");
    formula_print(&replay->text, replay, node);
  }
  add_column(sheeting, node, replay_value);
}

static bool is_opponent_shown(const Replay *replay, const Node *key) {
  for (size_t id = 0; id < replay->plan->node_count; id++) {
    const Node *node = replay->plan->nodes[id];
    if (replay->is_shown[id] && node->kind == NODE_SIDE && node->inputs.items[0] == key->inputs.items[1] &&
        node->inputs.items[1] == key->inputs.items[0])
      return true;
  }
  return false;
}

/* What names the row comes first, then the sheet's cells, then what was worked out from them. */
static void choose_columns(Sheeting *sheeting) {
  Replay *replay = sheeting->replay;
  const Plan *plan = replay->plan;
  const Scope *scope = sheeting->scope;
  for (size_t k = 0; k < scope->keys.count; k++) {
    buffer_add_joiner(&replay->text, k, scope->keys.count);
    formula_print_label(&replay->text, replay, scope->keys.items[k]);
  }
  sheeting->sheet->per = text_take(replay->arena, &replay->text);
  for (size_t k = 0; k < scope->keys.count; k++) {
    formula_print_label(&replay->text, replay, scope->keys.items[k]);
    add_column(sheeting, scope->keys.items[k], get_group_key);
  }
  sheeting->key_count = sheeting->sheet->column_count;
  for (size_t k = plan->contest_key_count; scope->kind == SCOPE_ROW && !replay->veil && k < plan->key_count;
       k++) {
    const Node *key = plan->keys[k].node;
    if (key->kind != NODE_SIDE || is_opponent_shown(replay, key)) continue;
    buffer_add_string(&replay->text, "against");
    add_column(sheeting, key, get_opponent);
  }
  for (int pass = 0; pass < 2; pass++) {
    for (size_t id = 0; id < plan->node_count; id++) {
      const Node *node = plan->nodes[id];
      if (replay->is_shown[id] && node->scope == scope && !node_is_list(node) &&
          (node->kind == NODE_COLUMN) == (pass == 0))
        add_node(sheeting, node);
    }
    if (pass == 0) sheeting->sheet->given_count = sheeting->sheet->column_count;
  }
}

static Shown value_at(const Sheeting *sheeting, size_t column, size_t unit) {
  Supply source = sheeting->sources[column];
  const Replay *replay = sheeting->replay;
  if (source.aside)
    return (Shown){.number =
                       source.aside->value(replay->arena, replay->subset.whole->results[source.node->id].call,
                                           source.source_units[unit])};
  return source.get(replay, source.node,
                    column < sheeting->key_count ? sheeting->units->grouping.first[unit] : unit);
}

static void find_extent(const Sheeting *sheeting, size_t index) {
  WorksheetColumn *column = &sheeting->sheet->columns[index];
  for (size_t unit = 0; unit < sheeting->units->count; unit++) {
    Shown value = value_at(sheeting, index, unit);
    column->blanks += shown_is_blank(value);
    if (number_is_blank(value.number) || value.is_condition) continue;
    bool is_first = shown_is_blank(column->least);
    if (is_first || number_compare(value.number, column->least.number) < 0) column->least = value;
    if (is_first || number_compare(value.number, column->greatest.number) > 0) column->greatest = value;
  }
}

/* ---- Remarks ---- */

void replay_visit_cut(const Replay *replay, const Node *cut, CutVisitor *visit, void *context) {
  const List *all = replay->frame.results[cut->inputs.items[0]->id].list;
  const List *kept = replay->frame.results[cut->id].list;
  for (size_t unit = 0; unit < replay->frame.units[cut->scope->id].count; unit++) {
    /* A cut leaves the values that it keeps in their order. */
    size_t next = kept->starts[unit];
    for (size_t i = all->starts[unit]; i < all->starts[unit + 1]; i++) {
      Origin origin = all->origins[i];
      bool is_kept = next < kept->starts[unit + 1] && kept->origins[next].feed == origin.feed &&
                     kept->origins[next].unit == origin.unit;
      next += is_kept;
      visit(context, origin,
            (Shown){numbers_get(&all->values.numbers, i), cell_text(vector_cell(&all->values, i)),
                    replay->standings->formats[cut->id], false},
            is_kept);
    }
  }
}

static void mark_dropped(void *context, Origin origin, Shown value, bool is_kept) {
  (void)value;
  Sheeting *sheeting = context;
  Mark mark = {NULL, sheeting->cut, replay_feed(sheeting->replay, origin)};
  if (is_kept || mark.feed->scope != sheeting->scope) return;
  mark.next = sheeting->dropped[origin.unit];
  sheeting->dropped[origin.unit] = arena_copy(sheeting->replay->arena, &mark, 1, sizeof mark);
  sheeting->sheet->remark_totals[REMARK_DROPPED]++;
}

/* `distinct` drops nothing that a reader would miss. */
static void find_dropped(Sheeting *sheeting) {
  const Replay *replay = sheeting->replay;
  for (size_t id = 0; id < replay->plan->node_count; id++) {
    sheeting->cut = replay->plan->nodes[id];
    if (!replay->is_reached[id] || !node_cuts(sheeting->cut)) continue;
    sheeting->cut_count++;
    replay_visit_cut(replay, sheeting->cut, mark_dropped, sheeting);
  }
}

static bool was_treated(const Sheeting *sheeting, size_t column, size_t row) {
  const Rows *rows = &sheeting->replay->frame.rows;
  size_t width = sheeting->replay->plan->sheets[0].row_width;
  return sheeting->scope->kind == SCOPE_ROW && rows->column_count > width &&
         !text_equal(cell_text(rows->columns[column][row]), cell_text(rows->columns[width + column][row]));
}

static size_t count_treated(const Sheeting *sheeting, size_t unit) {
  size_t count = 0;
  for (size_t c = 0; c < sheeting->replay->plan->sheets[0].row_width; c++)
    count += was_treated(sheeting, c, unit);
  return count;
}

static void add_remark(Replay *replay, WorksheetRow *row, RemarkKind kind) {
  Remark remark = {kind, text_take(replay->arena, &replay->text)};
  Remark *slot = arena_push(replay->arena, &row->remarks, &row->remark_count, sizeof remark);
  if (slot) *slot = remark;
}

static void remark_on_treated(const Sheeting *sheeting, size_t unit, WorksheetRow *row) {
  Replay *replay = sheeting->replay;
  const PlanSheet *sheet = &replay->plan->sheets[0];
  for (size_t c = 0; c < sheet->row_width; c++) {
    if (!was_treated(sheeting, c, unit)) continue;
    Text original = cell_text(replay->frame.rows.columns[sheet->row_width + c][unit]);
    if (original.size == 0) buffer_add_string(&replay->text, "blank ");
    buffer_add(&replay->text, sheet->columns[c].name);
    if (original.size > 0) buffer_add_byte(&replay->text, ' ');
    if (original.size > 0) formula_print_value(&replay->text, (Shown){.text = original});
    buffer_add_string(&replay->text, " treated as ");
    shown_print(&replay->text, (Shown){.text = cell_text(replay->frame.rows.columns[c][unit])}, 0);
    add_remark(replay, row, REMARK_TREATED);
  }
}

static Mark *reversed(Mark *mark) {
  Mark *first = NULL;
  while (mark) {
    Mark *next = mark->next;
    mark->next = first;
    first = mark;
    mark = next;
  }
  return first;
}

/* One remark for each cut. */
static void remark_on_dropped(const Sheeting *sheeting, size_t unit, WorksheetRow *row) {
  Replay *replay = sheeting->replay;
  for (const Mark *mark = reversed(sheeting->dropped[unit]); mark;) {
    const Node *cut = mark->cut;
    size_t count = 0;
    for (const Mark *same = mark; same && same->cut == cut; same = same->next) count++;
    for (size_t i = 0; i < count; i++, mark = mark->next) {
      buffer_add_joiner(&replay->text, i, count);
      formula_print_label(&replay->text, replay, mark->feed->inputs.items[0]);
      if (i + 1 == count) buffer_add_byte(&replay->text, ' ');
    }
    buffer_add_string(&replay->text, sheeting->cut_count > 1 ? "dropped by " : "dropped");
    if (sheeting->cut_count > 1) formula_print_label(&replay->text, replay, cut);
    add_remark(replay, row, REMARK_DROPPED);
  }
}

static bool has_column(const Worksheet *sheet, size_t column) {
  for (size_t i = 0; i < sheet->column_count; i++) {
    const Node *node = node_beneath(sheet->columns[i].node);
    if (node->kind == NODE_COLUMN && node->column == column) return true;
  }
  return false;
}

static void note_treated(const Replay *replay, Working *working, Treated met) {
  for (Treated *known = working->treated; known && known < working->treated + working->treated_count;
       known++) {
    if (!text_equal(known->from, met.from) || !text_equal(known->to, met.to)) continue;
    if (!text_equal(known->column, met.column)) known->column = (Text){0};
    known->count++;
    return;
  }
  Treated *slot = working->treated_count < MOST_TREATED
                      ? arena_push(replay->arena, &working->treated, &working->treated_count, sizeof met)
                      : NULL;
  if (slot) *slot = met;
}

static int compare_treated(const void *left, const void *right) {
  const Treated *a = left;
  const Treated *b = right;
  return text_equal(a->from, b->from) ? text_compare(a->to, b->to) : text_compare(a->from, b->from);
}

/* Under a veil it is only the marks that are told of, with no column's name, and not in the sheet's order. */
static void list_treated(const Sheeting *sheeting, Working *working) {
  const Replay *replay = sheeting->replay;
  const PlanSheet *sheet = &replay->plan->sheets[0];
  Cell *const *cells = replay->frame.rows.columns;
  for (size_t c = 0; c < sheet->row_width; c++) {
    if (sheet->columns[c].treatment_count == 0 ||
        (replay->veil && (!sheet->columns[c].is_numeric || !has_column(sheeting->sheet, c))))
      continue;
    for (size_t row = 0; row < replay->frame.rows.count; row++)
      if (was_treated(sheeting, c, row))
        note_treated(replay, working,
                     (Treated){cell_text(cells[sheet->row_width + c][row]), cell_text(cells[c][row]),
                               replay->veil ? (Text){0} : sheet->columns[c].name, 1});
  }
  if (replay->veil && working->treated)
    qsort(working->treated, working->treated_count, sizeof(Treated), compare_treated);
}

/* ---- Rows ---- */

static bool add_row(const Sheeting *sheeting, size_t unit) {
  Worksheet *sheet = sheeting->sheet;
  Arena *arena = sheeting->replay->arena;
  Shown *values = arena_array(arena, sheet->column_count, sizeof *values);
  WorksheetRow *row = values ? arena_push(arena, &sheet->rows, &sheet->listed, sizeof *row) : NULL;
  if (!row) return false;
  row->values = values;
  for (size_t i = 0; i < sheet->column_count; i++) values[i] = value_at(sheeting, i, unit);
  remark_on_treated(sheeting, unit, row);
  remark_on_dropped(sheeting, unit, row);
  return true;
}

static bool add_rows(const Sheeting *sheeting, size_t most_rows) {
  Worksheet *sheet = sheeting->sheet;
  Replay *replay = sheeting->replay;
  uint32_t *listed_as = arena_array(replay->arena, sheet->count, sizeof *listed_as);
  if (!listed_as) return false;
  for (size_t unit = 0, remarked = 0; unit < sheet->count; unit++) {
    size_t treated = count_treated(sheeting, unit);
    sheet->remark_totals[REMARK_TREATED] += treated;
    bool is_listed = sheet->count <= most_rows || unit < SUMMARY_ROWS ||
                     ((treated > 0 || sheeting->dropped[unit]) && remarked++ < SUMMARY_ROWS);
    listed_as[unit] = is_listed ? (uint32_t)sheet->listed : NO_INDEX;
    if (is_listed && !add_row(sheeting, unit)) return false;
  }
  const Rows *rows = &replay->frame.rows;
  for (size_t row = 0; row < rows->count; row++) {
    uint32_t at = listed_as[sheeting->scope->kind == SCOPE_ROW ? row : sheeting->units->grouping.of[row]];
    if (at != NO_INDEX)
      lines_add(&sheet->rows[at].lines, replay->arena, rows->lines[row], GROUP_LINES_LISTED);
  }
  return true;
}

static bool add_sheet(Replay *replay, Working *working, const Scope *scope, size_t most_rows) {
  Arena *arena = replay->arena;
  const Units *units = &replay->frame.units[scope->id];
  size_t most = size_min(MOST_COLUMNS, (MOST_ASIDES + 2) * replay->plan->node_count);
  Sheeting sheeting = {.replay = replay,
                       .scope = scope,
                       .units = units,
                       .sheet = arena_push(arena, &working->sheets, &working->sheet_count, sizeof(Worksheet)),
                       .sources = arena_array(arena, most, sizeof(Supply)),
                       .dropped = arena_zeroed(arena, units->count, sizeof(Mark *))};
  WorksheetColumn *columns = arena_array(arena, most, sizeof *columns);
  if (arena->failed) return false;
  *sheeting.sheet = (Worksheet){.columns = columns, .count = units->count};
  choose_columns(&sheeting);
  /* Which of two equal marks was dropped would tell which comes first in the sheet. */
  if (!replay->veil) find_dropped(&sheeting);
  list_treated(&sheeting, working);
  for (size_t i = 0; !arena->failed && units->count > most_rows && i < sheeting.sheet->column_count; i++)
    find_extent(&sheeting, i);
  return !arena->failed && add_rows(&sheeting, most_rows);
}

static bool is_scope_shown(const Replay *replay, const Scope *scope) {
  for (size_t id = 0; scope->kind == SCOPE_GROUP && id < replay->plan->node_count; id++)
    if (replay->is_shown[id] && replay->plan->nodes[id]->scope == scope) return true;
  return scope->kind == SCOPE_ROW;
}

/* Finer groups come first, since coarser ones are worked out from them. */
bool replay_add_sheets(Replay *replay, Working *working, size_t most_rows) {
  const Plan *plan = replay->plan;
  size_t most_keys = 0;
  for (size_t i = 0; i < plan->scope_count; i++) most_keys = size_max(most_keys, plan->scopes[i]->keys.count);
  if (!add_sheet(replay, working, plan_rows(plan), most_rows)) return false;
  for (size_t keys = most_keys; keys > 0; keys--)
    for (size_t i = 0; i < plan->scope_count; i++)
      if (plan->scopes[i]->keys.count == keys && is_scope_shown(replay, plan->scopes[i]) &&
          !add_sheet(replay, working, plan->scopes[i], most_rows))
        return false;
  return true;
}
