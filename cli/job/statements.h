/* From options to compiled rules. */
#ifndef PODIUM_CLI_JOB_STATEMENTS_H
#define PODIUM_CLI_JOB_STATEMENTS_H

#include "options.h"

/* The path that --rules gives; NULL where it names built-in rules or is missing. */
const char *rules_file(const Options *options);

/* Sets `*text` to the built-in rules of that name, or says which there are. */
podium_status builtin_rules(const char *name, const char **text);

/* Adds --rules, and then the options that stand for a statement, in the order typed. */
podium_status statements_add(podium_rules *rules, const Options *options, podium_error *error);

#endif
