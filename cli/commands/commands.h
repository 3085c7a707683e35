/* The subcommands. Each is a file that defines one of these. */
#ifndef PODIUM_CLI_COMMANDS_COMMANDS_H
#define PODIUM_CLI_COMMANDS_COMMANDS_H

#include "options.h"

typedef struct {
  const char *name;
  const char *operands; /* As the help shows them. */
  const char *summary;
  const char *about;
  const char *examples; /* The first line also appears in the general help. */
  Audience audience;
  podium_status (*run)(const Options *options);
} Command;

extern const Command winner_command, rank_command, explain_command, audit_command, feedback_command,
    certificates_command, rules_command, serve_command;

/* These print to standard output, and close it. */
podium_status help_with_all(const Command *const *commands, size_t count);
podium_status help_with(const Command *command);

#endif
