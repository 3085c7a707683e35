#include "job/statements.h"

#include "message.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Past the library's limit in any encoding, so that it is the library that refuses a file and names it. */
enum { MOST_RULES_READ = 4 << 20 };

const char *rules_file(const Options *options) {
  const char *rules = options->last[OPTION_RULES];
  return rules && strpbrk(rules, "./") ? rules : NULL;
}

podium_status builtin_rules(const char *name, const char **text) {
  *text = podium_builtin_text(name);
  if (*text) return PODIUM_OK;
  Shown typed = shown(name);
  Nearest nearest = {.typed = name};
  for (size_t i = 0; podium_builtin_name(i); i++) hint_offer(&nearest, podium_builtin_name(i));
  if (nearest.name)
    return complain(PODIUM_BAD_REQUEST, "there are no built-in rules \"%s\"; did you mean %s?", typed.text,
                    nearest.name);
  return complain(PODIUM_BAD_REQUEST,
                  "there are no built-in rules \"%s\"; podium rules lists them, and a file of that name is "
                  "-r ./%s",
                  typed.text, typed.text);
}

static podium_status add(podium_rules *rules, const char *name, const char *text, size_t size,
                         podium_error *error) {
  return podium_rules_add(rules, name, text, size, error) ? PODIUM_OK : complain_of(error);
}

static podium_status add_file(podium_rules *rules, const char *path, podium_error *error) {
  char *text = malloc(MOST_RULES_READ);
  if (!text) return complain_of_memory();
  FILE *file = fopen(path, "rbe");
  size_t size = file ? fread(text, 1, MOST_RULES_READ, file) : 0;
  podium_status status = file && !ferror(file) ? add(rules, path, text, size, error)
                                               : complain(PODIUM_SYSTEM_ERROR, "cannot read the rules %s: %s",
                                                          shown(path).text, strerror(errno));
  if (file) (void)fclose(file);
  free(text);
  return status;
}

static podium_status add_named(podium_rules *rules, const Options *options, podium_error *error) {
  const char *name = options->last[OPTION_RULES];
  if (!name) return PODIUM_OK;
  if (rules_file(options)) return add_file(rules, name, error);
  const char *text = NULL;
  podium_status status = builtin_rules(name, &text);
  return status == PODIUM_OK ? add(rules, name, text, strlen(text), error) : status;
}

static void print_column(FILE *out, const char *name) {
  fputc('`', out);
  for (; *name; name++) {
    if (*name == '`') fputc('`', out);
    fputc(*name, out);
  }
  fputc('`', out);
}

/* --entry first --entry last names both columns. Were the second to replace the first, namesakes would be
 * added up without a word. */
static void print_columns(FILE *out, const Options *options, size_t last) {
  const char *joiner = "";
  for (size_t i = 0; i <= last; i++) {
    if (options->given[i].id != options->given[last].id) continue;
    fputs(joiner, out);
    print_column(out, options->given[i].value);
    joiner = ", ";
  }
}

/* For an option that has the name of its statement. */
static podium_status add_spelled_out(podium_rules *rules, const Options *options, size_t index,
                                     podium_error *error) {
  Given given = options->given[index];
  const Option *option = &option_table[given.id];
  char *text = NULL;
  size_t size = 0;
  FILE *out = open_memstream(&text, &size);
  if (!out) return complain_of_memory();
  fprintf(out, "%s ", option_name(option));
  if (given.id == OPTION_TOP)
    fputs(given.value, out);
  else
    print_columns(out, options, index);
  bool failed = ferror(out) != 0;
  podium_status status = fclose(out) != 0 || failed || !text ? complain_of_memory()
                                                             : add(rules, option->flag, text, size, error);
  free(text);
  return status;
}

podium_status statements_add(podium_rules *rules, const Options *options, podium_error *error) {
  podium_status status = add_named(rules, options, error);
  for (size_t i = 0; i < options->given_count && status == PODIUM_OK; i++) {
    OptionId id = options->given[i].id;
    const char *value = options->given[i].value;
    if (id == OPTION_RULE)
      status = add(rules, "-e", value, strlen(value), error);
    else if (id == OPTION_BY && !podium_rules_add_criterion(rules, "--by", value, error))
      status = complain_of(error);
    else if (id == OPTION_ENTRY || id == OPTION_CONTEST || id == OPTION_JUDGE || id == OPTION_TOP)
      status = add_spelled_out(rules, options, i, error);
  }
  return status;
}
