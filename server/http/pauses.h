/* Connections that are set aside while the server works for them, or waits for their board to change. One
 * thread serves all the others, and libmicrohttpd must not stop while there is one. */
#ifndef PODIUM_SERVER_PAUSES_H
#define PODIUM_SERVER_PAUSES_H

#include <microhttpd.h>
#include <pthread.h>
#include <stdbool.h>

typedef struct {
  pthread_mutex_t lock;
  pthread_cond_t all_ended;
  size_t count;
  bool is_stopping;
} Pauses;

/* Only the thread that serves may call it. False once the server is stopping. */
bool pause_begin(Pauses *pauses, struct MHD_Connection *connection);

/* From any thread. The connection and its request may be gone as soon as it has begun. */
void pause_end(Pauses *pauses, struct MHD_Connection *connection);

void pauses_refuse_more(Pauses *pauses);
void pauses_wait_for_all(Pauses *pauses);

#endif
