#include "job/job.h"

#include "job/flags_in_errors.h"
#include "job/formats.h"
#include "job/job_steps.h"
#include "job/statements.h"
#include "message.h"
#include "terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

podium_status job_fail(Job *job) {
  progress_hide(job->progress);
  return complain_of(job->error);
}

podium_output *job_output_new(Job *job, int fd, podium_write_fn *write, void *context) {
  podium_output *output = podium_output_new(job->format, write, context, job->error);
  bool ok = output != NULL;
  for (int id = 0; ok && id < OPTION_COUNT; id++)
    if (option_table[id].passing == PASS_TO_OUTPUT && job->options->last[id])
      ok = podium_output_set(output, option_name(&option_table[id]), job->options->last[id], job->error);
  if (ok && isatty(fd))
    ok = podium_output_set(output, "terminal", "yes", job->error) &&
         podium_output_set(output, "colour", terminal_has_colour(fd) ? "yes" : "no", job->error);
  size_t width = terminal_width(fd);
  if (ok && width > 0) {
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%zu", width);
    ok = podium_output_set(output, "width", digits, job->error);
  }
  if (ok) return output;
  podium_output_free(output);
  return NULL;
}

bool job_write_bytes(void *context, const char *bytes, size_t size) {
  Job *job = context;
  /* What goes down a pipe may well come out on the same terminal. */
  if (!job->destination.target[0]) progress_hide(job->progress);
  return destination_write(&job->destination, bytes, size);
}

static podium_status choose_output(Job *job) {
  podium_status status = format_asked(job->options, job->task->command, &job->format);
  if (status == PODIUM_OK && !job->destination.stays_open)
    status = destination_choose(&job->destination, job->options->last[OPTION_OUTPUT]);
  if (status != PODIUM_OK) return status;
  bool is_terminal = isatty(job->destination.fd);
  if (!job->format) job->format = job->task->default_format;
  if (!job->format) job->format = is_terminal ? "table" : "csv";
  if (is_terminal && strcmp(job->format, "xlsx") == 0)
    return complain(PODIUM_BAD_REQUEST, "a terminal cannot show a workbook; add -o results.xlsx");
  if (job->options->last[OPTION_DETAILS] && strcmp(job->format, "html") != 0)
    return complain(PODIUM_BAD_REQUEST, "--details is for the web page; add -o results.html, or --to html");
  job->output = job_output_new(job, job->destination.fd, job_write_bytes, job);
  return job->output ? PODIUM_OK : job_fail(job);
}

podium_status job_compile(Job *job) {
  job->rules = podium_rules_new(job->error);
  if (!job->rules) return job_fail(job);
  podium_status status = statements_add(job->rules, job->options, job->error);
  if (status != PODIUM_OK) return status;
  const char *last = job->task->last_statement;
  if (last && !podium_rules_add(job->rules, job->task->command->name, last, strlen(last), job->error))
    return job_fail(job);
  return podium_rules_compile(job->rules, job->error) ? PODIUM_OK : job_fail(job);
}

/* Every --sheet counts, in the order typed. Of any other option, only the last value does. */
static bool pass_options(Job *job) {
  const Options *options = job->options;
  for (int id = 0; id < OPTION_COUNT; id++)
    if (option_table[id].passing == PASS_TO_TALLY && id != OPTION_SHEET && options->last[id] &&
        !podium_tally_set(job->tally, option_name(&option_table[id]), options->last[id], job->error))
      return false;
  for (const Given *given = options->given; given < options->given + options->given_count; given++)
    if (given->id == OPTION_SHEET && !podium_tally_set(job->tally, "sheet", given->value, job->error))
      return false;
  return true;
}

static bool start_tally(Job *job) {
  job->tally = podium_tally_new(job->rules, job->error);
  if (!job->tally || !pass_options(job) || !since_file_pass(&job->since, job->tally, job->error))
    return false;
  podium_tally_on_table(job->tally, tables_open, &job->tables);
  if (job->progress) podium_tally_on_progress(job->tally, progress_advance, job->progress);
  return job->task->prepare(job);
}

/* Reads standard input, or else all the files up to it, and moves past them. */
static bool read_sheets(Job *job, Sheets sheets, size_t *next) {
  const char *const *paths = sheets.paths + *next;
  size_t files = 0;
  while (*next + files < sheets.count && !is_standard_input(paths[files])) files++;
  *next += files > 0 ? files : 1;
  bool is_typed = files == 0 && isatty(STDIN_FILENO);
  progress_stage(job->progress, is_typed ? NULL : "reading");
  if (is_typed && !job->options->last[OPTION_QUIET])
    (void)complain(PODIUM_OK,
                   "reading scores from the terminal; end them with Ctrl-D, or press Ctrl-C and name a file");
  return podium_tally_read(job->tally, files > 0 ? podium_input_new_files(paths, files) : input_new(paths[0]),
                           job->error);
}

podium_status job_tally(Job *job) {
  Sheets sheets = job_sheets(job);
  if (!job->options->last[OPTION_QUIET] && !job->watch) job->progress = progress_new();
  if (!start_tally(job)) return job_fail(job);
  for (size_t next = 0; next < sheets.count;)
    if (!read_sheets(job, sheets, &next)) return job_fail(job);
  progress_stage(job->progress, "ranking");
  job->standings = podium_tally_finish(job->tally, job->error);
  if (!job->standings) return job_fail(job);
  podium_tally_free(job->tally);
  job->tally = NULL;
  progress_hide(job->progress);
  return tables_check(&job->tables);
}

bool job_pass_strict(Job *job) {
  return !job->options->last[OPTION_STRICT] || podium_tally_set(job->tally, "strict", "yes", job->error);
}

void job_warn(const Job *job) {
  const char *warning = NULL;
  for (size_t i = 0; (warning = podium_standings_warning(job->standings, i)); i++)
    fprintf(stderr, "%s\n", warning);
}

podium_status job_commit(Job *job, bool written) {
  progress_hide(job->progress);
  /* Of a failed write, only the destination knows the cause. */
  return written || job->destination.write_error != 0 ? destination_commit(&job->destination) : job_fail(job);
}

Sheets job_sheets(const Job *job) { return sheets_named(job->options, 1 + job->task->operand_count); }

podium_status job_check(Job *job) {
  podium_status status = tables_start(&job->tables, job->options, &job->destination, job->watch);
  if (status == PODIUM_OK)
    status = (job->task->choose_output ? job->task->choose_output : choose_output)(job);
  return status == PODIUM_OK ? inputs_check(job_sheets(job), job->options, &job->destination) : status;
}

podium_status job_write(Job *job) {
  /* Warnings come first, or `podium rank | head` could lose them. */
  if (!job->options->last[OPTION_QUIET]) job_warn(job);
  podium_status status = destination_open(&job->destination);
  return status == PODIUM_OK ? job->task->write(job) : status;
}

void job_clear(Job *job) {
  destination_abandon();
  if (job->destination.target[0] && job->destination.fd >= 0) (void)close(job->destination.fd);
  if (job->destination.target[0]) job->destination.fd = -1;
  podium_output_free(job->output);
  podium_standings_free(job->standings);
  podium_tally_free(job->tally);
  podium_rules_free(job->rules);
  tables_free(&job->tables);
  job->output = NULL;
  job->standings = NULL;
  job->tally = NULL;
  job->rules = NULL;
}

static podium_status run(Job *job) {
  podium_status status = job_check(job);
  if (status == PODIUM_OK) status = since_file_load(&job->since, job->options);
  if (status != PODIUM_OK) return status;
  if (job->watch) return job_repeat(job);
  status = job_compile(job);
  if (status == PODIUM_OK) status = job_tally(job);
  return status == PODIUM_OK ? job_write(job) : status;
}

podium_status job_run(const Task *task, const Options *options) {
  Watch watch = {0};
  Job job = {.task = task,
             .options = options,
             .watch = options->last[OPTION_WATCH] ? &watch : NULL,
             .error = podium_error_new()};
  if (job.error) podium_error_on_reword(job.error, reword_with_flags, NULL);
  podium_status status = job.error ? run(&job) : complain_of_memory();
  job_clear(&job);
  podium_error_free(job.error);
  progress_free(job.progress);
  free(job.since.bytes);
  watch_free(&watch);
  return status;
}
