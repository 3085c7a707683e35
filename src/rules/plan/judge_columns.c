#include "rules/plan/judge_columns.h"

#include "rules/column_roles.h"

#include <unicode/uchar.h>

/* With a number after them. */
static const char *const NUMBERED_PARTS[] = {
    "r",     "rd",   "round", "race",   "q",     "question",  "w",        "wk",    "week", "game",
    "stage", "hole", "day",   "heat",   "leg",   "run",       "lap",      "event", "task", "problem",
    "quiz",  "test", "jump",  "throw",  "match", "set",       "level",    "month", "year", "attempt",
    "trial", "end",  "frame", "series", "c",     "criterion", "criteria", "item",  "part", "section"};

/* What entries are marked on, or compete in. A few are surnames too. */
static const char *const CRITERIA[] = {"accuracy",
                                       "acting",
                                       "analysis",
                                       "appearance",
                                       "argument",
                                       "aroma",
                                       "artistic",
                                       "artistry",
                                       "balance",
                                       "benefit",
                                       "bike",
                                       "bonus",
                                       "bronze",
                                       "budget",
                                       "build",
                                       "business",
                                       "choreography",
                                       "clarity",
                                       "code",
                                       "color",
                                       "colour",
                                       "communication",
                                       "completeness",
                                       "complexity",
                                       "composition",
                                       "concept",
                                       "conclusion",
                                       "content",
                                       "cost",
                                       "costume",
                                       "creativity",
                                       "delivery",
                                       "demo",
                                       "design",
                                       "difficulty",
                                       "display",
                                       "documentation",
                                       "effort",
                                       "essay",
                                       "evidence",
                                       "exam",
                                       "execution",
                                       "feasibility",
                                       "film",
                                       "finish",
                                       "flavor",
                                       "flavour",
                                       "food",
                                       "fun",
                                       "functionality",
                                       "gameplay",
                                       "geography",
                                       "gold",
                                       "graphics",
                                       "history",
                                       "homework",
                                       "idea",
                                       "impact",
                                       "implementation",
                                       "impression",
                                       "ingredients",
                                       "innovation",
                                       "interpretation",
                                       "interview",
                                       "knowledge",
                                       "literature",
                                       "looks",
                                       "math",
                                       "maths",
                                       "lyrics",
                                       "melody",
                                       "rhythm",
                                       "tone",
                                       "diction",
                                       "expression",
                                       "packaging",
                                       "overall",
                                       "english",
                                       "reading",
                                       "merit",
                                       "method",
                                       "methodology",
                                       "music",
                                       "musicality",
                                       "nature",
                                       "novelty",
                                       "oral",
                                       "originality",
                                       "penalty",
                                       "performance",
                                       "pictures",
                                       "pitch",
                                       "polish",
                                       "poster",
                                       "potential",
                                       "presentation",
                                       "quality",
                                       "relevance",
                                       "report",
                                       "research",
                                       "results",
                                       "rigor",
                                       "rigour",
                                       "run",
                                       "science",
                                       "significance",
                                       "silver",
                                       "skill",
                                       "smell",
                                       "snatch",
                                       "sound",
                                       "speed",
                                       "sport",
                                       "story",
                                       "structure",
                                       "style",
                                       "sustainability",
                                       "swim",
                                       "taste",
                                       "teamwork",
                                       "tech",
                                       "technical",
                                       "technique",
                                       "texture",
                                       "theme",
                                       "theory",
                                       "usability",
                                       "usefulness",
                                       "ux",
                                       "value",
                                       "writing",
                                       "assists",
                                       "draws",
                                       "goals",
                                       "losses",
                                       "points",
                                       "price",
                                       "rating",
                                       "wins",
                                       "aussehen",
                                       "geschmack",
                                       "idee",
                                       "kreativität",
                                       "präsentation",
                                       "technik",
                                       "umsetzung",
                                       "créativité",
                                       "goût",
                                       "idée",
                                       "originalité",
                                       "présentation",
                                       "creatividad",
                                       "diseño",
                                       "innovación",
                                       "presentación",
                                       "sabor",
                                       "técnica"};

static const uint32_t SEVERAL = NO_INDEX - 1;

bool heading_numbers_a_part(Text folded) {
  size_t letters = 0;
  while (letters < folded.size && !ascii_is_digit(folded.bytes[letters])) letters++;
  if (letters == folded.size) return false;
  while (letters > 0 && strchr(" .#", folded.bytes[letters - 1])) letters--;
  return text_is_among(text_slice(folded, 0, letters), NUMBERED_PARTS, COUNT_OF(NUMBERED_PARTS));
}

bool heading_names_parts(Text folded) {
  return column_names_a_round(folded) ||
         (folded.size > 2 && text_is_among(folded, NUMBERED_PARTS, COUNT_OF(NUMBERED_PARTS)));
}

static bool is_capitalised(Text name) {
  size_t at = 0;
  return name.size > 0 && !u_islower((UChar32)text_next(name, &at));
}

/* The number of the first criterion in the heading, or SIZE_MAX. A later word with a capital may be a
 * surname, as in "Sarah Price". */
static size_t find_criterion(Text heading) {
  for (size_t from = 0, at = 0; at <= heading.size; at++) {
    if (at < heading.size && !strchr(" _-?:,.()[]/&", heading.bytes[at])) continue;
    Text word = text_slice(heading, from, at);
    for (size_t i = 0; (from == 0 || !is_capitalised(word)) && i < COUNT_OF(CRITERIA); i++)
      if (text_is_word(word, CRITERIA[i])) return i;
    from = at + 1;
  }
  return SIZE_MAX;
}

bool heading_names_a_criterion(Text folded) { return find_criterion(folded) != SIZE_MAX; }

/* They are not where half of them read as rounds or as criteria. A criterion that stands in several headings,
 * as in "Ines taste" and "Karl taste", is not what tells those apart. */
static bool may_be_judges(const PlanSheet *sheet, const uint32_t *columns, size_t count) {
  uint32_t uses[COUNT_OF(CRITERIA)] = {0};
  size_t parts = 0;
  for (size_t i = 0; i < count; i++) {
    Text folded = sheet->columns[columns[i]].folded;
    size_t criterion = find_criterion(sheet->columns[columns[i]].name);
    if (column_names_a_judge(folded)) return true;
    if (heading_numbers_a_part(folded) || column_names_a_time(folded) || column_names_an_adjustment(folded))
      parts++;
    else if (criterion != SIZE_MAX)
      uses[criterion]++;
  }
  for (size_t i = 0; i < COUNT_OF(CRITERIA); i++) parts += uses[i] == 1;
  return count > 1 && 2 * parts < count;
}

/* The one column of numbers that the node is worked out from: NO_INDEX for none, or else SEVERAL. */
static uint32_t sole_column(const Plan *plan, const Node *node, const uint32_t *soles) {
  if (node->kind == NODE_COLUMN) return node_column(plan, node)->is_numeric ? node->column : NO_INDEX;
  uint32_t sole = NO_INDEX;
  /* A feed that counts where a condition holds has its column in that. */
  for (size_t i = 0; i < node->inputs.count && (node->kind != NODE_FEED || sole == NO_INDEX); i++) {
    uint32_t theirs = node->inputs.items[i] ? soles[node->inputs.items[i]->id] : NO_INDEX;
    if (theirs != NO_INDEX) sole = sole == NO_INDEX || sole == theirs ? theirs : SEVERAL;
  }
  return sole;
}

/* Lists the columns that the node pools. Where most have a weight of their own, it is likelier a formula, so
 * the headings must at least be written as names are. */
static size_t list_pooled(const PlanSheet *sheet, const Node *node, const uint32_t *soles,
                          uint32_t *columns) {
  bool is_sum = node->kind == NODE_ARITHMETIC;
  if (soles[node->id] != SEVERAL ||
      !(is_sum || node_is(node, TRAIT_ACCUMULATES) || node_calls(node, FUNCTION_SPREADS_RANGES)))
    return 0;
  size_t count = 0;
  size_t unweighted = 0;
  bool look_like_names = true;
  for (size_t i = 0; i < node->inputs.count; i++) {
    const Node *input = node->inputs.items[i];
    if (soles[input->id] >= SEVERAL || (is_sum && node->operators[i > 0 ? i - 1 : 0] != '+')) continue;
    columns[count++] = soles[input->id];
    unweighted += input->kind != NODE_ARITHMETIC;
    look_like_names &= is_capitalised(sheet->columns[soles[input->id]].name);
  }
  return unweighted > 1 || look_like_names ? count : 0;
}

static bool rows_are_judges(const Plan *plan) {
  const Names *header = plan->sheets[0].header;
  bool is_so = plan->judge || plan->has_sides;
  for (size_t at = 0; at < header->count; at++)
    is_so |= column_names_a_sender(header->folded[at]) && column_names_a_judge(header->folded[at]);
  return is_so;
}

static void unmark_published(const Plan *plan, bool *is_judge) {
  for (size_t i = plan->criterion_count; i < plan->criterion_count + plan->show_count; i++) {
    const Node *node = node_beneath(plan->outputs[i].node);
    if (node->kind == NODE_COLUMN) is_judge[node->column] = false;
  }
}

const bool *plan_find_judge_columns(const Plan *plan, Arena *arena) {
  const PlanSheet *sheet = &plan->sheets[0];
  size_t widest = 0;
  for (size_t id = 0; id < plan->node_count; id++) widest = size_max(widest, plan->nodes[id]->inputs.count);
  bool *is_judge = arena_zeroed(arena, sheet->column_count, sizeof *is_judge);
  uint32_t *soles = arena_array(arena, plan->node_count, sizeof *soles);
  uint32_t *pooled = arena_array(arena, widest, sizeof *pooled);
  if (arena->failed) return NULL;
  if (rows_are_judges(plan)) return is_judge;
  for (size_t id = 0; id < plan->node_count; id++) {
    soles[id] = sole_column(plan, plan->nodes[id], soles);
    size_t count = list_pooled(sheet, plan->nodes[id], soles, pooled);
    if (count < 2 || !may_be_judges(sheet, pooled, count)) continue;
    for (size_t i = 0; i < count; i++) is_judge[pooled[i]] = true;
  }
  for (size_t c = 0; c < sheet->column_count; c++)
    if (sheet->columns[c].kind == COLUMN_OF_HEADINGS && !sheet->columns[c].is_key)
      is_judge[c] = !heading_names_parts(sheet->columns[c].folded) &&
                    may_be_judges(sheet, plan->stacked, plan->stacked_count);
  unmark_published(plan, is_judge);
  return is_judge;
}
