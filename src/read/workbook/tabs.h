/* Which of a workbook's tabs are to be read. */
#ifndef PODIUM_READ_WORKBOOK_TABS_H
#define PODIUM_READ_WORKBOOK_TABS_H

#include "read/choice.h"
#include "read/workbook/workbook.h"

/* It looks at the top of each visible tab, unless the options name the tabs. The choice is made in `arena`.
 */
bool tabs_choose(Choice *choice, Arena *arena, Workbook *workbook, const SheetRequest *request);

#endif
