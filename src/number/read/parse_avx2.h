/* Reading four cells at a time, or eight with AVX-512, for parse.c alone. */
#ifndef PODIUM_NUMBER_READ_PARSE_AVX2_H
#define PODIUM_NUMBER_READ_PARSE_AVX2_H

#include "base/platform/processor.h"
#include "number/read/parse.h"

#ifdef WITH_AVX2
/* As numbers_parse, into `values`, but it takes only cells of up to eight bytes, and lists the longer ones
 * and the last few as odd too. The bounds take in 0. `is_wide` has it use AVX-512. */
Numbers parse_short_cells(const Cell *cells, size_t count, DecimalMark mark, bool is_wide, int64_t *values,
                          uint32_t *odd, size_t *odd_count);
#endif

#endif
