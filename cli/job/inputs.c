#include "job/inputs.h"

#include "job/statements.h"
#include "job/tables.h"
#include "message.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char standard_input_name[] = "<stdin>";

Sheets sheets_named(const Options *options, size_t first) {
  static const char *const standard_input[] = {"-"};
  return first < options->word_count ? (Sheets){options->words + first, options->word_count - first}
                                     : (Sheets){standard_input, 1};
}

bool is_standard_input(const char *path) { return strcmp(path, "-") == 0; }

const char *input_name(const char *path) { return is_standard_input(path) ? standard_input_name : path; }

podium_input *input_new(const char *path) {
  return is_standard_input(path) ? podium_input_new_fd(standard_input_name, STDIN_FILENO)
                                 : podium_input_new_file(path);
}

/* A file that cannot be examined is left for the reader to report. */
static bool examine(const char *path, struct stat *facts) {
  return (is_standard_input(path) ? fstat(STDIN_FILENO, facts) : stat(path, facts)) == 0;
}

bool input_is_at_risk(const char *path, const Destination *destination) {
  struct stat facts;
  if (!examine(path, &facts)) return false;
  return S_ISDIR(facts.st_mode) ? destination_is_in(destination, path) : destination_is(destination, &facts);
}

podium_status refuse_to_overwrite(const char *path) {
  struct stat facts;
  if (examine(path, &facts) && S_ISDIR(facts.st_mode))
    return complain(PODIUM_BAD_REQUEST,
                    "the output would be among the sheets of the folder %s; write to another folder",
                    shown(path).text);
  return complain(PODIUM_BAD_REQUEST, "the output would overwrite the input %s; write to another file",
                  shown(input_name(path)).text);
}

static podium_status check(const char *path, const Destination *destination, bool *standard_input_taken) {
  if (is_standard_input(path) && *standard_input_taken)
    return complain(PODIUM_BAD_REQUEST,
                    "standard input can be read only once; name a file for the other use");
  if (podium_builtin_text(path) && access(path, F_OK) != 0)
    return complain(PODIUM_SYSTEM_ERROR, "there is no file %s; for the built-in rules, write -r %s", path,
                    path);
  *standard_input_taken |= is_standard_input(path);
  return input_is_at_risk(path, destination) ? refuse_to_overwrite(path) : PODIUM_OK;
}

typedef struct {
  dev_t device;
  ino_t inode;
  size_t index;
} Identity;

static int compare_identities(const void *left, const void *right) {
  const Identity *a = left;
  const Identity *b = right;
  if (a->device != b->device) return a->device < b->device ? -1 : 1;
  if (a->inode != b->inode) return a->inode < b->inode ? -1 : 1;
  return (a->index > b->index) - (a->index < b->index);
}

/* Overlapping patterns, as in `final.csv *.csv`, would double some marks unnoticed. */
static podium_status warn_of_repeat(Sheets sheets, const Options *options) {
  bool strict = options->last[OPTION_STRICT] != NULL;
  if (sheets.count < 2 || (options->last[OPTION_QUIET] && !strict)) return PODIUM_OK;
  Identity *files = calloc(sheets.count, sizeof *files);
  if (!files) return complain_of_memory();
  size_t count = 0;
  for (size_t i = 0; i < sheets.count; i++) {
    struct stat facts;
    if (examine(sheets.paths[i], &facts)) files[count++] = (Identity){facts.st_dev, facts.st_ino, i};
  }
  qsort(files, count, sizeof *files, compare_identities);
  size_t repeat = sheets.count;
  for (size_t i = 1; i < count; i++)
    if (files[i].device == files[i - 1].device && files[i].inode == files[i - 1].inode &&
        files[i].index < repeat)
      repeat = files[i].index;
  free(files);
  if (repeat == sheets.count) return PODIUM_OK;
  return complain(strict ? PODIUM_BAD_DATA : PODIUM_OK,
                  "%s%s is named more than once, so its rows count more than once",
                  strict ? "" : "warning: ", shown(input_name(sheets.paths[repeat])).text);
}

static podium_status check_not_rules(const char *path) {
  const char *ending = strrchr(path, '.');
  if (!ending || strcmp(ending, ".podium") != 0) return PODIUM_OK;
  return complain(PODIUM_BAD_REQUEST, "%s is a rules file, not a score sheet; put -r before it",
                  shown(path).text);
}

podium_status inputs_check(Sheets sheets, const Options *options, const Destination *destination) {
  /* The earlier standings are read before anything is written, so the output may replace them. */
  bool taken = options->last[OPTION_SINCE] && is_standard_input(options->last[OPTION_SINCE]);
  const char *rules = rules_file(options);
  podium_status status = rules ? check(rules, destination, &taken) : PODIUM_OK;
  for (size_t i = 0; i < sheets.count && status == PODIUM_OK; i++) {
    if (!options->last[OPTION_FROM]) status = check_not_rules(sheets.paths[i]);
    if (status == PODIUM_OK) status = check(sheets.paths[i], destination, &taken);
  }
  for (size_t i = 0; i < options->given_count && status == PODIUM_OK; i++)
    if (options->given[i].id == OPTION_TABLE)
      status = check(table_file(options->given[i].value), destination, &taken);
  return status == PODIUM_OK ? warn_of_repeat(sheets, options) : status;
}
