/* The podium command: finds the subcommand, and runs it. */
#include "commands/commands.h"
#include "destination.h"
#include "message.h"
#include "terminal.h"

#include <gmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const Command *const commands[] = {&winner_command, &rank_command,     &explain_command,
                                          &audit_command,  &feedback_command, &certificates_command,
                                          &rules_command,  &serve_command};

/* GMP cannot be told of a failure, and would abort. */
static void *or_exit(void *block) {
  if (block) return block;
  destination_abandon();
  /* Other threads are still at work: the lock keeps them quiet, and no exit handler may run. */
  flockfile(stderr);
  if (terminal_is_capable(STDERR_FILENO)) fputs("\r\033[K", stderr);
  _exit((int)complain_of_memory());
}

static void *allocate_for_gmp(size_t size) { return or_exit(malloc(size)); }

static void *resize_for_gmp(void *block, size_t old_size, size_t size) {
  (void)old_size;
  return or_exit(realloc(block, size));
}

static const Command *command_named(const char *name) {
  for (size_t i = 0; i < COUNT_OF(commands); i++)
    if (strcmp(name, commands[i]->name) == 0) return commands[i];
  return NULL;
}

static podium_status refuse_command(const char *name) {
  Shown typed = shown(name);
  Nearest nearest = {.typed = name};
  for (size_t i = 0; i < COUNT_OF(commands); i++) hint_offer(&nearest, commands[i]->name);
  if (strpbrk(name, "./"))
    return complain(PODIUM_BAD_REQUEST, "a command comes before the file, as in: podium rank %s", typed.text);
  if (podium_builtin_text(name))
    return complain(PODIUM_BAD_REQUEST,
                    "built-in rules come after a command, as in: podium winner -r %s FILE", name);
  if (nearest.name)
    return complain(PODIUM_BAD_REQUEST, "there is no command \"%s\"; did you mean %s?", typed.text,
                    nearest.name);
  return complain(PODIUM_BAD_REQUEST, "there is no command \"%s\"; podium --help lists them", typed.text);
}

static podium_status dispatch(const Options *options) {
  if (options->last[OPTION_VERSION]) {
    printf("podium %s\n", podium_version());
    return standard_output_close();
  }
  /* The words end in NULL. */
  bool begins_with_help = options->words[0] && strcmp(options->words[0], "help") == 0;
  bool wants_help = begins_with_help || options->last[OPTION_HELP];
  const char *name = options->words[begins_with_help ? 1 : 0];
  if (!name && wants_help) return help_with_all(commands, COUNT_OF(commands));
  if (!name)
    return complain(PODIUM_BAD_REQUEST,
                    "name a command, as in: podium rank scores.csv; podium --help lists them");
  const Command *command = command_named(name);
  if (!command) return refuse_command(name);
  if (wants_help) return help_with(command);
  for (int id = 0; id < OPTION_COUNT; id++)
    if (options->last[id] && !(option_table[id].audience & command->audience))
      return complain(PODIUM_BAD_REQUEST, "%s has no option %s; podium %s --help lists those it has", name,
                      option_table[id].flag, name);
  return command->run(options);
}

int main(int argc, char **argv) {
  mp_set_memory_functions(allocate_for_gmp, resize_for_gmp, NULL);
  Options options = {0};
  podium_status status = options_parse(&options, argc, argv);
  if (status == PODIUM_OK) status = dispatch(&options);
  options_free(&options);
  return (int)status;
}
