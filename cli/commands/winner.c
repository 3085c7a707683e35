#include "job/job.h"

static podium_status run(const Options *options) {
  static const Task task = {.command = &winner_command,
                            .default_format = "winners",
                            .last_statement = "top 1",
                            .prepare = rank_prepare,
                            .write = rank_write};
  return job_run(&task, options);
}

const Command winner_command = {
    .name = "winner",
    .operands = "[OPTIONS] [FILE...]",
    .summary = "who won: a line for each contest",
    .about = "Prints each contest's winner on a line, with commas between joint winners. Where\n"
             "--to or the ending of -o names a format, it is the same as rank --top 1.\n",
    .examples = "podium winner --by 'sum(score)' scores.csv\n"
                "podium winner -r chocolate < tasting.txt\n"
                "podium winner --by 'lowest time' -e 'ties refuse' race.csv\n",
    .audience = FOR_STANDINGS,
    .run = run,
};
