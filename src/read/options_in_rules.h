/* The rules' `read` statements, as options. options.c has the code. */
#ifndef PODIUM_READ_OPTIONS_IN_RULES_H
#define PODIUM_READ_OPTIONS_IN_RULES_H

#include "read/options.h"
#include "rules/rules.h"

/* Takes from the rules' `read` statements each option that sheet_option_set has not set. `sheet` is numbered
 * as in a ReadOption. */
bool sheet_options_take_rules(SheetOptions *options, Arena *arena, Diagnostics *diagnostics,
                              const Rules *rules, size_t sheet);

/* Fails, at its place in the rules, for an option or a value in a `read` statement that is not good. */
bool sheet_options_check_rules(const Rules *rules, Diagnostics *diagnostics);

#endif
