/* The files behind `lookup` and `roster`. */
#ifndef PODIUM_CLI_JOB_TABLES_H
#define PODIUM_CLI_JOB_TABLES_H

#include "destination.h"
#include "job/watch.h"
#include "options.h"

typedef struct {
  const Options *options;
  const Destination *destination;
  Watch *watch;  /* Is told of each file, unless it is NULL. */
  bool *used;    /* For each option given: a --table that the rules asked for. */
  char *names;   /* All that they asked for, as "a, b". */
  char *at_risk; /* The path of a table that the output would overwrite. */
} Tables;

/* The FILE of NAME=FILE; NULL unless there are both parts. */
const char *table_file(const char *argument);

podium_status tables_start(Tables *tables, const Options *options, const Destination *destination,
                           Watch *watch);

/* A podium_table_fn. */
bool tables_open(void *context, const char *name, const char *file, podium_input **input);

/* Once the tally is finished: refuses a --table that nothing asked for. */
podium_status tables_check(const Tables *tables);

/* Leaves them zeroed. */
void tables_free(Tables *tables);

#endif
