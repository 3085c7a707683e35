/* The files that the command line names for reading. "-" is standard input. */
#ifndef PODIUM_CLI_JOB_INPUTS_H
#define PODIUM_CLI_JOB_INPUTS_H

#include "destination.h"
#include "options.h"

typedef struct {
  const char *const *paths;
  size_t count;
} Sheets;

/* The words from `first` on, or standard input where there are none. */
Sheets sheets_named(const Options *options, size_t first);

bool is_standard_input(const char *path);

/* What messages call it. */
const char *input_name(const char *path);

podium_input *input_new(const char *path);

/* Refuses to read standard input twice, and to write over a sheet, the rules or a --table, or into a folder
 * of sheets. Warns of a sheet that is named twice. */
podium_status inputs_check(Sheets sheets, const Options *options, const Destination *destination);

/* Whether the output would overwrite this file, or become a part of this folder. */
bool input_is_at_risk(const char *path, const Destination *destination);

/* The refusal for an input that is at risk. */
podium_status refuse_to_overwrite(const char *path);

#endif
