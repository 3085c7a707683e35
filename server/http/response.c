#include "http/response.h"

#include <reply.h>
#include <string.h>
#include <unistd.h>

static const char JSON[] = "application/json";

Response response_with(Response response, const char *name, const char *value) {
  if (!response.body || !value || MHD_add_response_header(response.body, name, value) == MHD_YES)
    return response;
  MHD_destroy_response(response.body);
  return (Response){.status = response.status};
}

static Response dress(Response response, const char *type, const char *policy) {
  unsigned status = response.status;
  const char *const headers[][2] = {
      {"Content-Type", type},
      {"Content-Security-Policy", policy},
      {"Cache-Control", "no-store"},
      {"Referrer-Policy", "no-referrer"},
      {"X-Content-Type-Options", "nosniff"},
      {"X-Frame-Options", "DENY"},
      {"Cross-Origin-Resource-Policy", "same-origin"},
      {"WWW-Authenticate", status == MHD_HTTP_UNAUTHORIZED ? "Bearer" : NULL},
      {"Retry-After",
       status == MHD_HTTP_TOO_MANY_REQUESTS || status == MHD_HTTP_SERVICE_UNAVAILABLE ? "1" : NULL},
  };
  for (size_t i = 0; i < sizeof headers / sizeof *headers; i++)
    response = response_with(response, headers[i][0], headers[i][1]);
  return response;
}

Response response_of_body(unsigned status, struct MHD_Response *body, size_t size, const char *type) {
  return dress((Response){status, body, size}, type, "default-src 'none'");
}

Response response_page(const char *page, const char *policy) {
  size_t size = strlen(page);
  struct MHD_Response *body = MHD_create_response_from_buffer(size, (void *)page, MHD_RESPMEM_PERSISTENT);
  return dress((Response){MHD_HTTP_OK, body, size}, "text/html; charset=utf-8", policy);
}

static Response of_json(unsigned status, const char *json) {
  size_t size = strlen(json);
  return response_of_body(status, MHD_create_response_from_buffer(size, (void *)json, MHD_RESPMEM_MUST_COPY),
                          size, JSON);
}

Response response_json(const char *json) { return of_json(MHD_HTTP_OK, json); }

Response response_of_json(Bytes *json) {
  Response response = bytes_write(json, "", 0) ? response_json(json->bytes) : response_busy();
  bytes_free(json);
  return response;
}

Response response_of_reply(const Message *reply) {
  struct MHD_Response *body = MHD_create_response_from_fd(reply->blob.size, reply->blob.fd);
  if (!body) close(reply->blob.fd);
  return response_of_body(reply->reply == REPLY_FAILURE ? STATUS_FAILURE : MHD_HTTP_OK, body,
                          reply->blob.size, reply->reply == REPLY_FILE ? "application/octet-stream" : JSON);
}

Response response_of_diagnostic(unsigned status, const podium_diagnostic *diagnostic) {
  Reply failure = reply_of_diagnostic(diagnostic);
  Response response = of_json(status, failure.bytes);
  reply_free(failure);
  return response;
}

Response response_refusal(unsigned status, const char *code, const char *message, const char *advice) {
  podium_diagnostic diagnostic = diagnostic_saying(code, message, advice);
  return response_of_diagnostic(status, &diagnostic);
}

Response response_busy(void) {
  return response_refusal(MHD_HTTP_SERVICE_UNAVAILABLE, "busy", "the server is busy",
                          "try again in a moment");
}

Response response_not_saved(void) {
  return response_refusal(MHD_HTTP_SERVICE_UNAVAILABLE, "not-saved", "the server could not save it",
                          "see whether the server's disk is full");
}
