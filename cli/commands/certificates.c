#include "job/job.h"
#include "message.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

static podium_status choose_output(Job *job) {
  const char *path = job->options->last[OPTION_OUTPUT];
  const char *dot = path ? strrchr(path, '.') : NULL;
  if (dot && !strchr(dot, '/') && strcasecmp(dot, ".html") != 0 && strcasecmp(dot, ".htm") != 0)
    return complain(
        PODIUM_BAD_REQUEST,
        "certificates are a web page; write -o certificates.html, and print that, to paper or to PDF");
  podium_status status = destination_choose(&job->destination, path);
  if (status != PODIUM_OK || !isatty(job->destination.fd)) return status;
  return complain(PODIUM_BAD_REQUEST, "a terminal cannot show certificates; add -o certificates.html");
}

static bool is_for_all(const Job *job) { return job->options->last[OPTION_ALL] != NULL; }

static bool prepare(Job *job) {
  return job_pass_strict(job) &&
         podium_tally_set(job->tally, "every-entry", is_for_all(job) ? "yes" : "no", job->error);
}

static podium_status write_certificates(Job *job) {
  progress_stage(job->progress, "writing");
  return job_commit(
      job, podium_write_certificates(job->standings, is_for_all(job), job_write_bytes, job, job->error));
}

static podium_status run(const Options *options) {
  static const Task task = {.command = &certificates_command,
                            .choose_output = choose_output,
                            .prepare = prepare,
                            .write = write_certificates};
  return job_run(&task, options);
}

const Command certificates_command = {
    .name = "certificates",
    .operands = "-o FILE.html [--all] [OPTIONS] [FILE...]",
    .summary = "a page to print for each prize",
    .about = "Writes a web page that prints as one certificate for each prize won, or for the\n"
             "first three places where the rules have no prizes. It fits A4 and Letter.\n",
    .examples = "podium certificates -r fair.podium scores.csv -o certificates.html\n"
                "podium certificates -r fair.podium scores.csv --all -o everyone.html\n",
    .audience = FOR_CERTIFICATES,
    .run = run,
};
