/* Which of a workbook's tabs have the scores, and what each stands for. */
#ifndef PODIUM_PROPOSE_TABS_H
#define PODIUM_PROPOSE_TABS_H

#include "propose/propose.h"

typedef struct {
  Text name, folded;
  const Names *header;
  size_t rows;    /* 0 for a tab that cannot be read. */
  bool has_marks; /* Or times. */
  bool is_form, has_judge;
  Text *entries; /* Those of its first rows, folded. */
  size_t entry_count;
} TabSurvey;

/* Fills in all but the name. The arena must last as long as the sheet's own. */
bool tab_survey(TabSurvey *tab, Arena *arena, Sheet *sheet);

/* Returns the tab to propose from. Where `are_given`, the rules have named these tabs, so all of them count.
 */
const TabSurvey *tabs_pick(Tabs *tabs, Arena *arena, const TabSurvey *all, size_t count, bool are_given);

#endif
