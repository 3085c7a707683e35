#include "http/deadlines.h"

#include <string.h>
#include <sys/socket.h>

enum { SLOT_COUNT = sizeof((Deadlines *)NULL)->items / sizeof(Deadline) };

Deadline *deadlines_add(Deadlines *deadlines, int socket, AddressName client) {
  Deadline *deadline = NULL;
  size_t idle = 0;
  pthread_mutex_lock(&deadlines->lock);
  for (Deadline *other = deadlines->items; other < deadlines->items + SLOT_COUNT; other++) {
    if (!other->is_used && !deadline) deadline = other;
    idle += other->is_used && other->due != UINT64_MAX && strcmp(other->client.text, client.text) == 0;
  }
  if (idle >= IDLE_FROM_AN_ADDRESS) deadline = NULL;
  if (deadline) {
    deadline->is_used = true;
    deadline->socket = socket;
    deadline->client = client;
    deadline_allow(deadline, 0);
  }
  pthread_mutex_unlock(&deadlines->lock);
  if (!deadline) shutdown(socket, SHUT_RDWR);
  return deadline;
}

void deadlines_remove(Deadlines *deadlines, Deadline *deadline) {
  pthread_mutex_lock(&deadlines->lock);
  if (deadline) deadline->is_used = false;
  pthread_mutex_unlock(&deadlines->lock);
}

void deadline_allow(Deadline *deadline, size_t bytes) {
  if (deadline)
    deadline->due = now_in_milliseconds() + (IDLE_SECONDS + bytes / SLOWEST_BYTES_A_SECOND) * 1000;
}

void deadline_lift(Deadline *deadline) {
  if (deadline) deadline->due = UINT64_MAX;
}

void deadlines_enforce(Deadlines *deadlines, uint64_t now) {
  pthread_mutex_lock(&deadlines->lock);
  for (Deadline *deadline = deadlines->items; deadline < deadlines->items + SLOT_COUNT; deadline++)
    if (deadline->is_used && deadline->due <= now) shutdown(deadline->socket, SHUT_RDWR);
  pthread_mutex_unlock(&deadlines->lock);
}
