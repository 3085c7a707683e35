/* Reading a column of cells as numbers: the plain ones here, quickly, and the rest by the caller. */
#ifndef PODIUM_NUMBER_READ_PARSE_H
#define PODIUM_NUMBER_READ_PARSE_H

#include "base/cell.h"
#include "number/numbers.h"
#include "number/read/typed.h"

/* Reads the cells that are digits, with perhaps a minus in front and the decimal mark among them. The others,
 * blanks included, come out blank, and their indexes are listed in `odd`, which has room for `count`. */
bool numbers_parse(Arena *arena, const Cell *cells, size_t count, DecimalMark mark, Numbers *result,
                   uint32_t *odd, size_t *odd_count);

/* The same, with the processor's vector instructions unused. */
bool numbers_parse_portably(Arena *arena, const Cell *cells, size_t count, DecimalMark mark, Numbers *result,
                            uint32_t *odd, size_t *odd_count);

/* Each value is a multiple of 10^-places[i], or SCALED_BLANK. It may take the array as it is. */
bool numbers_of_decimals(Arena *arena, int64_t *values, const uint8_t *places, size_t count, Numbers *result);

/* Puts the values that the caller has read into their places. */
bool numbers_patch(Arena *arena, Numbers *numbers, const uint32_t *indexes, const Number *values,
                   size_t count);

#endif
