#include "http/rates.h"

/* How many requests may come at once, and then in each second. Behind a proxy a whole hall has one address,
 * and all its boards have one link. */
static const struct {
  uint64_t burst, rate;
} ALLOWANCES[ROLE_COUNT] = {
    [ROLE_STRANGER] = {1000, 100}, [ROLE_ORGANISER] = {1000, 200}, [ROLE_JUDGE] = {200, 20},
    [ROLE_ENTRANT] = {50, 5},      [ROLE_BOARD] = {20000, 20000},
};

static uint32_t hash_on(uint32_t hash, const char *text) {
  for (; *text; text++) hash = hash * 31 + (unsigned char)*text;
  return hash;
}

bool rates_admit(Rates *rates, const Holder *holder, const char *address, uint64_t now) {
  uint32_t hash = hash_on(hash_on(0, holder->id), address);
  uint64_t *whole_at = &rates->whole_at[holder->role][hash % ALLOWANCES_OF_A_ROLE];
  uint64_t cost = 1000000 / ALLOWANCES[holder->role].rate;
  uint64_t then = (*whole_at > now * 1000 ? *whole_at : now * 1000) + cost;
  bool is_admitted = then <= now * 1000 + ALLOWANCES[holder->role].burst * cost;
  if (is_admitted) *whole_at = then;
  return is_admitted;
}
