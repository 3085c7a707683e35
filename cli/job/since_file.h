/* The file that --since names, as it was when the command started. The output may replace it later. */
#ifndef PODIUM_CLI_JOB_SINCE_FILE_H
#define PODIUM_CLI_JOB_SINCE_FILE_H

#include "options.h"

typedef struct {
  const char *name; /* NULL without --since. */
  char *bytes;      /* Release them with free(). */
  size_t size;
} SinceFile;

/* `file` starts zeroed. */
podium_status since_file_load(SinceFile *file, const Options *options);

/* Hands the file to the tally, if there is one. */
bool since_file_pass(const SinceFile *file, podium_tally *tally, podium_error *error);

#endif
