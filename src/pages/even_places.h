/* On a page, all the numbers of a column have the same decimals. */
#ifndef PODIUM_PAGES_EVEN_PLACES_H
#define PODIUM_PAGES_EVEN_PLACES_H

#include "write/grid.h"

/* Numbers that end within three places keep them all. Others get two, or as many as it takes for different
 * values to look different. A column that `decimals` has settled stays as it is, and so does one with numbers
 * of very different sizes. */
bool grid_even_places(Grid *grid);

#endif
