/* A request of the protocol, taken apart. A text that it lacks has no bytes, and a number is ABSENT. Members
 * that the protocol does not have are passed over. */
#ifndef PODIUM_APP_REQUEST_H
#define PODIUM_APP_REQUEST_H

#include "bytes.h"
#include "workbench.h"

#define ABSENT SIZE_MAX

typedef struct {
  Bytes id, name;
} FileReference;

typedef struct {
  FileReference *items;
  size_t count;
} FileList;

typedef struct {
  Bytes ask, kind, what, text;
  size_t from, count, line, row, other;
  Bytes rules;
  FileList sheets, tables;
  FileList since, file; /* Each has one at most. */
  char fault[160];      /* Why it could not be read. */
} Request;

/* Whether it succeeds or not, call request_free. Each file of a request that was read has an id and a name.
 */
bool request_read(Request *request, const char *json, size_t size);
void request_free(Request *request);

#endif
