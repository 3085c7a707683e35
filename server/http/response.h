/* What is sent back. Every response has the headers that keep it from other sites and from caches. */
#ifndef PODIUM_SERVER_RESPONSE_H
#define PODIUM_SERVER_RESPONSE_H

#include "engine/channel.h"

#include <bytes.h>
#include <microhttpd.h>

/* libmicrohttpd has renamed these two from one release to another. */
enum { STATUS_TOO_LARGE = 413, STATUS_FAILURE = 422 };

typedef struct {
  unsigned status;           /* 0 for no response yet. */
  struct MHD_Response *body; /* NULL where memory has run out. */
  size_t size;
} Response;

Response response_page(const char *page, const char *policy);
Response response_json(const char *json);

/* Takes the bytes. Where they have failed, it says that the server is busy. */
Response response_of_json(Bytes *json);

/* Adds the usual headers to a body of `size` bytes, which may be NULL. */
Response response_of_body(unsigned status, struct MHD_Response *body, size_t size, const char *type);

/* Adds a header, unless its value is NULL. */
Response response_with(Response response, const char *name, const char *value);

/* Takes the message's blob. */
Response response_of_reply(const Message *reply);

/* Its body is a Failure. */
Response response_refusal(unsigned status, const char *code, const char *message, const char *advice);
Response response_of_diagnostic(unsigned status, const podium_diagnostic *diagnostic);
Response response_busy(void);
Response response_not_saved(void);

#endif
