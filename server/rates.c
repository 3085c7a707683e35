#include "rates.h"

#include "bounds.h"

static bool admit(Rates *rates, uint64_t *whole_at, uint64_t now, uint64_t burst, uint64_t rate) {
  uint64_t cost = 1000 / rate;
  pthread_mutex_lock(&rates->lock);
  uint64_t then = (*whole_at > now ? *whole_at : now) + cost;
  bool is_admitted = then <= now + burst * cost;
  if (is_admitted) *whole_at = then;
  pthread_mutex_unlock(&rates->lock);
  return is_admitted;
}

bool rates_admit_organiser(Rates *rates, uint64_t now) {
  return admit(rates, &rates->organiser, now, LINK_BURST, LINK_RATE);
}

bool rates_admit_stranger(Rates *rates, const char *address, uint64_t now) {
  uint32_t hash = 0;
  for (; *address; address++) hash = hash * 31 + (unsigned char)*address;
  return admit(rates, &rates->strangers[hash % STRANGER_ALLOWANCES], now, STRANGER_BURST, STRANGER_RATE);
}
