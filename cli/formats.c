#include "formats.h"

#include "message.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct {
  const char *name;
  const char *endings[2];
  unsigned audience;
} Format;

static const Format formats[] = {
    {"table", {NULL}, FOR_SHEETS},
    {"csv", {"csv"}, FOR_STANDINGS},
    {"tsv", {"tsv"}, FOR_STANDINGS},
    {"json", {"json"}, FOR_SHEETS},
    {"jsonl", {"jsonl", "ndjson"}, FOR_STANDINGS},
    {"markdown", {"md", "markdown"}, FOR_STANDINGS},
    {"html", {"html", "htm"}, FOR_STANDINGS | FOR_AUDIT},
    {"xlsx", {"xlsx"}, FOR_STANDINGS},
};

/* CSV under one of these endings would be a file that its program cannot open. */
static const char *const foreign_endings[] = {"xls",     "ods", "numbers", "pdf", "docx",
                                              "parquet", "gz",  "zst",     "zip"};

static const Format *format_with_ending(const char *ending) {
  for (size_t i = 0; i < COUNT_OF(formats); i++)
    for (size_t j = 0; j < COUNT_OF(formats[i].endings); j++)
      if (formats[i].endings[j] && strcasecmp(ending, formats[i].endings[j]) == 0) return &formats[i];
  return NULL;
}

static podium_status refuse(const Command *command, const char *lead, const char *wanted) {
  char list[128] = "";
  size_t size = 0;
  for (size_t i = 0; i < COUNT_OF(formats); i++)
    if (formats[i].audience & command->audience)
      size +=
          (size_t)snprintf(list + size, sizeof list - size, "%s%s", size > 0 ? ", " : "", formats[i].name);
  return complain(PODIUM_BAD_REQUEST, "%s does not write %s%s; give --to one of %s", command->name, lead,
                  shown(wanted).text, list);
}

static podium_status accept(const Format *found, const Command *command, const char **format) {
  *format = found->name;
  return found->audience & command->audience ? PODIUM_OK : refuse(command, "", found->name);
}

static podium_status by_name(const char *name, const Command *command, const char **format) {
  Nearest nearest = {.typed = name};
  for (size_t i = 0; i < COUNT_OF(formats); i++) {
    if (strcasecmp(name, formats[i].name) == 0) return accept(&formats[i], command, format);
    if (formats[i].audience & command->audience) hint_offer(&nearest, formats[i].name);
  }
  const Format *found = format_with_ending(name);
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
  const Format *found = format_with_ending(dot + 1);
  return found ? accept(found, command, format) : PODIUM_OK;
}
