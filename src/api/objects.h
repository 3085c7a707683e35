/* What stands behind the opaque types of podium.h. */
#ifndef PODIUM_API_OBJECTS_H
#define PODIUM_API_OBJECTS_H

#include "audit/audit.h"
#include "base/arrow_abi.h"
#include "base/budget.h"
#include "tally/partial/partial.h"
#include "write/writer.h"

#include <pthread.h>

/* Diagnostics as podium.h gives them, in some arena. */
typedef struct {
  podium_diagnostic *items;
  size_t count;
} DiagnosticList;

/* Adds a copy that needs nothing of the original. */
bool diagnostic_list_add(DiagnosticList *list, Arena *arena, const Diagnostic *diagnostic,
                         podium_severity severity);

static inline const podium_diagnostic *diagnostic_list_at(const DiagnosticList *list, size_t index) {
  return index < list->count ? &list->items[index] : NULL;
}

struct podium_error {
  podium_status status;
  Buffer message; /* Empty after a failure where memory has run out. */
  Arena arena;
  DiagnosticList diagnostics;
  uint64_t unlisted_count;
  podium_reword_fn *reword;
  void *reword_context;
};

struct podium_rules {
  Rules rules;
  bool has_failed;
};

struct podium_input {
  Source source;
  ArrowArrayStream arrow; /* Where the source points to it. */
  char name[];
};

/* Makes the arena free the input with the rest. On failure it is freed at once. */
bool input_hand_over(podium_input *input, Arena *arena);

/* The tally lives here from the start, since the standings point into it. */
struct podium_standings {
  Tally tally;
  Standings standings;
  bool has_every_entry; /* Those that `top` cuts off are kept, and in order. */
  const char **warnings;
  DiagnosticList diagnostics;
  Grid grid; /* For walking them. Its places are found when a cell is first asked for. */
  pthread_mutex_t grid_lock;
  bool grid_has_places;
};

struct podium_tally {
  podium_standings *result; /* NULL once it has failed or finished. */
  podium_table_fn *open_table;
  void *table_context;
  bool is_strict, has_begun, has_read;
  bool is_spoiled; /* A call that leaves it as it was has not been able to. */
  Array merged;    /* Of Partial. */
  Arena merged_bytes;
  const podium_input *since; /* In the result's arena, or NULL. */
  Arena row;                 /* For the cells of podium_tally_add_row. */
  Budget budget;
  Budget *outer_budget; /* What the calling thread was under. */
};

/* Puts the thread under the tally's budget, which is whole again until the first row is read. */
void tally_enter(podium_tally *tally);

/* Undoes that, and gives the outcome of the work in `inner`: its errors, unless it is `ok`. */
bool tally_leave(podium_tally *tally, Tally *inner, bool ok, podium_error *error);

/* Passes a tally that has neither failed nor finished. */
bool check_alive(const podium_tally *tally, podium_error *error);

/* NULL when memory has run out. */
podium_standings *standings_new(Tally tally);

/* Follows tally_enter. Ranks the result's tally if all is `ok` so far, and frees the result after a failure.
 */
podium_standings *standings_conclude(podium_tally *tally, podium_standings *result, bool ok,
                                     const podium_input *since, podium_error *error);

/* partial.c: passes a tally that can be one of several, and that knows its place among them if it `reads`. */
bool check_part(const podium_tally *tally, bool reads, podium_error *error);

/* partial.c: the standings of what the tally has read and merged, from a new tally. */
podium_standings *standings_of_parts(podium_tally *tally, const podium_input *since, podium_error *error);

/* Passes a tally that has neither read a row nor failed. `what` must be done before then. */
bool check_not_begun(const podium_tally *tally, const char *what, podium_error *error);

/* A tally for one call's work, with the same rules and the same way of reading. Free it with tally_free. */
Tally tally_for_a_look(const podium_tally *tally);

/* tally_add_row for a caller's cells, which it checks, and copies to `scratch`. */
bool tally_add_texts(Tally *inner, Arena *scratch, const char *const *cells, size_t count);

/* An Advisor: gives the file and each statement of the proposal as a fact. */
bool advise_rules(Tally *tally, Sheet *sheet, Diagnostic *failure);

void drop_allowed_warnings(const Rules *rules, Diagnostics *diagnostics);

/* A row of the one list of output formats, which is in output.c. */
typedef struct {
  const char *name;
  const char *endings[2]; /* Of its files, the usual one first. */
  Writer *write;
  AuditWriter *write_audit; /* NULL where it has no audit. */
  bool explains;
} OutputFormat;

struct podium_output {
  const OutputFormat *format;
  Destination destination;
};

/* Passes `ok` on, fills in the error unless it is true, and frees the diagnostics. */
bool error_conclude(bool ok, Diagnostics *diagnostics, podium_error *error);

/* Each of these fills in the error, which may be NULL, and returns false. */

/* With nothing in the diagnostics, memory has run out. */
bool error_from(podium_error *error, const Diagnostics *diagnostics);
bool error_no_memory(podium_error *error);

/* Takes each warning for an error. */
bool error_from_warnings(podium_error *error, const Diagnostics *diagnostics);

/* Takes over the diagnostic's message. */
bool error_with(podium_error *error, podium_status status, Diagnostic failure);

/* For a call that cannot be granted: PODIUM_BAD_REQUEST. */
bool error_refuse(podium_error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Reads "yes" or "no". */
bool option_switch(const char *option, const char *value, bool *setting, podium_error *error);

/* Reads a whole number from 1 to `most`. */
bool option_count(const char *option, const char *value, size_t most, size_t *setting, podium_error *error);

bool option_unknown(const char *option, podium_error *error);

/* Passes an output whose format can hold the report. */
bool check_output_format(const podium_output *output, podium_report report, podium_error *error);

/* Passes a name that is UTF-8. */
bool check_entry_name(Text name, podium_error *error);

#endif
