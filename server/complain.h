/* What the server says on standard error. It keeps no log of requests. */
#ifndef PODIUM_SERVER_COMPLAIN_H
#define PODIUM_SERVER_COMPLAIN_H

#include <stdbool.h>

/* Prints "podium: " and a line. Returns false, for the caller to return. */
bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
