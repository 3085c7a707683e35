#include "commands/feedback_folder.h"
#include "job/job.h"
#include "message.h"

#include <string.h>
#include <strings.h>

static const char *output_path(const Job *job) { return job->options->last[OPTION_OUTPUT]; }

static bool ends_in(const char *path, const char *ending) {
  return strlen(path) >= strlen(ending) && strcasecmp(path + strlen(path) - strlen(ending), ending) == 0;
}

static podium_status choose_output(Job *job) {
  const char *path = output_path(job);
  if (!path || strcmp(path, "-") == 0 || ends_in(path, ".html") || ends_in(path, ".pdf"))
    return complain(PODIUM_BAD_REQUEST,
                    "feedback is a page for each entry; write -o FOLDER, or -o feedback.zip");
  if (ends_in(path, ".zip")) return destination_choose(&job->destination, path);
  job->destination.fd = -1;
  return feedback_folder_check(path);
}

static bool prepare(Job *job) {
  return job_pass_strict(job) && podium_tally_set(job->tally, "feedback", "yes", job->error);
}

static podium_status write_feedback(Job *job) {
  if (!ends_in(output_path(job), ".zip"))
    return feedback_folder_write(output_path(job), job->standings, job->error);
  progress_stage(job->progress, "writing");
  return job_commit(job, podium_write_feedback_zip(job->standings, job_write_bytes, job, job->error));
}

static podium_status run(const Options *options) {
  static const Task task = {.command = &feedback_command,
                            .choose_output = choose_output,
                            .prepare = prepare,
                            .write = write_feedback};
  return job_run(&task, options);
}

const Command feedback_command = {
    .name = "feedback",
    .operands = "-o FOLDER [OPTIONS] [FILE...]",
    .summary = "a page to send to each entry",
    .about = "Writes a web page for each entry, with its place, its marks beside the field's\n"
             "and its comments, and an index.html for you. A page names no judge and no other\n"
             "entry. A FOLDER that ends in .zip is written as one file.\n",
    .examples = "podium feedback -r fair.podium scores.csv -o feedback\n"
                "podium feedback -r fair.podium -e 'comments Remarks' scores.csv -o all.zip\n",
    .audience = FOR_FEEDBACK,
    .run = run,
};
