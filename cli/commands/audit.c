#include "job/job.h"
#include "message.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The tally is never strict here: a warning would end the work before there was a report to read. */
static bool prepare(Job *job) { return podium_tally_set(job->tally, "audit", "yes", job->error); }

static bool write_to_stream(void *stream, const char *bytes, size_t size) {
  return fwrite(bytes, 1, size, stream) == size;
}

typedef struct {
  char *bytes;
  size_t size;
  size_t prize_findings;
} Report;

static podium_status hold_report(Job *job, Report *report) {
  FILE *stream = open_memstream(&report->bytes, &report->size);
  if (!stream) return complain_of_memory();
  /* It may end up in either place, so it is dressed for a terminal only where both are one. */
  podium_output *output =
      job_output_new(job, isatty(STDERR_FILENO) ? job->destination.fd : -1, write_to_stream, stream);
  bool written = output && podium_write_audit(job->standings, output, &report->prize_findings, job->error);
  podium_output_free(output);
  progress_hide(job->progress);
  bool closed = fclose(stream) == 0 && report->bytes;
  if (!written) return job_fail(job);
  return closed ? PODIUM_OK : complain_of_memory();
}

/* Standard output stays empty after a failure, so the report then goes to standard error. A file gets it
 * either way, or yesterday's all-clear would be left standing. */
static podium_status deliver(Job *job, const Report *report) {
  bool warned = podium_standings_warning(job->standings, 0) != NULL;
  bool passes = report->prize_findings == 0 && !warned;
  if (passes || job->destination.fd != STDOUT_FILENO) {
    podium_status status = job_commit(job, destination_write(&job->destination, report->bytes, report->size));
    if (passes || status != PODIUM_OK) return status;
  } else {
    (void)write_to_stream(stderr, report->bytes, report->size);
  }
  if (job->options->last[OPTION_QUIET]) job_warn(job);
  if (report->prize_findings == 0)
    return complain(PODIUM_BAD_DATA, "the audit fails under --strict: there are warnings");
  return complain(PODIUM_BAD_DATA, "the audit fails under --strict: %zu %s could change a prize",
                  report->prize_findings, report->prize_findings == 1 ? "fault" : "faults");
}

static podium_status write_audit(Job *job) {
  progress_stage(job->progress, "auditing");
  if (!job->options->last[OPTION_STRICT])
    return job_commit(job, podium_write_audit(job->standings, job->output, NULL, job->error));
  Report report = {0};
  podium_status status = hold_report(job, &report);
  if (status == PODIUM_OK) status = deliver(job, &report);
  free(report.bytes);
  return status;
}

static podium_status run(const Options *options) {
  static const Task task = {
      .command = &audit_command, .default_format = "table", .prepare = prepare, .write = write_audit};
  return job_run(&task, options);
}

const Command audit_command = {
    .name = "audit",
    .operands = "[OPTIONS] [FILE...]",
    .summary = "how far the result can be trusted",
    .about = "Looks for faults, such as repeated rows or a mistyped mark, and says which\n"
             "prizes are close. Under --strict, a fault that could change a prize or a\n"
             "warning gives exit status 1. Formats: table, json and html.\n",
    .examples = "podium audit --judge judge --by 'sum(score)' scores.csv\n"
                "podium audit -r fair.podium scores.csv -o audit.html\n",
    .audience = FOR_AUDIT,
    .run = run,
};
