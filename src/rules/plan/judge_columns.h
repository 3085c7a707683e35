/* Which columns of a sheet are each one judge's marks. Rules do not say, so it goes by their headings. */
#ifndef PODIUM_RULES_PLAN_JUDGE_COLUMNS_H
#define PODIUM_RULES_PLAN_JUDGE_COLUMNS_H

#include "rules/plan/plan.h"

/* Whether the heading is a word and a number that make a part of a contest, as R1 and "Week 2" do. */
bool heading_numbers_a_part(Text folded);

/* Whether its cells name such parts, as under the heading Round, Problem or Criterion. */
bool heading_names_parts(Text folded);

/* Whether one of its words is something that entries are marked on, such as Taste. */
bool heading_names_a_criterion(Text folded);

/* For each column of the main sheet: whether its heading may be a judge's name, and the rules do not publish
 * it. That goes for columns that are pooled or added up, unless their headings read as
 * criteria or rounds, or each row is one judge's. The headings of `stack` are judged in the same way, and the
 * column that it makes of them is then marked. NULL when memory has run out. */
const bool *plan_find_judge_columns(const Plan *plan, Arena *arena);

#endif
