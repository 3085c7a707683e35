#include "progress.h"

#include "terminal.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { TICKS_A_SECOND = 10, NANOSECONDS = 1000000000, BAR_WIDTH = 30 };

struct Progress {
  pthread_t thread;
  pthread_mutex_t lock; /* Over all that follows, and over drawing. */
  pthread_cond_t ended;
  const char *stage; /* NULL while hidden. */
  uint64_t done, total;
  bool drawn, ending;
};

static void draw(Progress *progress, unsigned tick) {
  char bar[BAR_WIDTH + 1] = {0};
  char amount[32];
  memset(bar, '.', BAR_WIDTH);
  if (progress->total > 0) {
    double share = progress->done < progress->total ? (double)progress->done / (double)progress->total : 1;
    memset(bar, '#', (size_t)(share * BAR_WIDTH));
    (void)snprintf(amount, sizeof amount, "%d%%", (int)(share * 100));
  } else {
    /* With no end in sight, a block travels along the bar. */
    for (unsigned i = 0; i < 3; i++) bar[(tick + i) % BAR_WIDTH] = '#';
    if (progress->done > 0)
      (void)snprintf(amount, sizeof amount, "%.1f MB", (double)progress->done / 1e6);
    else
      (void)snprintf(amount, sizeof amount, "%u s", tick / TICKS_A_SECOND);
  }
  char line[128];
  (void)snprintf(line, sizeof line, "%s [%s] %s", progress->stage, bar, amount);
  /* A line that wrapped could not be cleared. */
  size_t width = terminal_width(STDERR_FILENO);
  if (width > 0 && width < sizeof line) line[width - 1] = '\0';
  fprintf(stderr, "\r%s\033[K", line);
  progress->drawn = true;
}

static bool in_background(void) {
  pid_t foreground = tcgetpgrp(STDERR_FILENO);
  return foreground > 0 && foreground != getpgrp();
}

static void *keep_drawing(void *context) {
  Progress *progress = context;
  pthread_mutex_lock(&progress->lock);
  for (unsigned tick = 0; !progress->ending; tick++) {
    if (tick >= TICKS_A_SECOND && progress->stage && !in_background()) draw(progress, tick);
    struct timespec next;
    clock_gettime(CLOCK_REALTIME, &next);
    next.tv_nsec += NANOSECONDS / TICKS_A_SECOND;
    next.tv_sec += next.tv_nsec / NANOSECONDS;
    next.tv_nsec %= NANOSECONDS;
    pthread_cond_timedwait(&progress->ended, &progress->lock, &next);
  }
  pthread_mutex_unlock(&progress->lock);
  return NULL;
}

Progress *progress_new(void) {
  Progress *progress = terminal_is_capable(STDERR_FILENO) ? malloc(sizeof *progress) : NULL;
  if (!progress) return NULL;
  *progress = (Progress){.lock = PTHREAD_MUTEX_INITIALIZER, .ended = PTHREAD_COND_INITIALIZER};
  /* The thread takes no signals, which destination_open relies on. */
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  bool started = pthread_create(&progress->thread, NULL, keep_drawing, progress) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (started) return progress;
  free(progress);
  return NULL;
}

void progress_free(Progress *progress) {
  if (!progress) return;
  progress_hide(progress);
  pthread_mutex_lock(&progress->lock);
  progress->ending = true;
  pthread_cond_signal(&progress->ended);
  pthread_mutex_unlock(&progress->lock);
  pthread_join(progress->thread, NULL);
  free(progress);
}

void progress_stage(Progress *progress, const char *stage) {
  if (!progress) return;
  pthread_mutex_lock(&progress->lock);
  progress->stage = stage;
  progress->done = progress->total = 0;
  if (!stage && progress->drawn) {
    fputs("\r\033[K", stderr);
    progress->drawn = false;
  }
  pthread_mutex_unlock(&progress->lock);
}

void progress_advance(void *context, uint64_t done, uint64_t total) {
  Progress *progress = context;
  if (!progress) return;
  pthread_mutex_lock(&progress->lock);
  progress->done = done;
  progress->total = total;
  pthread_mutex_unlock(&progress->lock);
}

void progress_hide(Progress *progress) { progress_stage(progress, NULL); }
