#include "base/platform/threads.h"

#include "base/budget.h"
#include "base/memory.h"

#include <sched.h>
#include <unistd.h>

/* A turn usually comes sooner than a sleeping thread could wake. */
enum { SPINS_BEFORE_SLEEP = 1 << 16 };

size_t threads_available(void) {
  long count = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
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
} Crew;

static void *work(void *argument) {
  Crew *crew = argument;
  (void)budget_switch(crew->budget);
  size_t thread = crew->next_thread++;
  while (!crew->failed) {
    size_t job = crew->next_job++;
    if (job >= crew->jobs) break;
    if (!crew->run(crew->context, job, thread)) crew->failed = true;
  }
  return NULL;
}

bool threads_run(size_t threads, size_t jobs, ThreadJob *run, void *context) {
  Crew crew = {.run = run, .context = context, .jobs = jobs, .budget = budget_current()};
  pthread_t helpers[MOST_THREADS];
  size_t wanted = size_min(size_min(threads, jobs), MOST_THREADS);
  size_t started = 0;
  while (started + 1 < wanted && pthread_create(&helpers[started], NULL, work, &crew) == 0) started++;
  work(&crew);
  for (size_t i = 0; i < started; i++) pthread_join(helpers[i], NULL);
  return !crew.failed;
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

void sequencer_wait(Sequencer *turns, size_t job) {
  for (int spin = 0; spin < SPINS_BEFORE_SLEEP; spin++)
    if (atomic_load_explicit(&turns->next, memory_order_acquire) == job) return;
  pthread_mutex_lock(&turns->lock);
  while (turns->next != job) pthread_cond_wait(&turns->moved, &turns->lock);
  pthread_mutex_unlock(&turns->lock);
}

void sequencer_pass(Sequencer *turns) {
  pthread_mutex_lock(&turns->lock);
  turns->next++;
  pthread_cond_broadcast(&turns->moved);
  pthread_mutex_unlock(&turns->lock);
}

void sequencer_free(Sequencer *turns) {
  pthread_mutex_destroy(&turns->lock);
  pthread_cond_destroy(&turns->moved);
}
