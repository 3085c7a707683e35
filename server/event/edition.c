#include "event/edition.h"

#include <sodium.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

struct Body {
  atomic_size_t users;
  size_t size;
  unsigned char bytes[];
};

static Body *body_new(size_t size) {
  Body *body = malloc(sizeof *body + size);
  if (body) atomic_init(&body->users, 1);
  if (body) body->size = size;
  return body;
}

static void body_release(Body *body) {
  if (body && --body->users == 0) free(body);
}

static void release_bytes(void *bytes) { body_release((Body *)((char *)bytes - offsetof(Body, bytes))); }

static Body *pack(const Bytes *json) {
  enum { AS_GZIP = MAX_WBITS + 16, MEMORY_LEVEL = 8 };
  z_stream stream = {.next_in = (Bytef *)json->bytes, .avail_in = (uInt)json->size};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, AS_GZIP, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) !=
      Z_OK)
    return NULL;
  Body *body = body_new(deflateBound(&stream, json->size));
  if (body) {
    stream.next_out = body->bytes;
    stream.avail_out = (uInt)body->size;
    (void)deflate(&stream, Z_FINISH); /* With room for deflateBound, it cannot fail. */
    body->size = stream.total_out;
  }
  deflateEnd(&stream);
  return body;
}

Edition edition_of(const Bytes *json) {
  if (json->has_failed) return (Edition){0};
  Edition edition = {.plain = body_new(json->size), .packed = pack(json)};
  if (!edition.plain || !edition.packed) {
    edition_free(&edition);
    return edition;
  }
  memcpy(edition.plain->bytes, json->bytes, json->size);
  unsigned char digest[ID_DIGITS / 2];
  crypto_generichash(digest, sizeof digest, edition.plain->bytes, json->size, NULL, 0);
  sodium_bin2hex(edition.tag, sizeof edition.tag, digest, sizeof digest);
  return edition;
}

void edition_free(Edition *edition) {
  body_release(edition->plain);
  body_release(edition->packed);
  *edition = (Edition){0};
}

Response edition_response(const Edition *edition, bool is_packed) {
  Body *body = is_packed ? edition->packed : edition->plain;
  struct MHD_Response *made =
      MHD_create_response_from_buffer_with_free_callback(body->size, body->bytes, release_bytes);
  if (made) body->users++;
  char tag[sizeof edition->tag + 2];
  snprintf(tag, sizeof tag, "\"%s\"", edition->tag);
  Response response = response_of_body(MHD_HTTP_OK, made, body->size, "application/json");
  return response_with(response_with(response, "ETag", tag), "Content-Encoding", is_packed ? "gzip" : NULL);
}
