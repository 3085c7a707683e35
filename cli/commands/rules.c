#include "commands/commands.h"
#include "destination.h"
#include "job/statements.h"
#include "message.h"

#include <stdio.h>
#include <string.h>

/* A line for each: its name, and the title that its rules give. */
static void write_list(Destination *destination) {
  static const char keyword[] = "title ";
  const char *name = NULL;
  for (size_t i = 0; (name = podium_builtin_name(i)); i++) {
    const char *line = podium_builtin_text(name);
    while (*line && strncmp(line, keyword, strlen(keyword)) != 0) {
      line += strcspn(line, "\n");
      line += strspn(line, "\n");
    }
    const char *title = *line ? line + strlen(keyword) : line;
    title += strspn(title, " \"");
    char row[256];
    (void)snprintf(row, sizeof row, "%-*s%.*s\n", *title ? 12 : 0, name, (int)strcspn(title, "\"\n"), title);
    (void)destination_write(destination, row, strlen(row));
  }
}

static podium_status run(const Options *options) {
  if (options->word_count > 2) return complain(PODIUM_BAD_REQUEST, "rules takes one NAME at most");
  const char *text = NULL;
  podium_status status = options->word_count == 2 ? builtin_rules(options->words[1], &text) : PODIUM_OK;
  Destination destination;
  if (status == PODIUM_OK) status = destination_choose(&destination, options->last[OPTION_OUTPUT]);
  if (status == PODIUM_OK) status = destination_open(&destination);
  if (status != PODIUM_OK) return status;
  if (text)
    (void)destination_write(&destination, text, strlen(text));
  else
    write_list(&destination);
  return destination_commit(&destination);
}

const Command rules_command = {
    .name = "rules",
    .operands = "[NAME]",
    .summary = "list the built-in rules, or print one to start from",
    .about = "Lists the built-in rules. With a NAME, prints those rules as a file that you can\n"
             "change and hand to -r.\n",
    .examples = "podium rules olympic -o medals.podium\n"
                "podium rules\n",
    .audience = FOR_RULES,
    .run = run,
};
