/* The standings as an Arrow stream of one record batch. */
#ifndef PODIUM_WRITE_ARROW_ARROW_OUT_H
#define PODIUM_WRITE_ARROW_ARROW_OUT_H

#include "base/arrow_abi.h"
#include "write/grid.h"

/* The grid has its places. The stream needs nothing of it, and is set only on success. */
bool arrow_out_make(const Grid *grid, bool with_why, ArrowArrayStream *stream);

#endif
