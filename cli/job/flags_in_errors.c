#include "job/flags_in_errors.h"

#include "message.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A row is for the errors that have its code, and its option where it has one. What it leaves out stays as
 * the library has it. */
typedef struct {
  const char *code, *option;
  const char *lead, *message, *advice;
} Wording;

static const Wording wordings[] = {
    {"bad-read-option", .lead = "--"},
    {"decimal-mark", "decimal", .advice = "say which with --decimal, or in the rules"},
    {"no-criterion", "layout",
     .advice = "this begins with a count, so it may be for the built-in rules; `podium rules` lists them, "
               "and -r NAME picks one"},
    {"no-criterion", .advice = "give --by CRITERION, or rules that have `rank by`"},
    {"no-entry", .advice = "name one with `entry COLUMN`, or --entry COLUMN"},
    {"no-judge", .advice = "add `judge COLUMN`, or --judge COLUMN"},
    {"not-a-workbook", .advice = "to have its format detected, leave out --from or `read from`"},
    {"strict", .message = "under --strict, a warning is an error"},
    {"too-many-rows", .advice = "give --top, or write CSV instead"},
};

/* NULL where it has no such fact. */
static const char *fact_of(const podium_diagnostic *diagnostic, const char *name) {
  for (size_t i = 0; i < diagnostic->fact_count; i++)
    if (strcmp(diagnostic->facts[i].name, name) == 0) return diagnostic->facts[i].value;
  return NULL;
}

static const Wording *wording_for(const podium_diagnostic *diagnostic) {
  const char *option = fact_of(diagnostic, "option");
  for (const Wording *row = wordings; row < wordings + COUNT_OF(wordings); row++)
    if (strcmp(row->code, diagnostic->code) == 0 &&
        (!row->option || (option && strcmp(row->option, option) == 0)))
      return row;
  return NULL;
}

static void print_shell_word(FILE *out, const char *word) {
  static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._/-";
  bool is_plain = word[0] && word[0] != '-' && !word[strspn(word, plain)];
  if (!is_plain) fputc('\'', out);
  for (; *word; word++) {
    if (*word == '\'') fputs("'\\'", out);
    fputc(*word, out);
  }
  if (!is_plain) fputc('\'', out);
}

/* The command that the library's proposal comes to, with a line for each statement. */
static void print_example(FILE *out, const podium_diagnostic *diagnostic) {
  const char *file = fact_of(diagnostic, "file");
  if (!fact_of(diagnostic, "statement")) return;
  fputs("\nFor example:\n  podium rank", out);
  if (file && file[0] != '<') {
    fputs(file[0] == '-' ? " ./" : " ", out);
    print_shell_word(out, file);
  }
  for (size_t i = 0; i < diagnostic->fact_count; i++) {
    if (strcmp(diagnostic->facts[i].name, "statement") != 0) continue;
    fputs(" \\\n    -e ", out);
    print_shell_word(out, diagnostic->facts[i].value);
  }
}

char *reword_with_flags(void *context, const podium_diagnostic *diagnostic) {
  (void)context;
  const Wording *wording = wording_for(diagnostic);
  char *words = NULL;
  size_t size = 0;
  FILE *out = wording ? open_memstream(&words, &size) : NULL;
  if (!out) return NULL;
  const char *advice = wording->advice ? wording->advice : diagnostic->advice;
  if (wording->lead) fputs(wording->lead, out);
  fputs(wording->message ? wording->message : diagnostic->message, out);
  if (advice[0]) fprintf(out, "; %s", advice);
  if (diagnostic->details[0]) fprintf(out, "\n%s", diagnostic->details);
  print_example(out, diagnostic);
  bool failed = ferror(out) != 0;
  if (fclose(out) == 0 && !failed) return words;
  free(words);
  return NULL;
}
