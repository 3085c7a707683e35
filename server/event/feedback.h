/* An entrant's feedback. All of an event's pages are made at once, and kept until its log grows. */
#ifndef PODIUM_SERVER_FEEDBACK_H
#define PODIUM_SERVER_FEEDBACK_H

#include "data/sql.h"
#include "engine/engine.h"

typedef struct {
  pthread_mutex_t lock;
  Engine *engine;
  int64_t step; /* The one that they were made from, or 0. No two events share a step. */
  Bytes json;
} FeedbackPages;

/* Adds the FeedbackView of the entry :who. It gives up if the socket `client` is closed. */
void feedback_write(FeedbackPages *pages, Sql *sql, int client, Bytes *out);
void feedback_free_pages(FeedbackPages *pages);

#endif
