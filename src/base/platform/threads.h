/* Sharing work among threads. */
#ifndef PODIUM_BASE_PLATFORM_THREADS_H
#define PODIUM_BASE_PLATFORM_THREADS_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

enum { MOST_THREADS = 256 };

/* The cores that this process may use. */
size_t threads_available(void);

/* `thread` is below the number asked for, and no two calls at once have the same one. */
typedef bool ThreadJob(void *context, size_t job, size_t thread);

/* Runs jobs 0 to `jobs` - 1, started in that order, on up to `threads` threads, this one included. If a
 * thread cannot be started, the others do its share. After a job returns false no more are started. */
bool threads_run(size_t threads, size_t jobs, ThreadJob *run, void *context);

typedef bool RangeJob(void *context, size_t from, size_t to);

/* Shares out items 0 to `count` - 1 in the same way, in ranges of RANGE_ITEMS and then the rest. */
enum { RANGE_ITEMS = 1 << 15 };
bool threads_share(size_t threads, size_t count, RangeJob *run, void *context);

static inline size_t threads_range_count(size_t count) { return (count + RANGE_ITEMS - 1) / RANGE_ITEMS; }

/* Lets numbered jobs pass a point one at a time, in order. Every number from 0 up must take its turn. */
typedef struct {
  pthread_mutex_t lock;
  pthread_cond_t moved;
  atomic_size_t next;
} Sequencer;

#define SEQUENCER_INITIALIZER                                                                                \
  { PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0 }

void sequencer_wait(Sequencer *sequencer, size_t job);
void sequencer_pass(Sequencer *sequencer);
void sequencer_free(Sequencer *sequencer);

#endif
