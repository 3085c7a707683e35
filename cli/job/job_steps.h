/* The steps of job_run in their order, for taking them more than once. */
#ifndef PODIUM_CLI_JOB_JOB_STEPS_H
#define PODIUM_CLI_JOB_JOB_STEPS_H

#include "job/inputs.h"
#include "job/job.h"

Sheets job_sheets(const Job *job);

/* Chooses the output, and refuses what can be refused before any file is read. */
podium_status job_check(Job *job);
podium_status job_compile(Job *job);
podium_status job_tally(Job *job);
podium_status job_write(Job *job);

/* Frees all that those steps made. */
void job_clear(Job *job);

/* job_repeat.c: takes a job that has passed job_check through the steps whenever its files change. */
podium_status job_repeat(Job *job);

#endif
