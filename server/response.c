#include "response.h"

#include "page.h"

#include <string.h>
#include <unistd.h>

static const char JSON[] = "application/json";

static Response dress(unsigned status, struct MHD_Response *body, size_t size, const char *type) {
  const char *const headers[][2] = {
      {"Content-Type", type},
      {"Content-Security-Policy", organiser_policy},
      {"Cache-Control", "no-store"},
      {"Referrer-Policy", "no-referrer"},
      {"X-Content-Type-Options", "nosniff"},
      {"X-Frame-Options", "DENY"},
      {"Cross-Origin-Resource-Policy", "same-origin"},
      {"WWW-Authenticate", status == MHD_HTTP_UNAUTHORIZED ? "Bearer" : NULL},
      {"Retry-After",
       status == MHD_HTTP_TOO_MANY_REQUESTS || status == MHD_HTTP_SERVICE_UNAVAILABLE ? "1" : NULL},
  };
  for (size_t i = 0; body && i < sizeof headers / sizeof *headers; i++) {
    if (!headers[i][1] || MHD_add_response_header(body, headers[i][0], headers[i][1]) == MHD_YES) continue;
    MHD_destroy_response(body);
    body = NULL;
  }
  return (Response){status, body, size};
}

static Response of_text(unsigned status, const char *text, enum MHD_ResponseMemoryMode mode,
                        const char *type) {
  size_t size = strlen(text);
  return dress(status, MHD_create_response_from_buffer(size, (void *)text, mode), size, type);
}

Response response_page(void) {
  return of_text(MHD_HTTP_OK, organiser_page, MHD_RESPMEM_PERSISTENT, "text/html; charset=utf-8");
}

Response response_json(const char *json) { return of_text(MHD_HTTP_OK, json, MHD_RESPMEM_MUST_COPY, JSON); }

Response response_of_reply(const Message *reply) {
  struct MHD_Response *body = MHD_create_response_from_fd(reply->blob.size, reply->blob.fd);
  if (!body) close(reply->blob.fd);
  return dress(reply->reply == REPLY_FAILURE ? STATUS_FAILURE : MHD_HTTP_OK, body, reply->blob.size,
               reply->reply == REPLY_FILE ? "application/octet-stream" : JSON);
}

Response response_refusal(unsigned status, const char *code, const char *message, const char *advice) {
  Reply failure = reply_failure(code, message, advice);
  Response response = of_text(status, failure.bytes, MHD_RESPMEM_MUST_COPY, JSON);
  reply_free(failure);
  return response;
}

Response response_busy(void) {
  return response_refusal(MHD_HTTP_SERVICE_UNAVAILABLE, "busy", "the server is busy",
                          "try again in a moment");
}
