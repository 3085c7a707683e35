#include "job/job.h"
#include "message.h"

#include <sys/stat.h>
#include <unistd.h>

static const char *entry_of(const Job *job) { return job->options->words[1]; }

static bool prepare(Job *job) {
  const char *other = job->options->last[OPTION_VS];
  return job_pass_strict(job) && podium_tally_set(job->tally, "explain", entry_of(job), job->error) &&
         (!other || podium_tally_set(job->tally, "explain", other, job->error));
}

static podium_status write_explanation(Job *job) {
  progress_stage(job->progress, "explaining");
  return job_commit(job, podium_write_explanation(job->standings, entry_of(job),
                                                  job->options->last[OPTION_VS], job->output, job->error));
}

/* In `podium explain scores.csv`, the sheet would pass for the entry, and podium would wait for typed scores.
 */
static bool names_only_a_sheet(const Options *options) {
  struct stat facts;
  return options->word_count == 2 && isatty(STDIN_FILENO) && stat(options->words[1], &facts) == 0 &&
         S_ISREG(facts.st_mode);
}

static podium_status run(const Options *options) {
  static const Task task = {.command = &explain_command,
                            .operand_count = 1,
                            .default_format = "table",
                            .prepare = prepare,
                            .write = write_explanation};
  if (options->word_count < 2 || names_only_a_sheet(options))
    return complain(PODIUM_BAD_REQUEST, "explain needs an entry's name: podium explain %s",
                    explain_command.operands);
  return job_run(&task, options);
}

const Command explain_command = {
    .name = "explain",
    .operands = "ENTRY [--vs OTHER] [OPTIONS] [FILE...]",
    .summary = "why an entry placed where it did",
    .about = "Shows how ENTRY's values came from the lines of the sheet, and what parts it\n"
             "from the entries above and below, or from OTHER. Formats: table and json.\n",
    .examples = "podium explain 'Team Rocket' -r fair.podium scores.csv\n"
                "podium explain Ada --vs Ben --by 'mean(score)' scores.csv\n",
    .audience = FOR_EXPLAIN,
    .run = run,
};
