/* What a tally may spend, and whether it is still wanted.
 *
 * A thread works under a budget only while it is inside one of that tally's calls, and the threads that it
 * starts work under the same one. Once the budget has stopped, every allocation fails, so the work unwinds as
 * it does when memory runs out. A loop that can go on for long and allocates nothing asks budget_holds. */
#ifndef PODIUM_BASE_BUDGET_H
#define PODIUM_BASE_BUDGET_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Zeroed, it has no limits. */
typedef struct {
  size_t most_milliseconds, most_mebibytes; /* 0 for no limit. */
  uint64_t deadline;                        /* As clock_milliseconds counts. */
  _Atomic int64_t bytes;                    /* In use. They are counted only where there is a limit. */
  atomic_bool is_cancelled, is_out_of_time, is_out_of_memory;
} Budget;

/* Gives it all its time and memory afresh. One that was cancelled stays so. */
void budget_restart(Budget *budget);

static inline bool budget_has_stopped(const Budget *budget) {
  return budget->is_cancelled || budget->is_out_of_time || budget->is_out_of_memory;
}

/* Puts this thread under a budget, or under none for NULL. Returns the one that it was under. */
Budget *budget_switch(Budget *budget);
Budget *budget_current(void);

/* Whether this thread's work may go on. */
bool budget_holds(void);

/* The same, if it takes `size` bytes in place of `block`, which may be NULL. */
bool budget_affords(size_t size, void *block);

/* These count a heap block, which may be NULL, as taken or as given back. */
void budget_charge(void *block);
void budget_refund(void *block);

#endif
