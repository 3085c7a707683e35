#include "options.h"

#include "message.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#define OPTION(name, value_name, text, ...)                                                                  \
  { .flag = name, .value = value_name, .help = text, .audience = __VA_ARGS__ }

const Option option_table[OPTION_COUNT] = {
    [OPTION_RULES] = OPTION("--rules", "NAME|FILE", "built-in rules, or a rules file (with a . or /)",
                            FOR_SHEETS, .letter = 'r', .heading = "Rules"),
    [OPTION_RULE] =
        OPTION("--rule", "STATEMENT", "one more statement; repeatable", FOR_SHEETS, .letter = 'e'),
    [OPTION_BY] = OPTION("--by", "CRITERION", "what to rank by; repeat it to break ties", FOR_SHEETS),
    [OPTION_ENTRY] = OPTION("--entry", "COLUMN", "what is ranked (default: the first column)", FOR_SHEETS),
    [OPTION_CONTEST] = OPTION("--contest", "COLUMN", "rank each value of this column by itself", FOR_SHEETS),
    [OPTION_JUDGE] = OPTION("--judge", "COLUMN", "who gave each row's marks", FOR_SHEETS),
    [OPTION_TOP] = OPTION("--top", "N", "only the first N, and those level with them", FOR_SHEETS),
    [OPTION_TABLE] = OPTION("--table", "NAME=FILE", "another file for a lookup or a roster", FOR_SHEETS),
    [OPTION_FROM] = OPTION("--from", "FORMAT", "csv, tsv, json, jsonl, xlsx or ods", FOR_SHEETS,
                           PASS_TO_TALLY, .heading = "Reading (detected unless you say)"),
    [OPTION_SHEET] = OPTION("--sheet", "NAME", "a sheet of a workbook; repeatable, or '*' for all",
                            FOR_SHEETS, PASS_TO_TALLY),
    [OPTION_SEPARATOR] = OPTION("--separator", "C", "the character between cells", FOR_SHEETS, PASS_TO_TALLY),
    [OPTION_DECIMAL] = OPTION("--decimal", "C", "the decimal mark, . or ,", FOR_SHEETS, PASS_TO_TALLY),
    [OPTION_ENCODING] =
        OPTION("--encoding", "E", "such as utf-8, utf-16 or windows-1252", FOR_SHEETS, PASS_TO_TALLY),
    [OPTION_HEADER_ROW] =
        OPTION("--header-row", "N", "the row that names the columns", FOR_SHEETS, PASS_TO_TALLY),
    [OPTION_NO_HEADER] =
        OPTION("--no-header", NULL, "no row does: the columns are A, B, C...", FOR_SHEETS, PASS_TO_TALLY),
    [OPTION_KEEP_LAST_ROW] =
        OPTION("--keep-last-row", NULL, "rank a last row named Total or the like", FOR_SHEETS, PASS_TO_TALLY),
    [OPTION_TO] = OPTION("--to", "FORMAT", "table, csv, tsv, json, jsonl, markdown, html, xlsx", FOR_FORMATS,
                         .heading = "Output"),
    [OPTION_OUTPUT] =
        OPTION("--output", "FILE", "write to FILE, whole or not at all", FOR_WRITERS, .letter = 'o'),
    [OPTION_WHY] = OPTION("--why", NULL, "add the columns decided_by and why", FOR_FORMATS, PASS_TO_OUTPUT),
    [OPTION_SINCE] =
        OPTION("--since", "FILE", "add was and move, from these earlier standings", FOR_STANDINGS),
    [OPTION_WATCH] =
        OPTION("--watch", NULL, "rank again whenever a sheet or the rules change", FOR_STANDINGS),
    [OPTION_DETAILS] =
        OPTION("--details", NULL, "html: add marks, judges, warnings and the rules", FOR_STANDINGS),
    [OPTION_RAW_TEXT] = OPTION("--raw-text", NULL, "CSV and TSV without the guard against formulas",
                               FOR_FORMATS, PASS_TO_OUTPUT),
    [OPTION_VS] = OPTION("--vs", "OTHER", "explain: compare with this entry", FOR_EXPLAIN),
    [OPTION_ALL] = OPTION("--all", NULL, "certificates: one for each entry", FOR_CERTIFICATES),
    [OPTION_PORT] = OPTION("--port", "N", "the port (default: 7636); 0 picks a free one", FOR_SERVE,
                           .heading = "Serving"),
    [OPTION_LISTEN] = OPTION("--listen", "ADDRESS", "0.0.0.0 lets phones in (default: 127.0.0.1)", FOR_SERVE),
    [OPTION_HOST] = OPTION("--host", "NAME", "a name to answer under, behind a proxy; repeatable", FOR_SERVE),
    [OPTION_DATA] = OPTION("--data", "FILE", "where the links and the events are kept", FOR_SERVE),
    [OPTION_NEW_LINK] = OPTION("--new-link", NULL, "revoke the link, and print a new one", FOR_SERVE),
    [OPTION_TIME_LIMIT] =
        OPTION("--time-limit", "N", "the seconds that a tally may take (default: 60)", FOR_SERVE),
    [OPTION_MEMORY_LIMIT] =
        OPTION("--memory-limit", "N", "the MiB that a tally may take (default: 2048)", FOR_SERVE),
    [OPTION_STRICT] = OPTION("--strict", NULL, "treat warnings as errors", FOR_SHEETS, .heading = "General"),
    [OPTION_QUIET] = OPTION("--quiet", NULL, "show no warnings and no progress", FOR_WRITERS, .letter = 'q'),
    [OPTION_THREADS] = OPTION("--threads", "N", "how many threads may work (default: one a core)", FOR_SHEETS,
                              PASS_TO_TALLY),
    [OPTION_HELP] = OPTION("--help", NULL, "show this help", FOR_ALL, .letter = 'h'),
    [OPTION_VERSION] = OPTION("--version", NULL, "show the version", FOR_ALL),
};

/* getopt_long returns an option's letter, or this plus its place in the table. */
enum { FIRST_LONG_CODE = 256, WORD_CODE = 1 };

typedef struct {
  char letters[2 * OPTION_COUNT + 3];
  struct option names[OPTION_COUNT + 1];
} Grammar;

static Grammar grammar_of_table(void) {
  /* "-" returns words in their places, whatever POSIXLY_CORRECT says; ":" leaves the messages to us. */
  Grammar grammar = {.letters = "-:"};
  char *letter = grammar.letters + 2;
  for (int id = 0; id < OPTION_COUNT; id++) {
    const Option *option = &option_table[id];
    grammar.names[id] = (struct option){option_name(option), option->value ? required_argument : no_argument,
                                        NULL, FIRST_LONG_CODE + id};
    if (option->letter) *letter++ = option->letter;
    if (option->letter && option->value) *letter++ = ':';
  }
  return grammar;
}

static const Option *option_of_code(int code) {
  for (int id = 0; id < OPTION_COUNT; id++)
    if (code == FIRST_LONG_CODE + id || (code != 0 && code == option_table[id].letter))
      return &option_table[id];
  return NULL;
}

static podium_status refuse_unknown(const char *argument) {
  Shown typed = shown(argument);
  typed.text[strcspn(typed.text, "=")] = '\0';
  Nearest nearest = {.typed = typed.text + strspn(typed.text, "-")};
  for (int id = 0; id < OPTION_COUNT; id++) hint_offer(&nearest, option_name(&option_table[id]));
  if (nearest.name && strlen(nearest.typed) > 1)
    return complain(PODIUM_BAD_REQUEST, "there is no option %s; did you mean --%s?", typed.text,
                    nearest.name);
  return complain(PODIUM_BAD_REQUEST, "there is no option %s; podium --help lists them", typed.text);
}

static podium_status refuse_missing_value(const Option *option) {
  return complain(PODIUM_BAD_REQUEST, "%s needs a value: %s %s", option->flag, option->flag, option->value);
}

static podium_status take(Options *options, const Option *option, const char *value) {
  OptionId id = (OptionId)(option - option_table);
  if (!*value) return refuse_missing_value(option);
  if (id == OPTION_RULES && options->last[id])
    return complain(PODIUM_BAD_REQUEST,
                    "--rules is given twice; name one set of rules, and add to it with -e");
  if (id != OPTION_PORT && option->value && strcmp(option->value, "N") == 0 && whole_number(value) == 0)
    return complain(PODIUM_BAD_REQUEST, "%s needs a whole number from 1 up, not \"%s\"", option->flag,
                    shown(value).text);
  options->given[options->given_count++] = (Given){id, value};
  options->last[id] = value;
  return PODIUM_OK;
}

/* `argument` is the one in which getopt_long found `code`. */
static podium_status take_code(Options *options, int code, const char *argument) {
  if (code == WORD_CODE) {
    options->words[options->word_count++] = optarg;
    return PODIUM_OK;
  }
  const Option *option = option_of_code(code == ':' || code == '?' ? optopt : code);
  if (!option) return refuse_unknown(argument);
  if (code == ':') return refuse_missing_value(option);
  if (code == '?') return complain(PODIUM_BAD_REQUEST, "%s takes no value", option->flag);
  return take(options, option, option->value ? optarg : "yes");
}

podium_status options_parse(Options *options, int argc, char **argv) {
  /* Every letter of an argument such as -qh can be an option. */
  size_t most = 1;
  for (int i = 1; i < argc; i++) most += 1 + (argv[i][0] == '-' ? strlen(argv[i]) : 0);
  options->given = calloc(most, sizeof *options->given);
  options->words = calloc(most, sizeof *options->words);
  if (!options->given || !options->words) return complain_of_memory();

  Grammar grammar = grammar_of_table();
  while (optind < argc) {
    const char *argument = argv[optind];
    int code = getopt_long(argc, argv, grammar.letters, grammar.names, NULL);
    if (code == -1) break;
    podium_status status = take_code(options, code, argument);
    if (status != PODIUM_OK) return status;
  }
  for (int i = optind; i < argc; i++) options->words[options->word_count++] = argv[i];
  return PODIUM_OK;
}

void options_free(Options *options) {
  free(options->given);
  free(options->words);
}

size_t whole_number(const char *text) {
  return text[strspn(text, "0123456789")] == '\0' ? strtoul(text, NULL, 10) : 0;
}
