#include "base/budget.h"

#include "base/platform/meters.h"

static _Thread_local Budget *current;

void budget_restart(Budget *budget) {
  if (budget->most_milliseconds > 0) budget->deadline = clock_milliseconds() + budget->most_milliseconds;
  budget->bytes = 0;
  budget->is_out_of_time = false;
  budget->is_out_of_memory = false;
}

Budget *budget_switch(Budget *budget) {
  Budget *before = current;
  current = budget;
  return before;
}

Budget *budget_current(void) { return current; }

bool budget_holds(void) {
  Budget *budget = current;
  if (!budget) return true;
  if (budget_has_stopped(budget)) return false;
  if (budget->most_milliseconds == 0 || clock_milliseconds() <= budget->deadline) return true;
  budget->is_out_of_time = true;
  return false;
}

static bool counts_memory(void) { return current && current->most_mebibytes > 0; }

bool budget_affords(size_t size, void *block) {
  if (!budget_holds()) return false;
  if (!counts_memory()) return true;
  int64_t room = ((int64_t)current->most_mebibytes << 20) - current->bytes + (int64_t)heap_block_size(block);
  if (room >= 0 && size <= (uint64_t)room) return true;
  current->is_out_of_memory = true;
  return false;
}

void budget_charge(void *block) {
  if (counts_memory()) current->bytes += (int64_t)heap_block_size(block);
}

void budget_refund(void *block) {
  if (counts_memory()) current->bytes -= (int64_t)heap_block_size(block);
}
