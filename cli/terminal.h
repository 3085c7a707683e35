/* What a terminal can show. */
#ifndef PODIUM_CLI_TERMINAL_H
#define PODIUM_CLI_TERMINAL_H

#include <stdbool.h>
#include <stddef.h>

/* Whether `fd` is a terminal that follows escape sequences. */
bool terminal_is_capable(int fd);

bool terminal_has_colour(int fd);

/* COLUMNS, or else the terminal's own width; 0 where there is neither. */
size_t terminal_width(int fd);

#endif
