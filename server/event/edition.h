/* One state of a board as it is sent. All its watchers are sent the same bytes, which are packed once. */
#ifndef PODIUM_SERVER_EDITION_H
#define PODIUM_SERVER_EDITION_H

#include "http/response.h"

typedef struct Body Body;

/* Zeroed, there is none. */
typedef struct {
  char tag[ID_DIGITS + 1]; /* A digest of the bytes, so it tells nothing that they do not. */
  Body *plain, *packed;
} Edition;

/* None where memory has run out. */
Edition edition_of(const Bytes *json);

/* Responses that have been made from it outlast it. */
void edition_free(Edition *edition);

Response edition_response(const Edition *edition, bool is_packed);

#endif
