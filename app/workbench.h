/* The workbench: it holds some files, and answers the requests of web/src/engine/protocol.ts. It keeps the
 * last standings, audit and preview, so a request with the same job does not read its files again.
 *
 * It makes no system call, and no rule can reach a file that it was not given. A workbench serves one thread
 * at a time, except for workbench_cancel. */
#ifndef PODIUM_APP_WORKBENCH_H
#define PODIUM_APP_WORKBENCH_H

#include <podium.h>

/* The id of a file has 32 hex digits, in lower case. */
enum { ID_DIGITS = 32, MOST_FILES = 256 };

bool is_id(const char *text);

/* None may be 0. */
typedef struct {
  size_t file_bytes, total_bytes; /* Of one file, and of all together. A reply may have `total_bytes` too. */
  size_t milliseconds, mebibytes; /* Of one tally. What is written from its standings is outside them. */
  size_t threads;
} WorkbenchLimits;

typedef enum { REPLY_JSON = 0, REPLY_FILE = 1, REPLY_FAILURE = 2 } ReplyKind;

/* The bytes have a NUL after them, and last until reply_free. A failure's are a Failure as JSON. */
typedef struct {
  ReplyKind kind;
  const char *bytes;
  size_t size;
} Reply;

void reply_free(Reply reply);

/* A Failure with one diagnostic. `advice` may be "". */
Reply reply_failure(const char *code, const char *message, const char *advice);

typedef struct Workbench Workbench;

/* Returns NULL when memory has run out. */
Workbench *workbench_new(WorkbenchLimits limits);
void workbench_free(Workbench *workbench);

typedef void ReleaseBytes(void *bytes, size_t size);

/* Takes a file's bytes without copying them, in place of any that had this id. They go to `release` once they
 * are not needed, which is at once if they are refused. The reply is {} or a failure. */
Reply workbench_put(Workbench *workbench, const char *id, void *bytes, size_t size, ReleaseBytes *release);

/* Forgets a file, if it has it, and all that was made from it. */
void workbench_drop(Workbench *workbench, const char *id);

/* Answers one request. Unless it is NULL, `progress` hears how many of the sheets' bytes have been read. */
Reply workbench_ask(Workbench *workbench, const char *json, size_t size, podium_progress_fn *progress,
                    void *context);

/* Stops the tally of the request that is under way, which then fails with the code cancelled. Any thread may
 * call it, and so may a signal handler or `progress`. Between requests it does nothing. */
void workbench_cancel(Workbench *workbench);

/* Requests of different lanes share nothing that is kept. So a host may give each lane a workbench of its
 * own, and then a slow request holds up only those of its lane. */
typedef enum {
  LANE_STANDINGS,
  LANE_SHEET,
  LANE_AUDIT,
  LANE_DOWNLOAD,
  LANE_CHECK,
  LANE_PUBLIC,
  LANE_COUNT
} Lane;

Lane workbench_lane(const char *json, size_t size);

#endif
