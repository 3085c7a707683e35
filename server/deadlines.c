#include "deadlines.h"

#include <sys/socket.h>

enum { SLOT_COUNT = sizeof((Deadlines *)NULL)->items / sizeof(Deadline) };

Deadline *deadlines_add(Deadlines *deadlines, int socket) {
  Deadline *deadline = NULL;
  pthread_mutex_lock(&deadlines->lock);
  for (size_t i = 0; !deadline && i < SLOT_COUNT; i++)
    if (!deadlines->items[i].is_used) deadline = &deadlines->items[i];
  if (deadline) {
    deadline->is_used = true;
    deadline->socket = socket;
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

void deadlines_enforce(Deadlines *deadlines) {
  uint64_t now = now_in_milliseconds();
  pthread_mutex_lock(&deadlines->lock);
  for (Deadline *deadline = deadlines->items; deadline < deadlines->items + SLOT_COUNT; deadline++)
    if (deadline->is_used && deadline->due < now) shutdown(deadline->socket, SHUT_RDWR);
  pthread_mutex_unlock(&deadlines->lock);
}
