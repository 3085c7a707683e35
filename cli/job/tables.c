#include "job/tables.h"

#include "job/inputs.h"
#include "job/statements.h"
#include "message.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

const char *table_file(const char *argument) {
  const char *equals = strchr(argument, '=');
  return equals && equals > argument && equals[1] ? equals + 1 : NULL;
}

podium_status tables_start(Tables *tables, const Options *options, const Destination *destination,
                           Watch *watch) {
  *tables = (Tables){.options = options, .destination = destination, .watch = watch};
  if (!options->last[OPTION_TABLE]) return PODIUM_OK;
  for (size_t i = 0; i < options->given_count; i++)
    if (options->given[i].id == OPTION_TABLE && !table_file(options->given[i].value))
      return complain(PODIUM_BAD_REQUEST, "--table needs NAME=FILE, such as teams=teams.csv, not \"%s\"",
                      shown(options->given[i].value).text);
  tables->used = calloc(options->given_count + 1, sizeof *tables->used);
  return tables->used ? PODIUM_OK : complain_of_memory();
}

/* Moves past a character, or past a byte that begins none, and returns it in lower case. */
static wint_t next_lower(const char **text) {
  wchar_t character = (unsigned char)**text;
  size_t size = mbrtowc(&character, *text, strlen(*text), &(mbstate_t){0});
  *text += size >= 1 && size <= MB_LEN_MAX ? size : 1;
  return towlower((wint_t)character);
}

/* Whether NAME=FILE has this name, in any letter case of any script. */
static bool has_name(const char *argument, const char *name) {
  locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
  locale_t before = uselocale(utf8);
  bool same = true;
  while (same && *argument != '=' && *name) same = next_lower(&argument) == next_lower(&name);
  uselocale(before);
  if (utf8) freelocale(utf8);
  return same && *argument == '=' && !*name;
}

/* The file that the last --table of this name gives, or NULL. */
static const char *take_override(Tables *tables, const char *name) {
  const char *file = NULL;
  for (size_t i = 0; i < tables->options->given_count; i++) {
    Given given = tables->options->given[i];
    if (given.id != OPTION_TABLE || !has_name(given.value, name)) continue;
    tables->used[i] = true;
    file = table_file(given.value);
  }
  return file;
}

static char *path_beside_rules(const Options *options, const char *file) {
  const char *rules = rules_file(options);
  /* Rules that came through a pipe have no folder. */
  struct stat facts;
  bool is_beside = file[0] != '/' && rules && stat(rules, &facts) == 0 && S_ISREG(facts.st_mode);
  const char *slash = is_beside ? strrchr(rules, '/') : NULL;
  char *path = NULL;
  return asprintf(&path, "%.*s%s", slash ? (int)(slash - rules) + 1 : 0, slash ? rules : "", file) < 0 ? NULL
                                                                                                       : path;
}

static bool note_name(Tables *tables, const char *name) {
  char *names = NULL;
  if (asprintf(&names, "%s%s%s", tables->names ? tables->names : "", tables->names ? ", " : "", name) < 0)
    return false;
  free(tables->names);
  tables->names = names;
  return true;
}

static podium_input *table_input(Tables *tables, const char *name, const char *file) {
  if (!note_name(tables, name)) return NULL;
  const char *override = take_override(tables, name);
  if (override) return watch_note(tables->watch, override) ? input_new(override) : NULL;
  char *path = path_beside_rules(tables->options, file);
  if (!path) return NULL;
  podium_input *input = watch_note(tables->watch, path) ? podium_input_new_file(path) : NULL;
  if (!tables->at_risk && input_is_at_risk(path, tables->destination))
    tables->at_risk = path;
  else
    free(path);
  return input;
}

bool tables_open(void *context, const char *name, const char *file, podium_input **input) {
  *input = table_input(context, name, file);
  return true;
}

podium_status tables_check(const Tables *tables) {
  if (tables->at_risk) return refuse_to_overwrite(tables->at_risk);
  for (size_t i = 0; i < tables->options->given_count; i++) {
    Given given = tables->options->given[i];
    if (given.id != OPTION_TABLE || tables->used[i]) continue;
    Shown name = shown(given.value);
    name.text[strcspn(name.text, "=")] = '\0';
    return complain(PODIUM_BAD_REQUEST,
                    "--table names \"%s\", but the rules have no such lookup or roster; they have %s",
                    name.text, tables->names ? shown(tables->names).text : "none");
  }
  return PODIUM_OK;
}

void tables_free(Tables *tables) {
  free(tables->used);
  free(tables->names);
  free(tables->at_risk);
  *tables = (Tables){0};
}
