/* The steps that all the commands with a sheet share: from options to standings, and on to the output. */
#ifndef PODIUM_CLI_JOB_JOB_H
#define PODIUM_CLI_JOB_JOB_H

#include "commands/commands.h"
#include "destination.h"
#include "job/since_file.h"
#include "job/tables.h"
#include "progress.h"

typedef struct Job Job;

/* Where the commands differ. */
typedef struct {
  const Command *command;
  size_t operand_count;                     /* The words between the command's name and its files. */
  const char *default_format;               /* NULL for a table on a terminal and CSV elsewhere. */
  const char *last_statement;               /* Added after all others, unless it is NULL. */
  podium_status (*choose_output)(Job *job); /* For a command that has no formats; otherwise NULL. */
  bool (*prepare)(Job *job);                /* Sets the tally's options; a failure is in the job's error. */
  podium_status (*write)(Job *job);
} Task;

struct Job {
  const Task *task;
  const Options *options;
  const char *format;
  Destination destination;
  Tables tables;
  SinceFile since;
  Watch *watch; /* NULL without --watch. */
  Progress *progress;
  podium_error *error;
  podium_rules *rules;
  podium_tally *tally;
  podium_standings *standings;
  podium_output *output; /* Writes to the destination. */
};

/* Under --watch it writes one result after another. A command has that, or --since, once it is in the
 * option's audience. */
podium_status job_run(const Task *task, const Options *options);

/* An output in the job's format and with its options, dressed for the terminal at `fd` if there is one. */
podium_output *job_output_new(Job *job, int fd, podium_write_fn *write, void *context);

/* A podium_write_fn that writes to the job's destination. */
bool job_write_bytes(void *job, const char *bytes, size_t size);

/* Passes --strict on to the tally. */
bool job_pass_strict(Job *job);

/* Prints the standings' warnings. */
void job_warn(const Job *job);

/* Ends the output after a podium_write_ call that returned `written`. */
podium_status job_commit(Job *job, bool written);

/* Prints the job's error. */
podium_status job_fail(Job *job);

/* A task's `prepare` and `write` for standings. */
bool rank_prepare(Job *job);
podium_status rank_write(Job *job);

#endif
