/* Searches of bytes that C libraries do quickly, but that standard C lacks. */
#ifndef PODIUM_BASE_PLATFORM_SEARCH_H
#define PODIUM_BASE_PLATFORM_SEARCH_H

#include "base/text/text.h"

bool search_holds(Text text, Text part);

/* The last place of the byte, or NULL. */
const char *search_last(Text text, char byte);

#endif
