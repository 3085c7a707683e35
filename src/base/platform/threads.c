#include "base/platform/threads.h"

#include "base/budget.h"
#include "base/memory.h"

#include <sched.h>
#include <unistd.h>

/* A turn usually comes sooner than a sleeping thread could wake. */
enum { SPINS_BEFORE_SLEEP = 1 << 16 };

size_t threads_available(void) {
  long count = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) count = CPU_COUNT(&allowed);
#endif
  return count < 1 ? 1 : size_min((size_t)count, MOST_THREADS);
}

typedef struct {
  ThreadJob *run;
  void *context;
  size_t jobs;
  Budget *budget;
  atomic_size_t next_job, next_thread;
  atomic_bool failed;
} Workers;

static void *work(void *argument) {
  Workers *workers = argument;
  (void)budget_switch(workers->budget);
  size_t thread = workers->next_thread++;
  while (!workers->failed) {
    size_t job = workers->next_job++;
    if (job >= workers->jobs) break;
    if (!workers->run(workers->context, job, thread)) workers->failed = true;
  }
  return NULL;
}

bool threads_run(size_t threads, size_t jobs, ThreadJob *run, void *context) {
  Workers workers = {.run = run, .context = context, .jobs = jobs, .budget = budget_current()};
  pthread_t helpers[MOST_THREADS];
  size_t wanted = size_min(size_min(threads, jobs), MOST_THREADS);
  size_t started = 0;
  while (started + 1 < wanted && pthread_create(&helpers[started], NULL, work, &workers) == 0) started++;
  work(&workers);
  for (size_t i = 0; i < started; i++) pthread_join(helpers[i], NULL);
  return !workers.failed;
}

typedef struct {
  RangeJob *run;
  void *context;
  size_t count;
} Ranges;

static bool run_range(void *context, size_t job, size_t thread) {
  (void)thread;
  const Ranges *ranges = context;
  return ranges->run(ranges->context, job * RANGE_ITEMS, size_min((job + 1) * RANGE_ITEMS, ranges->count));
}

bool threads_share(size_t threads, size_t count, RangeJob *run, void *context) {
  return threads_run(threads, threads_range_count(count), run_range, &(Ranges){run, context, count});
}

void sequencer_wait(Sequencer *sequencer, size_t job) {
  for (int spin = 0; spin < SPINS_BEFORE_SLEEP; spin++)
    if (atomic_load_explicit(&sequencer->next, memory_order_acquire) == job) return;
  pthread_mutex_lock(&sequencer->lock);
  while (sequencer->next != job) pthread_cond_wait(&sequencer->moved, &sequencer->lock);
  pthread_mutex_unlock(&sequencer->lock);
}

void sequencer_pass(Sequencer *sequencer) {
  pthread_mutex_lock(&sequencer->lock);
  sequencer->next++;
  pthread_cond_broadcast(&sequencer->moved);
  pthread_mutex_unlock(&sequencer->lock);
}

void sequencer_free(Sequencer *sequencer) {
  pthread_mutex_destroy(&sequencer->lock);
  pthread_cond_destroy(&sequencer->moved);
}
