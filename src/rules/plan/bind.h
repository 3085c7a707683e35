/* For a sheet whose columns are known only once it has been read. */
#ifndef PODIUM_RULES_PLAN_BIND_H
#define PODIUM_RULES_PLAN_BIND_H

#include "rules/plan/plan.h"

/* Fails if the rules name a column of this sheet that the header lacks. A header that is at no file stands
 * for several. */
bool bind_check_names(const Rules *rules, size_t sheet, SheetHeader header, Diagnostics *diagnostics);

#endif
