#include "engine/calls.h"

#include <poll.h>
#include <string.h>

static Call *find(Call *slots, size_t count, const char *id) {
  for (Call *call = slots; call < slots + count; call++)
    if (strcmp(call->id, id) == 0) return call;
  return NULL;
}

static Call *call_named(Calls *calls, const char *id) {
  return find(calls->slots, LANE_COUNT * CALLS_IN_A_LANE, id);
}

static bool was_cancelled(const Calls *calls, const char *id) {
  for (size_t i = 0; i < CANCELLATIONS_KEPT; i++)
    if (strcmp(calls->cancelled[i], id) == 0) return true;
  return false;
}

Call *calls_begin(Calls *calls, const char *id, Lane lane, int client) {
  pthread_mutex_lock(&calls->lock);
  Call *call =
      call_named(calls, id) ? NULL : find(calls->slots + lane * CALLS_IN_A_LANE, CALLS_IN_A_LANE, "");
  if (call) {
    memcpy(call->id, id, sizeof call->id);
    call->lane = lane;
    call->client = client;
    call->is_cancelled = was_cancelled(calls, id);
    call->done = 0;
    call->total = 0;
  }
  pthread_mutex_unlock(&calls->lock);
  return call;
}

void calls_end(Calls *calls, Call *call) {
  pthread_mutex_lock(&calls->lock);
  call->id[0] = '\0';
  pthread_mutex_unlock(&calls->lock);
}

bool calls_progress(Calls *calls, const char *id, uint64_t *done, uint64_t *total) {
  pthread_mutex_lock(&calls->lock);
  const Call *call = call_named(calls, id);
  if (call) *done = call->done;
  if (call) *total = call->total;
  pthread_mutex_unlock(&calls->lock);
  return call;
}

void calls_cancel(Calls *calls, const char *id) {
  pthread_mutex_lock(&calls->lock);
  Call *call = call_named(calls, id);
  if (call)
    call->is_cancelled = true;
  else
    memcpy(calls->cancelled[calls->cancelled_count++ % CANCELLATIONS_KEPT], id, ID_DIGITS);
  pthread_mutex_unlock(&calls->lock);
}

bool call_is_wanted(const Call *call) {
  return !call->is_cancelled && (call->due == 0 || now_in_milliseconds() < call->due) &&
         poll(&(struct pollfd){call->client, POLLRDHUP, 0}, 1, 0) <= 0;
}
