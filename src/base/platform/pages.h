/* Huge pages, which make it cheaper to visit a large block at random. */
#ifndef PODIUM_BASE_PLATFORM_PAGES_H
#define PODIUM_BASE_PLATFORM_PAGES_H

#include <stddef.h>

enum { HUGE_PAGE = 2 << 20 };

/* Advice on a block from malloc, which the system is free to ignore. */
void pages_prefer_huge(void *block);

#endif
