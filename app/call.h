/* The insides of a workbench, and one request on its way through it. */
#ifndef PODIUM_APP_CALL_H
#define PODIUM_APP_CALL_H

#include "reply.h"
#include "request.h"

#include <podium.h>
#include <stdatomic.h>

typedef struct {
  char id[ID_DIGITS + 1];
  void *bytes;
  size_t size;
  ReleaseBytes *release;
} HeldFile;

/* What has been made from a job. Each part is NULL until it is needed. */
typedef struct {
  Bytes key; /* All that it depends on, with the id of each file. */
  podium_rules *rules;
  podium_standings *standings;
  podium_board *board;
  Bytes audit;
  podium_preview *preview;
} Result;

struct Workbench {
  WorkbenchLimits limits;
  HeldFile files[MOST_FILES];
  size_t file_count;
  Result results[LANE_COUNT];
  atomic_bool is_cancelled;
  podium_tally *_Atomic tally; /* The one at work. It is not freed while there are cancellers. */
  atomic_int cancellers;
};

typedef struct {
  Workbench *workbench;
  Request request;
  Result *result; /* That of its lane. */
  podium_error *error;
  Reply failure;       /* One of the workbench's own, which stands before `error`. */
  Bytes missing_table; /* The name of a file that the rules ask for, and the job lacks. */
  Bytes out;
  podium_progress_fn *progress;
  void *progress_context;
  uint64_t bytes_before, bytes_now, bytes_in_all; /* Of the sheets that are read, this one, and all. */
} Call;

/* ---- workbench.c ---- */

HeldFile *workbench_file(Workbench *workbench, const char *id);

/* These fail the call, and return false. */
bool call_fail(Call *call, Reply failure);
bool call_reject(Call *call, const char *message);

/* Passes if the request has that member. */
bool call_needs(Call *call, bool is_there, const char *member);

/* ---- job.c ---- */

void result_clear(Result *result);

/* Makes the call's result the job's standings, from a tally with this switch on unless it is NULL. */
bool job_rank(Call *call, const char *option, bool with_since);

/* Gives the standings their board. */
bool job_make_board(Call *call, bool with_details);

/* Holds each row of the job's first sheet, by itself, to the rules. */
bool job_check_rows(Call *call);

/* Makes the call's result the preview of the request's file. */
bool job_preview(Call *call, size_t most_rows);

/* The proposal is the caller's. */
podium_proposal *job_propose(Call *call);

/* ---- answers.c ---- */

/* Each writes its reply to the call's `out`. */
typedef bool Answer(Call *call);

Answer answer_about, answer_preview, answer_propose, answer_rank, answer_rows, answer_find, answer_explain,
    answer_audit, answer_download;

/* ---- event_answers.c ---- */

Answer answer_check, answer_publish, answer_pages;

#endif
