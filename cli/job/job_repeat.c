/* A job under --watch, which writes one result after another. */
#include "job/job_steps.h"
#include "job/statements.h"
#include "message.h"
#include "terminal.h"

#include <string.h>

static podium_status check_watchable(const Job *job) {
  const Options *options = job->options;
  Sheets sheets = job_sheets(job);
  podium_status status = rules_file(options) ? watch_check(rules_file(options)) : PODIUM_OK;
  for (size_t i = 0; i < sheets.count && status == PODIUM_OK; i++) status = watch_check(sheets.paths[i]);
  for (size_t i = 0; i < options->given_count && status == PODIUM_OK; i++)
    if (options->given[i].id == OPTION_TABLE) status = watch_check(table_file(options->given[i].value));
  return status;
}

/* The lookups are noted as the tally asks for them. */
static bool note_inputs(const Job *job) {
  Sheets sheets = job_sheets(job);
  bool ok = !rules_file(job->options) || watch_note(job->watch, rules_file(job->options));
  for (size_t i = 0; ok && i < sheets.count; i++) ok = watch_note(job->watch, sheets.paths[i]);
  return ok;
}

/* A terminal is cleared for the next result. Elsewhere, a table needs an empty line after the one before. */
static void make_room(Job *job, bool is_first) {
  if (!job->destination.stays_open) return;
  bool needs_gap = !is_first && (strcmp(job->format, "table") == 0 || strcmp(job->format, "markdown") == 0);
  const char *lead = terminal_is_capable(job->destination.fd) ? "\033[H\033[2J" : needs_gap ? "\n" : "";
  (void)destination_write(&job->destination, lead, strlen(lead));
}

typedef struct {
  bool has_written;
  bool has_failed; /* Since the last result. */
} History;

static podium_status show_result(Job *job, History *history) {
  watch_forget_unused(job->watch);
  make_room(job, !history->has_written);
  podium_status status = job_write(job);
  if (status == PODIUM_OK && history->has_failed && job->destination.target[0])
    (void)complain(PODIUM_OK, "%s is up to date again", shown(job->destination.name).text);
  *history = (History){.has_written = true, .has_failed = status != PODIUM_OK};
  return job->destination.stays_open && job->destination.write_error != 0 ? status : PODIUM_OK;
}

/* A fault in a file is told, and leaves the last result standing. Only one that no file can mend is returned.
 */
static podium_status try_once(Job *job, History *history) {
  if (!note_inputs(job)) return complain_of_memory();
  if (watch_is_stale(job->watch)) return PODIUM_OK;
  podium_status status = job_compile(job);
  if (status != PODIUM_OK && !rules_file(job->options)) return status;
  if (status == PODIUM_OK) status = job_tally(job);
  history->has_failed |= status != PODIUM_OK;
  return status == PODIUM_OK && !watch_is_stale(job->watch) ? show_result(job, history) : PODIUM_OK;
}

podium_status job_repeat(Job *job) {
  podium_status status = check_watchable(job);
  if (status != PODIUM_OK) return status;
  watch_catch_signals();
  job->destination.stays_open = !job->destination.target[0];
  History history = {0};
  while ((status = try_once(job, &history)) == PODIUM_OK) {
    /* The output may have been moved, or have lost its folder, since the last time. */
    do {
      job_clear(job);
      if (!watch_wait(job->watch, job->destination.fd)) return PODIUM_OK;
    } while (job_check(job) != PODIUM_OK);
  }
  return status;
}
