/* What is sent back. Every response has the headers that keep it from other sites and from caches. */
#ifndef PODIUM_SERVER_RESPONSE_H
#define PODIUM_SERVER_RESPONSE_H

#include "channel.h"

#include <microhttpd.h>

/* libmicrohttpd has renamed these two from one release to another. */
enum { STATUS_TOO_LARGE = 413, STATUS_FAILURE = 422 };

typedef struct {
  unsigned status;           /* 0 for no response yet. */
  struct MHD_Response *body; /* NULL where memory has run out. */
  size_t size;
} Response;

Response response_page(void);
Response response_json(const char *json);

/* Takes the message's blob. */
Response response_of_reply(const Message *reply);

/* Its body is a Failure. */
Response response_refusal(unsigned status, const char *code, const char *message, const char *advice);
Response response_busy(void);

#endif
