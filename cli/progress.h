/* A line on standard error that shows how far long work has got. A thread of its own draws it, so it appears
 * even while the library waits for input or sorts. Every call accepts NULL, which shows nothing. */
#ifndef PODIUM_CLI_PROGRESS_H
#define PODIUM_CLI_PROGRESS_H

#include <stdint.h>

typedef struct Progress Progress;

/* NULL where standard error is no terminal, or no thread can be had. */
Progress *progress_new(void);
void progress_free(Progress *progress);

/* Names the work that begins now, such as "ranking". The text must outlast the stage. */
void progress_stage(Progress *progress, const char *stage);

/* A podium_progress_fn. */
void progress_advance(void *context, uint64_t done, uint64_t total);

/* Clears the line, which stays clear until the next stage. Call it before printing anything. */
void progress_hide(Progress *progress);

#endif
