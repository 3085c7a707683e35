/* The library's words name no flag. Where one would help, the command adds it. */
#ifndef PODIUM_CLI_JOB_FLAGS_IN_ERRORS_H
#define PODIUM_CLI_JOB_FLAGS_IN_ERRORS_H

#include <podium.h>

/* A podium_reword_fn, which needs no context. */
char *reword_with_flags(void *context, const podium_diagnostic *diagnostic);

#endif
