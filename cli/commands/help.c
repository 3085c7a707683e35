#include "commands/commands.h"
#include "destination.h"

#include <stdio.h>
#include <string.h>

static void print_options(Audience audience) {
  const char *heading = NULL;
  for (int id = 0; id < OPTION_COUNT; id++) {
    const Option *option = &option_table[id];
    if (option->heading) heading = option->heading;
    if (!(option->audience & audience)) continue;
    if (heading) printf("\n%s:\n", heading);
    heading = NULL;
    char letter[] = {'-', option->letter, ',', '\0'};
    printf("  %3s %s %-*s  %s\n", option->letter ? letter : "", option->flag, 18 - (int)strlen(option->flag),
           option->value ? option->value : "", option->help);
  }
}

static int line_size(const char *text) { return (int)strcspn(text, "\n"); }

podium_status help_with_all(const Command *const *commands, size_t count) {
  puts("podium turns score sheets into standings, exactly.\n\n"
       "Usage: podium COMMAND [OPTIONS] [FILE...]\n\n"
       "Commands:");
  for (size_t i = 0; i < count; i++) printf("  %-12s  %s\n", commands[i]->name, commands[i]->summary);
  puts("\nExamples:");
  for (size_t i = 0; i < count; i++)
    printf("  %.*s\n", line_size(commands[i]->examples), commands[i]->examples);
  puts("\nA FILE is CSV, TSV, JSON, xlsx or ods, or a folder or a zip of such files.\n"
       "Several are read as one sheet; none, or -, is standard input.");
  print_options(FOR_ALL);
  puts("\nExit status: 0 a result, 1 bad data, 2 bad options or rules, 3 a refused tie,\n"
       "4 a failure of the system.\n\n"
       "More: podium COMMAND --help, man podium, and for the rules man 5 podium.");
  return standard_output_close();
}

podium_status help_with(const Command *command) {
  printf("Usage: podium %s %s\n\n%s\nExamples:\n", command->name, command->operands, command->about);
  for (const char *line = command->examples; *line; line += line_size(line) + 1)
    printf("  %.*s\n", line_size(line), line);
  print_options(command->audience);
  return standard_output_close();
}
