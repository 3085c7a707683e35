#include "job/job.h"

#include <string.h>

bool rank_prepare(Job *job) {
  const char *for_page = job->options->last[OPTION_DETAILS] ? "report" : "fingerprints";
  return job_pass_strict(job) &&
         (strcmp(job->format, "html") != 0 || podium_tally_set(job->tally, for_page, "yes", job->error));
}

podium_status rank_write(Job *job) {
  progress_stage(job->progress, "writing");
  return job_commit(job, podium_write_standings(job->standings, job->output, job->error));
}

static podium_status run(const Options *options) {
  static const Task task = {.command = &rank_command, .prepare = rank_prepare, .write = rank_write};
  return job_run(&task, options);
}

const Command rank_command = {
    .name = "rank",
    .operands = "[OPTIONS] [FILE...]",
    .summary = "the standings",
    .about = "Prints the standings: a table on a terminal and CSV elsewhere, unless --to or\n"
             "the ending of -o names a format. Given no rules, it lists the sheet's columns\n"
             "and offers a command with the rules that it proposes.\n",
    .examples = "podium rank --entry team --by 'mean(score)' scores.csv\n"
                "podium rank --by 'lowest time' --contest category --top 3 race.xlsx\n"
                "podium rank --by points --by wins --why league.csv\n"
                "podium rank -r league.podium games.csv --since table.csv -o table.csv\n"
                "podium rank -r fair.podium day1.csv day2.csv -o results.html\n",
    .audience = FOR_STANDINGS,
    .run = run,
};
