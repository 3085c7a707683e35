#include "feedback/secrets.h"

#include "functions/across/ballots.h"
#include "rules/plan/judge_columns.h"

enum { ALL_HIDDEN = VEIL_VALUE | VEIL_WORDS | VEIL_WORKING, SECRET = ALL_HIDDEN | VEIL_OF_SECRET };

typedef struct {
  Secrets *secrets;
  const Grid *grid;
  const Plan *plan;
  const Rows *rows; /* Unless the sheet is large, these include the rows that did not count. */
  uint16_t *flags;
  bool *tells_sender; /* For each node. */
} Search;

/* ---- The names ---- */

/* The tally's own frame is only to be read, so they are worked out in another. */
static bool list_senders(const Search *search) {
  const Plan *plan = search->plan;
  Arena arena = {0};
  WarningLog log;
  Frame frame;
  bool ok = log_init(&log, &search->grid->standings->tally->context) &&
            frame_init(&frame, &log, &arena, *search->rows);
  for (size_t i = 0; ok && i < plan->senders.count; i++) {
    const Node *sender = plan->senders.items[i];
    ok = frame_evaluate(&frame, sender);
    for (size_t row = 0; ok && row < frame.rows.count; row++) {
      Text name = cell_text(vector_cell(frame_vector(&frame, sender), row));
      /* A timestamp may have the name of a month in it. */
      if (name.size > 0 && (sender == plan->named_judge || !ascii_is_digit(name.bytes[0])))
        name_cover_add_judge(&search->secrets->names, name);
    }
  }
  log_free(&log);
  arena_free(&arena);
  return ok;
}

static void list_judge_columns(const Search *search) {
  const Plan *plan = search->plan;
  const PlanSheet *sheet = &plan->sheets[0];
  NameCover *names = &search->secrets->names;
  for (size_t c = 0; c < sheet->column_count; c++) {
    if (!search->secrets->judge_columns[c]) continue;
    if (sheet->columns[c].kind == COLUMN_OF_SHEET) name_cover_add_judge(names, sheet->columns[c].name);
    for (size_t i = 0; sheet->columns[c].kind == COLUMN_OF_HEADINGS && i < plan->stacked_count; i++)
      name_cover_add_judge(names, sheet->columns[plan->stacked[i]].name);
  }
}

void secrets_claim_names(Secrets *secrets, const Standings *standings, uint32_t entry) {
  const Plan *plan = standings->plan;
  Buffer name = {0};
  for (size_t k = plan->contest_key_count; k < plan->key_count; k++) {
    if (name.size > 0) buffer_add_byte(&name, ' ');
    buffer_add(&name, cell_text(standings->scores->entries.keys[k][entry]));
  }
  name_cover_add_entry(&secrets->names, buffer_text(&name), entry);
  if (standings->displayed.vector.cells)
    name_cover_add_entry(&secrets->names, cell_text(standings->displayed.vector.cells[entry]), entry);
  secrets->names.failed |= name.failed;
  buffer_free(&name);
}

static bool has_a_name(const Search *search, Cell cell) {
  return name_cover_apply(&search->secrets->names, cell_text(cell), NO_INDEX, NULL) > 0;
}

/* ---- What comes from the sheets ---- */

static bool is_key_of_groups(const Search *search, const Node *column) {
  for (size_t s = 0; s < search->plan->scope_count; s++) {
    const Scope *scope = search->plan->scopes[s];
    for (size_t k = 0; scope->kind == SCOPE_GROUP && k < scope->keys.count; k++)
      if (node_beneath(scope->keys.items[k]) == column) return true;
  }
  return false;
}

static unsigned flags_of_column(const Search *search, const Node *node) {
  const Plan *plan = search->plan;
  const PlanColumn *column = node_column(plan, node);
  if (search->secrets->judge_columns[node->column])
    return column->kind == COLUMN_OF_SHEET ? VEIL_MARK : SECRET;
  if (column->names_entry) return VEIL_VALUE;
  if (column->is_numeric || column->is_key || (plan->round && node_beneath(plan->round) == node)) return 0;
  /* With no judge known, the column that rows are grouped by may be the judges'. */
  if (!plan->named_judge && is_key_of_groups(search, node)) return VEIL_VALUE;
  const Cell *cells = search->rows->columns[node->column];
  for (size_t row = 0; cells && row < search->rows->count; row++)
    if (has_a_name(search, cells[row])) return VEIL_VALUE;
  return 0;
}

static bool is_published(const Search *search, const Node *cells) {
  for (const GridColumn *column = search->grid->columns;
       column < search->grid->columns + search->grid->column_count; column++) {
    if ((column->role != ROLE_CRITERION && column->role != ROLE_SHOWN) || column->is_in_contest) continue;
    const Node *shown = node_beneath(search->plan->outputs[column->index].node);
    if (shown->kind == NODE_TABLE_CELL && shown->sheet == cells->sheet && shown->column == cells->column)
      return true;
  }
  return false;
}

/* Even where it is published, the text may be a judge's name, such as that of a team's mentor. */
static unsigned flags_of_lookup(const Search *search, const Node *node) {
  return !is_published(search, node) ? SECRET : node_column(search->plan, node)->is_numeric ? 0 : VEIL_VALUE;
}

/* ---- What is worked out from that ---- */

/* Grouping by judge, as calibrate does, tells nothing of who they are. */
static bool only_groups_by_judge(const Search *search, const Node *node, size_t input) {
  if (node_calls(node, FUNCTION_COUNTS_BALLOTS)) return input == BALLOT_JUDGES;
  return node->scope->kind != SCOPE_ENTRY && input >= node->inputs.count - node->key_count &&
         search->tells_sender[node_beneath(node->inputs.items[input])->id];
}

static unsigned flags_from_input(const Node *node, const Node *input, unsigned theirs) {
  bool gathers = node->kind == NODE_FEED || node_is_list(node);
  unsigned flags = theirs & VEIL_OF_SECRET ? SECRET : 0;
  if (node_passed_on(node) || gathers) flags |= theirs & (VEIL_VALUE | VEIL_MARK);
  if (node->has_text) flags |= theirs & VEIL_VALUE;
  if (input->name.size == 0 || (theirs & VEIL_MARK)) flags |= theirs & (VEIL_WORDS | VEIL_OVER_MARKS);
  if (theirs & VEIL_MARK)
    flags |= node_is(node, TRAIT_FORMULA) ? ALL_HIDDEN | VEIL_OF_JUDGE
             : node_passed_on(node)       ? 0
                                          : VEIL_OVER_MARKS;
  if ((theirs & VEIL_VALUE) || ((theirs & VEIL_WORKING) && (node_is(input, TRAIT_FORMULA) ||
                                                            node_passed_on(input) || node_has_parts(node))))
    flags |= VEIL_WORKING;
  if (node->scope->kind != SCOPE_ENTRY && (theirs & VEIL_OF_JUDGE)) flags |= VEIL_VALUE | VEIL_OF_JUDGE;
  if (theirs & VEIL_OF_EXCLUSION) flags |= ALL_HIDDEN | VEIL_OF_EXCLUSION;
  return flags;
}

static unsigned flags_of_worked(const Search *search, const Node *node) {
  bool tests_who_takes_part =
      node_looks_across(node) || node->scope->kind == SCOPE_POOL || node_calls(node, FUNCTION_COUNTS_BALLOTS);
  unsigned flags = node_calls(node, FUNCTION_BY_JUDGE) ? VEIL_VALUE | VEIL_OF_JUDGE : 0;
  size_t marks = 0;
  for (size_t i = 0; i < node->inputs.count; i++) {
    const Node *input = node->inputs.items[i];
    if (!input) continue;
    if (only_groups_by_judge(search, node, i)) {
      /* What is found over all of a judge's marks would be the same on every page. */
      if (node->kind == NODE_OVERALL) flags |= VEIL_VALUE | VEIL_OF_JUDGE;
      continue;
    }
    unsigned theirs = search->flags[input->id];
    /* That condition is the planner's, and no words of the rules. */
    if ((theirs & VEIL_OF_EXCLUSION) && (tests_who_takes_part || node->kind == NODE_FEED))
      theirs = theirs & VEIL_OF_SECRET ? SECRET : 0;
    flags |= flags_from_input(node, input, theirs);
    marks += input->kind == NODE_FEED && (theirs & VEIL_MARK);
  }
  if (marks == 1 && node->inputs.count == 1 && node->kind != NODE_ONE_VALUE)
    flags |= ALL_HIDDEN; /* It is one judge's. */
  if (node_is_list(node) && node->kind != NODE_LIST) flags &= ~(unsigned)VEIL_MARK;
  if ((flags & VEIL_OVER_MARKS) && node->kind == NODE_OVERALL) flags |= VEIL_WORDS;
  if (node_calls(node, FUNCTION_NEEDS_ORDER) && !node_calls(node, FUNCTION_SORTS)) flags |= VEIL_WORKING;
  return flags;
}

static bool is_own_name(const Plan *plan, const Node *node) {
  for (size_t k = 0; k < plan->key_count; k++)
    if (plan->keys[k].node == node) return true;
  return node->kind == NODE_KEY;
}

static unsigned flags_of(const Search *search, const Node *node) {
  const Plan *plan = search->plan;
  if (plan->exclusion != NO_INDEX && node == plan->outputs[plan->exclusion].node)
    return ALL_HIDDEN | VEIL_OF_EXCLUSION | VEIL_CLOSED;
  if (is_own_name(plan, node)) return 0;
  if (search->tells_sender[node->id]) return SECRET;
  switch (node->kind) {
  case NODE_CONSTANT: return node->has_text && has_a_name(search, node->text) ? SECRET : 0;
  case NODE_COLUMN: return flags_of_column(search, node);
  case NODE_ROW: return VEIL_VALUE;
  case NODE_MATCH: return ALL_HIDDEN;
  case NODE_TABLE_CELL: return flags_of_lookup(search, node);
  default: return flags_of_worked(search, node);
  }
}

/* A column of numbers, such as a race's start time, is no sender's unless `judge` says so. */
static void mark_senders(const Search *search) {
  const Plan *plan = search->plan;
  for (size_t i = 0; i < plan->senders.count; i++) {
    const Node *sender = plan->senders.items[i];
    search->tells_sender[sender->id] = sender == plan->named_judge || !node_column(plan, sender)->is_numeric;
  }
  plan_mark_inputs(plan, search->tells_sender);
  for (size_t id = 0; id < plan->node_count; id++)
    search->tells_sender[id] &= plan->nodes[id]->kind != NODE_CONSTANT;
}

static bool list_criteria(const Search *search, Arena *arena) {
  Veil *veil = &search->secrets->veil;
  Output *criteria = arena_array(arena, search->plan->criterion_count, sizeof *criteria);
  *veil = (Veil){search->flags, criteria, 0};
  for (const GridColumn *column = search->grid->columns;
       criteria && column < search->grid->columns + search->grid->column_count; column++) {
    if (column->role != ROLE_CRITERION) continue;
    criteria[veil->criterion_count] = search->plan->outputs[column->index];
    criteria[veil->criterion_count++].label = column->label;
  }
  return criteria;
}

static void cover_label(const Search *search, Arena *arena, const Node *node, Text *label) {
  if (search->flags[node->id] == 0) return;
  Buffer covered = {0};
  (void)name_cover_apply(&search->secrets->names, *label, NO_INDEX, &covered);
  search->secrets->names.failed |= covered.failed;
  *label = (Text){arena_string(arena, covered.bytes, covered.size), covered.size};
  buffer_free(&covered);
}

/* Rules may single out a judge or an entry by name, and a label may then have that name in it. */
static bool cover_labels(const Search *search, Arena *arena, Grid *grid) {
  const Plan *plan = search->plan;
  for (size_t i = 0; i < plan->criterion_count; i++)
    cover_label(search, arena, plan->outputs[i].node, &plan->outputs[i].label);
  for (GridColumn *column = grid->columns; column < grid->columns + grid->column_count; column++)
    if ((column->role == ROLE_CRITERION || column->role == ROLE_SHOWN) && !column->is_in_contest)
      cover_label(search, arena, plan->outputs[column->index].node, &column->label);
  return !arena->failed;
}

bool secrets_find(Secrets *secrets, Arena *arena, Grid *grid) {
  const Standings *standings = grid->standings;
  const Plan *plan = standings->plan;
  secrets->judge_columns = plan_find_judge_columns(plan, arena);
  Search search = {secrets,
                   grid,
                   plan,
                   &standings->tally->all.rows,
                   arena_array(arena, plan->node_count, sizeof(uint16_t)),
                   arena_zeroed(arena, plan->node_count, sizeof(bool))};
  if (arena->failed || !list_senders(&search)) return false;
  list_judge_columns(&search);
  secrets->knows_judges = secrets->names.starts.count > 0;
  for (uint32_t entry = 0; entry < standings->scores->entries.count; entry++)
    secrets_claim_names(secrets, standings, entry);
  mark_senders(&search);
  for (size_t id = 0; id < plan->node_count; id++)
    search.flags[id] = (uint16_t)flags_of(&search, plan->nodes[id]);
  return cover_labels(&search, arena, grid) && list_criteria(&search, arena) &&
         name_cover_ok(&secrets->names);
}
