/* Whether the choice of a header may have cost a row of data. */
#ifndef PODIUM_READ_TABLE_HEADER_DOUBTS_H
#define PODIUM_READ_TABLE_HEADER_DOUBTS_H

#include "read/table/header.h"

/* Records a stop or a warning where it may. The reading can go on in either case. */
void header_doubts_check(const TopRows *top, HeaderChoice choice, const SheetRequest *request);

#endif
