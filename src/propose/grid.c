/* A form with a row for each judge, and a column or a grid of columns for each entry. */
#include "base/text/case_fold.h"
#include "propose/draft.h"
#include "rules/column_roles.h"
#include "rules/plan/judge_columns.h"

/* How a heading is made of two parts, and the pattern that finds each. */
typedef struct {
  const char *mark;
  const char *patterns[2];
} Joint;

static const Joint JOINTS[] = {
    {"[", {"^(.*?) *\\[", "\\[(.*)\\]"}},
    {" - ", {"^(.*?) - ", " - (.*)"}},
};

enum { HEADINGS_COMPARED = 200 };

typedef struct {
  const Joint *joint; /* NULL where the whole heading is the entry. */
  SampleColumns columns;
  size_t distinct[2], criteria[2], entries[2]; /* For each part of the headings. */
} Grid;

/* Empty where the heading lacks the joint. */
static Text part_of(const SampleColumn *column, const Joint *joint, size_t which) {
  Text name = column->name;
  for (size_t at = 0; at < name.size; at++)
    if (text_starts_with(text_slice(name, at, name.size), joint->mark))
      return which == 0 ? text_slice(name, 0, at) : text_slice(name, at, name.size);
  return (Text){0};
}

static void survey_part(Sample *sample, Grid *grid, size_t which) {
  Buffer folded = {0};
  for (size_t c = 0; c < size_min(grid->columns.count, HEADINGS_COMPARED); c++) {
    Text part = part_of(grid->columns.items[c], grid->joint, which);
    size_t earlier = 0;
    while (earlier < c && !text_equal(part, part_of(grid->columns.items[earlier], grid->joint, which)))
      earlier++;
    grid->distinct[which] += earlier == c;
    folded.size = 0;
    case_fold_name(&folded, part);
    grid->criteria[which] += heading_names_a_criterion(buffer_text(&folded));
    grid->entries[which] += heading_is(buffer_text(&folded), HEADING_ENTRY);
  }
  sample->arena.failed |= folded.failed;
  buffer_free(&folded);
}

static Grid find_grid(Sample *sample, SampleColumns columns) {
  for (const Joint *joint = JOINTS; joint < JOINTS + COUNT_OF(JOINTS); joint++) {
    Grid grid = {.joint = joint};
    for (size_t c = 0; c < columns.count; c++)
      if (part_of(columns.items[c], joint, 1).size > 0) sample_list(sample, &grid.columns, columns.items[c]);
    if (2 * grid.columns.count <= columns.count) continue;
    survey_part(sample, &grid, 0);
    survey_part(sample, &grid, 1);
    /* Headings that share no part are names that happen to have a dash in them. */
    if (size_min(grid.distinct[0], grid.distinct[1]) < size_min(grid.columns.count, HEADINGS_COMPARED))
      return grid;
  }
  return (Grid){.columns = columns};
}

/* Which part names the entry. */
static size_t entry_part(const Grid *grid) {
  if (grid->distinct[0] == 1 || grid->distinct[1] == 1) return grid->distinct[0] == 1;
  if (grid->criteria[0] != grid->criteria[1]) return grid->criteria[0] > grid->criteria[1];
  if (grid->entries[0] != grid->entries[1]) return grid->entries[1] > grid->entries[0];
  return grid->distinct[1] > grid->distinct[0];
}

/* Whether each heading has its entry in quotes after the same words, as in `Rate "Dusk"`. */
static bool quotes_entries(const Grid *grid) {
  Text lead = {0};
  for (size_t c = 0; c < grid->columns.count; c++) {
    const SampleColumn *column = grid->columns.items[c];
    Text part = grid->joint ? part_of(column, grid->joint, entry_part(grid)) : column->name;
    if (count_bytes(part, '"') != 2 || count_bytes(column->name, '"') != 2) return false;
    Text before =
        text_slice(part, 0, (size_t)((const char *)memchr(part.bytes, '"', part.size) - part.bytes));
    Text trimmed = text_trim(part);
    if ((c > 0 && !text_equal(before, lead)) || trimmed.bytes[trimmed.size - 1] != '"') return false;
    lead = before;
  }
  return true;
}

void draft_headings(Draft *draft, SampleColumns *columns) {
  Grid grid = find_grid(draft->sample, *columns);
  *columns = grid.columns;
  draft_stack(draft, grid.columns);
  if (quotes_entries(&grid))
    draft_add(draft, "entry   entry = match(question, \"\"\"(.*)\"\"\")\n");
  else if (grid.joint)
    buffer_format(&draft->proposal->rules, "entry   entry = match(question, \"%s\")\n",
                  grid.joint->patterns[entry_part(&grid)]);
  else
    draft_add(draft, "entry   entry = question\n");
}

static bool headings_are_entries(Draft *draft, SampleColumns marks) {
  bool judges_repeat = draft->judge && 2 * draft->judge->distinct <= draft->sample->row_count;
  if (draft_has_entry(draft)) {
    Grid grid = find_grid(draft->sample, marks);
    return grid.joint && !judges_repeat && !column_is(draft->entry, HEADING_ENTRY) &&
           2 * grid.criteria[entry_part(&grid)] < grid.columns.count;
  }
  if ((!draft->entry && !judges_repeat) || find_grid(draft->sample, marks).joint) return true;
  /* The one who sent the form may be the entry, as in a quiz. */
  size_t parts = 0;
  for (size_t c = 0; c < marks.count; c++) {
    Text folded = marks.items[c]->folded;
    parts +=
        heading_names_a_criterion(folded) || heading_numbers_a_part(folded) || column_names_a_score(folded);
  }
  return 2 * parts < marks.count;
}

bool draft_grid(Draft *draft) {
  bool is_sum = draft->wanted == KIND_TOTALS;
  if (!(draft_may_be(draft, KIND_PANEL) || is_sum) || (!draft->is_form && draft->entry)) return false;
  SampleColumns marks = draft_choose_marks(draft);
  if (marks.count < 2 || !headings_are_entries(draft, marks)) return false;
  draft_drop_entry(draft);
  draft_headings(draft, &marks);
  if (draft->judge) draft_add(draft, "judge   @\n", draft->judge);
  if (draft->judge && (draft->judge->distinct > 1 || column_is(draft->judge, HEADING_JUDGE))) {
    draft_add(draft, "once    per @, question", draft->judge);
    draft_end_once(draft);
  }
  draft_scales(draft, marks);
  draft_rank_by(draft, is_sum ? KIND_TOTALS : KIND_PANEL);
  draft_add(draft, is_sum ? "sum(answer) as \"total\"\n"
                          : "mean(answer) as \"score\"\nshow    count() as \"marks\"\n");
  return true;
}
