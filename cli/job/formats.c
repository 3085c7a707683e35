#include "job/formats.h"

#include "message.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* CSV under one of these endings would be a file that its program cannot open. */
static const char *const foreign_endings[] = {"xls",     "ods", "numbers", "pdf", "docx",
                                              "parquet", "gz",  "zst",     "zip"};

/* The library's formats, but for the bare names that `podium winner` prints when no format is asked for. */
static bool can_be_asked_for(const char *format) { return strcmp(format, "winners") != 0; }

static bool command_writes(const Command *command, const char *format) {
  podium_report report = command->audience == FOR_AUDIT     ? PODIUM_AUDIT
                         : command->audience == FOR_EXPLAIN ? PODIUM_EXPLANATION
                                                            : PODIUM_STANDINGS;
  return can_be_asked_for(format) && podium_format_writes(format, report);
}

static const char *format_with_ending(const char *ending) {
  for (size_t i = 0; podium_format_name(i); i++) {
    const char *format = podium_format_name(i);
    for (size_t k = 0; podium_format_ending(format, k); k++)
      if (strcasecmp(ending, podium_format_ending(format, k)) == 0) return format;
  }
  return NULL;
}

static podium_status refuse(const Command *command, const char *lead, const char *wanted) {
  char list[256] = "";
  for (size_t i = 0; podium_format_name(i); i++) {
    size_t size = strlen(list);
    if (command_writes(command, podium_format_name(i)))
      (void)snprintf(list + size, sizeof list - size, "%s%s", size > 0 ? ", " : "", podium_format_name(i));
  }
  return complain(PODIUM_BAD_REQUEST, "%s does not write %s%s; give --to one of %s", command->name, lead,
                  shown(wanted).text, list);
}

static podium_status accept(const char *found, const Command *command, const char **format) {
  *format = found;
  return command_writes(command, found) ? PODIUM_OK : refuse(command, "", found);
}

static podium_status by_name(const char *name, const Command *command, const char **format) {
  Nearest nearest = {.typed = name};
  for (size_t i = 0; podium_format_name(i); i++) {
    const char *known = podium_format_name(i);
    if (can_be_asked_for(known) && strcasecmp(name, known) == 0) return accept(known, command, format);
    if (command_writes(command, known)) hint_offer(&nearest, known);
  }
  const char *found = format_with_ending(name);
  if (found) return accept(found, command, format);
  if (!nearest.name) return refuse(command, "", name);
  return complain(PODIUM_BAD_REQUEST, "there is no format \"%s\"; did you mean --to %s?", shown(name).text,
                  nearest.name);
}

podium_status format_asked(const Options *options, const Command *command, const char **format) {
  *format = NULL;
  if (options->last[OPTION_TO]) return by_name(options->last[OPTION_TO], command, format);
  const char *dot = options->last[OPTION_OUTPUT] ? strrchr(options->last[OPTION_OUTPUT], '.') : NULL;
  if (!dot) return PODIUM_OK;
  for (size_t i = 0; i < COUNT_OF(foreign_endings); i++)
    if (strcasecmp(dot + 1, foreign_endings[i]) == 0) return refuse(command, "files that end in ", dot);
  const char *found = format_with_ending(dot + 1);
  return found ? accept(found, command, format) : PODIUM_OK;
}
