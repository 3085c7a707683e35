/* libpodium turns scores into standings.
 *
 * Compile rules, feed a tally, finish it, then walk or write the standings:
 *
 *   rules -> tally <- inputs
 *              |
 *          standings -> output
 *
 * Errors. A call that can fail returns false or NULL and describes the failure in the podium_error that it
 * was given; pass NULL where the description is not wanted. After a failure, the only thing to do with the
 * rules or the tally concerned is to free it.
 *
 * Ownership. What a `_new` call or podium_tally_finish returns is yours, to hand to the matching `_free`,
 * which accepts NULL. Unless a call says otherwise, text is UTF-8 and never NULL, text that you pass in is
 * copied, and text that you get back belongs to the object that it came from.
 *
 * Threads. The library has no global state. Compiled rules and standings do not change, so any number of
 * threads may use them at once; every other object serves one thread at a time.
 *
 * Files. The library reads no sheet or rules file that you did not hand it. To write xlsx it loads
 * libxlsxwriter, and needs /proc and a folder for temporary files.
 *
 * The library never prints and never exits. But GMP, which holds the numbers that outgrow 64 bits, ends the
 * process when it runs out of memory. A program can choose how with mp_set_memory_functions. */
#ifndef PODIUM_H
#define PODIUM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define PODIUM_API __attribute__((visibility("default")))
#else
#define PODIUM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the library in use, as "MAJOR.MINOR.PATCH". */
PODIUM_API const char *podium_version(void);

/* ---- Errors ---- */

/* The values are the command's exit codes. */
typedef enum podium_status {
  PODIUM_OK = 0,
  PODIUM_BAD_DATA = 1,     /* Malformed, empty, against a `check`, or past a limit. */
  PODIUM_BAD_REQUEST = 2,  /* The rules or an option, an unknown column included. */
  PODIUM_TIE_REFUSED = 3,  /* A shared place under `ties refuse`. */
  PODIUM_SYSTEM_ERROR = 4, /* A file that cannot be read, an output that failed, memory. */
} podium_status;

typedef struct podium_error podium_error;

/* Returns NULL when memory has run out. One error may serve any number of calls, and one that
 * succeeds leaves it as it was. */
PODIUM_API podium_error *podium_error_new(void);
PODIUM_API void podium_error_free(podium_error *error);

/* The kind of the latest failure, or PODIUM_OK if there has been none. */
PODIUM_API podium_status podium_error_status(const podium_error *error);

/* The latest failure for a person to read: one or more lines, without a last line end. It lasts until the
 * error is used again. Its words may change from release to release. */
PODIUM_API const char *podium_error_message(const podium_error *error);

/* ---- Rules ---- */

typedef struct podium_rules podium_rules;

PODIUM_API podium_rules *podium_rules_new(podium_error *error);
PODIUM_API void podium_rules_free(podium_rules *rules);

/* Adds the statements in `text`, which may be a whole rules file as it was saved. Messages call it `name`.
 * A statement that may stand only once replaces one that an earlier call added. */
PODIUM_API bool podium_rules_add(podium_rules *rules, const char *name, const char *text, size_t size,
                                 podium_error *error);

/* Adds the next criterion, such as "lowest sum(time)": `rank by`, or `then` where there is one already. */
PODIUM_API bool podium_rules_add_criterion(podium_rules *rules, const char *name, const char *criterion,
                                           podium_error *error);

/* Checks all that can be checked without a sheet. Nothing can be added afterwards. */
PODIUM_API bool podium_rules_compile(podium_rules *rules, podium_error *error);

/* The name of each built-in rule set in turn, from 0; NULL after the last. */
PODIUM_API const char *podium_builtin_name(size_t index);

/* The rules file of that name, ready for podium_rules_add; NULL if there is none. */
PODIUM_API const char *podium_builtin_text(const char *name);

/* ---- Inputs ---- */

/* The bytes of one score sheet, in any format that podium reads. An input is read once: the call that takes
 * it frees it, whether it succeeds or not. The three `_new` calls return NULL when memory has run out, and
 * whatever takes an input reports a NULL one as that. */
typedef struct podium_input podium_input;

/* The file is opened when it is read. */
PODIUM_API podium_input *podium_input_new_file(const char *path);

/* Reads a file descriptor to its end and leaves it open. Messages call it `name`. */
PODIUM_API podium_input *podium_input_new_fd(const char *name, int fd);

/* The bytes are not copied, and must last until the input has been read. */
PODIUM_API podium_input *podium_input_new_buffer(const char *name, const void *bytes, size_t size);

/* Only for an input that was never handed over. */
PODIUM_API void podium_input_free(podium_input *input);

/* ---- Tallies ---- */

typedef struct podium_tally podium_tally;
typedef struct podium_standings podium_standings;

/* `rules` must be compiled, and must outlast the tally and its standings. */
PODIUM_API podium_tally *podium_tally_new(const podium_rules *rules, podium_error *error);
PODIUM_API void podium_tally_free(podium_tally *tally);

/* Sets an option, before the first row is read. A switch takes "yes" or "no", and starts as "no".
 *
 *   from, sheet, separator, decimal, encoding, header-row, no-header, keep-last-row
 *             Overrule what podium_tally_read detects, as the command's options of those names do. The
 *             last two are switches.
 *   strict    A switch: a warning makes podium_tally_finish fail.
 *   threads   How many threads may work. Default: the cores that the process may use.
 *   explain   An entry's name: keeps the rows that podium_write_explanation needs for it. Repeatable.
 *   report    A switch: keeps what the html format needs to explain each entry.
 *   audit     A switch: keeps what podium_write_audit needs, which is every row. A tie that the rules
 *             refuse then draws the warning tie-refused, and no error. */
PODIUM_API bool podium_tally_set(podium_tally *tally, const char *option, const char *value,
                                 podium_error *error);

/* Sets `*input` for `lookup NAME = "FILE"` or `roster NAME = "FILE"`, and the tally takes it. Returning false
 * instead refuses the file, which fails the tally with PODIUM_BAD_REQUEST. */
typedef bool podium_table_fn(void *context, const char *name, const char *file, podium_input **input);

/* Rules with a lookup or a roster fail without this. The call that reads the first sheet or adds the first
 * row asks for each file once, on its own thread, and has read them all when it returns. */
PODIUM_API void podium_tally_on_table(podium_tally *tally, podium_table_fn *open_table, void *context);

/* Hears how many bytes of the current input have been read, and of how many (0 where that is not known). It
 * is called often, from any of the tally's threads, but from one at a time. */
typedef void podium_progress_fn(void *context, uint64_t done, uint64_t total);
PODIUM_API void podium_tally_on_progress(podium_tally *tally, podium_progress_fn *progress, void *context);

/* Reads a sheet. Several are read as one, their columns matched by name. Faults in single cells do not stop
 * the reading: podium_tally_finish lists them together. */
PODIUM_API bool podium_tally_read(podium_tally *tally, podium_input *input, podium_error *error);

/* Adds one row of `count` cells; a NULL cell is blank. The first row added, and the first after each
 * podium_tally_read, names the columns. Numbers are written with a decimal point. A last row named
 * Total is ranked like any other, and an audit has no fingerprint for rows added this way. */
PODIUM_API bool podium_tally_add_row(podium_tally *tally, const char *const *cells, size_t count,
                                     podium_error *error);

/* Ranks what has been read. All that is left to do with the tally is to free it; the standings do not need
 * it. */
PODIUM_API podium_standings *podium_tally_finish(podium_tally *tally, podium_error *error);

/* ---- Standings ---- */

PODIUM_API void podium_standings_free(podium_standings *standings);

/* The standings are a table with the rows and the columns that `podium rank --why` writes as CSV.
 * Both count from 0, and the headings are not a row. */
PODIUM_API size_t podium_standings_row_count(const podium_standings *standings);
PODIUM_API size_t podium_standings_column_count(const podium_standings *standings);

/* The column's heading; NULL past the last column. No two are the same. */
PODIUM_API const char *podium_standings_label(const podium_standings *standings, size_t column);

typedef enum podium_form {
  PODIUM_PRINTED = 0, /* As CSV has it, without quotes or guard: "89.666667", "1:02.35". */
  PODIUM_EXACT = 1,   /* A number is whole or a fraction in lowest terms: "269/3". */
} podium_form;

/* Returns a cell's text, which you release with free(). A blank cell is "". */
PODIUM_API char *podium_standings_cell(const podium_standings *standings, size_t row, size_t column,
                                       podium_form form, podium_error *error);

/* Each warning in turn, from 0, as a line for a person to read; NULL after the last. */
PODIUM_API const char *podium_standings_warning(const podium_standings *standings, size_t index);

/* That warning's kind, such as "blank-cells". Codes stay the same from release to release. */
PODIUM_API const char *podium_standings_warning_code(const podium_standings *standings, size_t index);

/* ---- Output ---- */

typedef struct podium_output podium_output;

/* Takes the next bytes of the output, and returns false if it cannot. It may be called from any of the
 * library's threads, but from one at a time. */
typedef bool podium_write_fn(void *context, const char *bytes, size_t size);

/* `format` is "table", "csv", "tsv", "json", "jsonl", "markdown", "html", "xlsx", or "winners" for the names
 * alone. */
PODIUM_API podium_output *podium_output_new(const char *format, podium_write_fn *write, void *context,
                                            podium_error *error);
PODIUM_API void podium_output_free(podium_output *output);

/* Sets an option. A switch takes "yes" or "no", and starts as "no".
 *
 *   why       A switch: adds the columns decided_by and why.
 *   raw-text  A switch: CSV and TSV without the guard against formulas.
 *   terminal  A switch: control characters are made visible in every text format, not only in tables.
 *   colour    A switch: tables use a terminal's colours.
 *   width     The columns that a table may fill. Default: no limit. */
PODIUM_API bool podium_output_set(podium_output *output, const char *option, const char *value,
                                  podium_error *error);

/* After this call or the next two fail, discard whatever the output has been given. */
PODIUM_API bool podium_write_standings(const podium_standings *standings, const podium_output *output,
                                       podium_error *error);

/* Says why `entry` placed where it did, beside its neighbours or, unless it is NULL, beside `other`. The
 * tally must have had the option `explain` for each, or `audit`. Formats: table and json. */
PODIUM_API bool podium_write_explanation(const podium_standings *standings, const char *entry,
                                         const char *other, const podium_output *output, podium_error *error);

/* Says how far the result can be trusted. Unless it is NULL, `prize_findings` gets the number of findings
 * that could change a prize. The tally must have had the option `audit`. Formats: table, json and html. */
PODIUM_API bool podium_write_audit(const podium_standings *standings, const podium_output *output,
                                   size_t *prize_findings, podium_error *error);

#ifdef __cplusplus
}
#endif

#endif
