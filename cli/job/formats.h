/* Which format to write. */
#ifndef PODIUM_CLI_JOB_FORMATS_H
#define PODIUM_CLI_JOB_FORMATS_H

#include "commands/commands.h"

/* Sets `*format` to the one that --to or the ending of -o asks for, or to NULL where neither does. */
podium_status format_asked(const Options *options, const Command *command, const char **format);

#endif
