/* The command line, taken apart. */
#ifndef PODIUM_CLI_OPTIONS_H
#define PODIUM_CLI_OPTIONS_H

#include <podium.h>

typedef enum {
  OPTION_RULES,
  OPTION_RULE,
  OPTION_BY,
  OPTION_ENTRY,
  OPTION_CONTEST,
  OPTION_JUDGE,
  OPTION_TOP,
  OPTION_TABLE,
  OPTION_FROM,
  OPTION_SHEET,
  OPTION_SEPARATOR,
  OPTION_DECIMAL,
  OPTION_ENCODING,
  OPTION_HEADER_ROW,
  OPTION_NO_HEADER,
  OPTION_KEEP_LAST_ROW,
  OPTION_TO,
  OPTION_OUTPUT,
  OPTION_WHY,
  OPTION_SINCE,
  OPTION_WATCH,
  OPTION_DETAILS,
  OPTION_RAW_TEXT,
  OPTION_VS,
  OPTION_ALL,
  OPTION_PORT,
  OPTION_LISTEN,
  OPTION_HOST,
  OPTION_DATA,
  OPTION_NEW_LINK,
  OPTION_TIME_LIMIT,
  OPTION_MEMORY_LIMIT,
  OPTION_STRICT,
  OPTION_QUIET,
  OPTION_THREADS,
  OPTION_HELP,
  OPTION_VERSION,
  OPTION_COUNT,
} OptionId;

/* The commands that take an option. */
typedef enum {
  FOR_STANDINGS = 1, /* winner and rank */
  FOR_EXPLAIN = 2,
  FOR_AUDIT = 4,
  FOR_RULES = 8,
  FOR_FEEDBACK = 16,
  FOR_CERTIFICATES = 32,
  FOR_SERVE = 64,
  FOR_FORMATS = FOR_STANDINGS | FOR_EXPLAIN | FOR_AUDIT, /* Those that write in more than one. */
  FOR_SHEETS = FOR_FORMATS | FOR_FEEDBACK | FOR_CERTIFICATES,
  FOR_WRITERS = FOR_SHEETS | FOR_RULES,
  FOR_ALL = FOR_WRITERS | FOR_SERVE,
} Audience;

/* Where the library has an option of the same name, which object gets it. */
typedef enum { PASS_NOWHERE, PASS_TO_TALLY, PASS_TO_OUTPUT } Passing;

typedef struct {
  const char *flag;  /* "--rules" */
  const char *value; /* What the help calls its value; NULL for a switch. */
  const char *help;
  Audience audience;
  Passing passing;
  char letter;
  const char *heading; /* Set where the help starts a new group. */
} Option;

extern const Option option_table[OPTION_COUNT];

static inline const char *option_name(const Option *option) { return option->flag + 2; }

typedef struct {
  OptionId id;
  const char *value; /* "yes" for a switch. */
} Given;

typedef struct {
  Given *given; /* In the order typed. */
  size_t given_count;
  const char *last[OPTION_COUNT]; /* Each option's last value, or NULL. */
  const char **words;             /* What is not an option, the command's name first. */
  size_t word_count;
} Options;

/* `options` starts zeroed, and is freed whatever the result. */
podium_status options_parse(Options *options, int argc, char **argv);
void options_free(Options *options);

/* The value of a run of digits; 0 for any other text, SIZE_MAX past that. */
size_t whole_number(const char *text);

#endif
