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
 * rules or the tally concerned is to free it, unless the call says otherwise.
 *
 * Ownership. What a `_new` call or podium_tally_finish returns is yours, to hand to the matching `_free`,
 * which accepts NULL. Unless a call says otherwise, text is UTF-8 and never NULL, text that you pass in is
 * copied, and text that you get back belongs to the object that it came from.
 *
 * Threads. The library has no global state. Compiled rules and standings do not change, so any number of
 * threads may use them at once; every other object serves one thread at a time, but any thread may cancel a
 * tally.
 *
 * Files. The library reads no sheet or rules file that you did not hand it, and makes no temporary file.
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

/* For suggesting the name that was meant: how many characters must be added, dropped, changed or swapped to
 * turn one name into the other. ASCII letter case, `_` for a space, and all past 64 characters do not count.
 */
PODIUM_API size_t podium_name_distance(const char *a, const char *b);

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

/* ---- Diagnostics ---- */

typedef enum podium_severity {
  PODIUM_ERROR = 0,
  PODIUM_WARNING = 1,
} podium_severity;

/* Something that a message rests on, such as the "option" that would settle it. The value has its control
 * characters made visible, as in a message. */
typedef struct podium_fact {
  const char *name, *value;
} podium_fact;

/* An error or a warning, as data. The library makes each one, and a later release may add fields at the end.
 * A text that does not apply is "", and a number 0. */
typedef struct podium_diagnostic {
  /* Its kind, such as "not-a-number". Codes stay the same from release to release, except that an error with
   * one of the general codes bad-rules, bad-request, bad-data and system-error may get a more exact one. */
  const char *code;
  podium_severity severity;

  /* Where it is. `file` is the name of an input or of some rules, and `tab` a workbook's. Lines and columns
   * count from 1. In a sheet, the column is the cell's. In rules it counts characters, and the end is the
   * place just after the words that are at fault. */
  const char *file, *tab;
  uint64_t line, column;
  uint64_t end_line, end_column;

  /* For a person to read: what is wrong, what to do about it, and further lines such as the statement with
   * its fault underlined. The words may change from release to release, and so may the place where the first
   * ends and the second begins. */
  const char *message, *advice, *details;

  /* Statements of the rules language, the best first. Any one of them, added to the rules, settles it. For
   * the codes own-summary and other-contest, one that is no `allow` replaces the statement that it mends. */
  const char *const *cures;
  size_t cure_count;

  const podium_fact *facts;
  size_t fact_count;

  /* A warning's first few lines in `file`, where it speaks for many. */
  const uint64_t *lines;
  size_t line_count;
} podium_diagnostic;

/* Each diagnostic of the latest failure in turn, from 0; NULL after the last. A failure has one at least.
 * They last until the error is used again. */
PODIUM_API const podium_diagnostic *podium_error_diagnostic(const podium_error *error, size_t index);

/* Only the first 20 faults in the data are listed. This is the number of the others. */
PODIUM_API uint64_t podium_error_unlisted_count(const podium_error *error);

/* Gives the words that podium_error_message is to have for an error, in place of its message, advice and
 * details. They must come from malloc(), and the library frees them. NULL keeps the library's words. */
typedef char *podium_reword_fn(void *context, const podium_diagnostic *diagnostic);

/* The library's words name no flag, menu or button. With this, a program can name its own. */
PODIUM_API void podium_error_on_reword(podium_error *error, podium_reword_fn *reword, void *context);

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

typedef enum podium_function_kind {
  PODIUM_FUNCTION_SCALAR = 1,    /* It works on the values of one row, group or entry. */
  PODIUM_FUNCTION_AGGREGATE = 2, /* It makes one value, or one list, of many. */
  PODIUM_FUNCTION_ACROSS = 3,    /* It looks at other entries. */
} podium_function_kind;

typedef struct podium_function {
  const char *name;
  podium_function_kind kind;
  size_t fewest, most;       /* Arguments. `most` is SIZE_MAX for any number. */
  const char *parameters[8]; /* Their names, up to a NULL. The last stands for any further ones. */
  const char *summary, *example;
} podium_function;

/* Describes each function of the language in turn, from 0, with text that lasts. False after the last. */
PODIUM_API bool podium_function_at(size_t index, podium_function *function);

/* ---- Inputs ---- */

/* One score sheet, in any format that podium reads. An input is read once: the call that takes
 * it frees it, whether it succeeds or not. The `_new` calls return NULL when memory has run out, and
 * whatever takes an input reports a NULL one as that. */
typedef struct podium_input podium_input;

/* The file is opened when it is read. */
PODIUM_API podium_input *podium_input_new_file(const char *path);

/* The same as reading each of `count` files in turn, but compressed ones may be unpacked side by side. */
PODIUM_API podium_input *podium_input_new_files(const char *const *paths, size_t count);

/* Reads a file descriptor to its end and leaves it open. Messages call it `name`. */
PODIUM_API podium_input *podium_input_new_fd(const char *name, int fd);

/* The bytes are not copied, and must last until the input has been read. */
PODIUM_API podium_input *podium_input_new_buffer(const char *name, const void *bytes, size_t size);

/* Of Arrow's C stream interface, whose header or a copy of it declares the members. */
struct ArrowArrayStream;

/* Reads a table from Arrow. The stream is moved: `*stream` is left released, also when this returns NULL.
 * Only the thread that hands the input over, or for podium_tally_since the one that finishes, reads the
 * stream.
 *
 * It reads integers, decimals, floats, booleans, dates, times, timestamps, durations and strings, also in a
 * dictionary or in runs. A struct's field is the column a.b. A float is the shortest decimal that rounds to
 * it. A null and a NaN are blank. A column of another type fails with the code column-type, but only if the
 * rules use it. A stream that fails gives the code stream-failed, and its own message.
 *
 * Where a sheet has lines, this has rows, and the first is 1. A last row named Total is ranked like any
 * other. Of the options for reading, only `decimal` applies, to strings. There is no fingerprint. */
PODIUM_API podium_input *podium_input_new_arrow(const char *name, struct ArrowArrayStream *stream);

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
 *   fingerprints
 *             A switch: takes each input's SHA-256, which the html format then shows.
 *   report    A switch: the html format also explains each entry, and shows the rules and the warnings. The
 *             page then holds judges' names and single marks. Without it, it is fit to publish.
 *   audit     A switch: keeps what podium_write_audit needs, which is every row. A tie that the rules
 *             refuse then draws the warning tie-refused, and no error.
 *   every-entry
 *             A switch: keeps the entries that `top` cuts off, for a certificate each.
 *   feedback  A switch: keeps what podium_write_feedback needs, which is every entry and every row.
 *   part, shards
 *             For a tally that reads only a part of a sheet. See "Partial tallies" below.
 *   frame     A switch: the rows are one data frame's, in whatever format and however many parts. A last
 *             entry called Total then stops the tally, as it does in any Arrow input, and so do parts that
 *             were read with different decimal marks.
 *   time-limit, memory-limit
 *             In milliseconds and in MiB. Default: none. See podium_tally_cancel for how they are kept. */
PODIUM_API bool podium_tally_set(podium_tally *tally, const char *option, const char *value,
                                 podium_error *error);

/* Sets `*input` for `lookup NAME = "FILE"` or `roster NAME = "FILE"`, and the tally takes it. Returning false
 * instead refuses the file, which fails the tally with PODIUM_BAD_REQUEST. */
typedef bool podium_table_fn(void *context, const char *name, const char *file, podium_input **input);

/* Rules with a lookup or a roster fail without this. The call that reads the first sheet or adds the first
 * row asks for each file once, on its own thread, and has read them all when it returns. */
PODIUM_API void podium_tally_on_table(podium_tally *tally, podium_table_fn *open_table, void *context);

/* Hears how many bytes of the current input have been read, and of how many (0 where that is not known). Of
 * an Arrow stream it hears the rows. It is called often, from any of the tally's threads, but from one at a
 * time. */
typedef void podium_progress_fn(void *context, uint64_t done, uint64_t total);
PODIUM_API void podium_tally_on_progress(podium_tally *tally, podium_progress_fn *progress, void *context);

/* Makes the tally's call that is under way fail, or else its next one. Any thread may call it, and so may a
 * signal handler or a callback, until the tally is freed. The status is PODIUM_SYSTEM_ERROR, and the code is
 * cancelled. A limit ends a tally in the same way, with the code time-limit or memory-limit.
 *
 * Time runs by the clock from the first row or sheet, between calls too. A tally looks for a reason to stop
 * at each batch of rows and each piece of input, and whenever it needs memory. So it stops within
 * milliseconds while it reads, and within one pass over the rows or the entries afterwards. It cannot stop
 * while it waits for a pipe, an Arrow stream or for one of your callbacks.
 *
 * Memory is what the tally has allocated and not yet freed, whether it has touched it or not. An allocation
 * that would pass the limit is not made, but threads that ask at the same moment may each get one. Not
 * counted are the rules, a buffer or Arrow arrays that you hand in, threads' stacks, and the working memory
 * of the libraries that unpack, parse, collate and multiply. That is a few MiB as a rule; zstd may take 128.
 *
 * None of this reaches the standings: nothing that is written from them has a limit. */
PODIUM_API void podium_tally_cancel(podium_tally *tally);

/* Reads a sheet. Several are read as one, their columns matched by name. Faults in single cells do not stop
 * the reading: podium_tally_finish lists them together. */
PODIUM_API bool podium_tally_read(podium_tally *tally, podium_input *input, podium_error *error);

/* Adds one row of `count` cells; a NULL cell is blank. The first row added, and the first after each
 * podium_tally_read, names the columns. Numbers are written with a decimal point. A last row named
 * Total is ranked like any other, and an audit has no fingerprint for rows added this way. */
PODIUM_API bool podium_tally_add_row(podium_tally *tally, const char *const *cells, size_t count,
                                     podium_error *error);

/* Compares the standings with earlier ones, which adds the columns `was` and `move`. `input` is standings
 * that podium wrote as csv, tsv, json, jsonl, xlsx or Arrow. Call it before the first row is read. The tally
 * takes the input, and podium_tally_finish reads it, so a buffer or a descriptor must last until then. If it
 * is not standings of these entries, that call fails with the code bad-since. */
PODIUM_API bool podium_tally_since(podium_tally *tally, podium_input *input, podium_error *error);

/* Ranks what has been read. All that is left to do with the tally is to free it; the standings do not need
 * it. */
PODIUM_API podium_standings *podium_tally_finish(podium_tally *tally, podium_error *error);

/* ---- Before a tally reads ---- */

/* These calls use a tally's rules and options, and may be made any number of times before its first row is
 * read. They leave it as it was, even when they fail. Each has the whole of its time and memory limits. */

typedef struct podium_tab {
  const char *name;
  bool is_hidden;
} podium_tab;

typedef struct podium_heading {
  const char *name; /* "" for a column that has none. */
  bool is_numeric;  /* Its cells near the top are numbers: one at least, and the rest blank. */
} podium_heading;

typedef struct podium_row {
  uint64_t line;            /* Where it begins, from 1. In a workbook it is the row's number. */
  const char *const *cells; /* One for each column. A blank one is "". */
} podium_row;

/* The top of a sheet as podium reads it. A later release may add fields at the end. */
typedef struct podium_preview {
  const char *file, *tab; /* What is shown. `tab` is "" unless the file is a workbook. */
  const podium_tab *tabs; /* All that the workbook has. The option `sheet` chooses another. */
  size_t tab_count;
  uint64_t header_line; /* Without a header, the first row's. */
  const podium_heading *columns;
  size_t column_count;
  const podium_row *rows; /* Below the header, without empty rows. No rule has left one out or changed it. */
  size_t row_count;
  bool has_more_rows;
} podium_preview;

/* Reads up to `most_rows` rows of the first sheet that podium_tally_read would read; of several tabs that fit
 * the rules, the first. The rules may be empty, and a column that they name may be missing. It fails only
 * where the sheet cannot be read that far. The preview is yours, and does not need the tally. */
PODIUM_API podium_preview *podium_tally_preview(podium_tally *tally, podium_input *input, size_t most_rows,
                                                podium_error *error);
PODIUM_API void podium_preview_free(podium_preview *preview);

/* Each error and then each warning that the reading met, from 0; NULL after the last. */
PODIUM_API const podium_diagnostic *podium_preview_diagnostic(const podium_preview *preview, size_t index);

/* Rules for a sheet that has none. A later release may add fields at the end, and may propose other rules for
 * the same sheet. */
typedef struct podium_proposal {
  const char *kind;  /* "panel", "league", "race", "ballot", "totals" or "formula". */
  const char *rules; /* A whole rules file. It has no `rank by` where the sheet does not say what counts. */
} podium_proposal;

/* Proposes rules from the top of the sheet that podium_tally_preview would show, and like that call leaves
 * the tally as it was. They keep the `read` statements of the tally's rules, and `judge judge = sheet()`
 * there says that the sheet is one judge's of several. `kind` is NULL for podium to choose; a kind for which
 * the sheet lacks the columns gives "formula". The proposal is yours. */
PODIUM_API podium_proposal *podium_tally_propose(podium_tally *tally, podium_input *input, const char *kind,
                                                 podium_error *error);
PODIUM_API void podium_proposal_free(podium_proposal *proposal);

/* Checks a row as podium_tally_add_row would take it under these headings, without adding it. It fails with
 * PODIUM_BAD_DATA where the row breaks a `check` that needs no other row, names no entry or one that is not
 * on the roster, or has a cell that cannot be read as the rules use it. The errors are on line 2, in the
 * column of the cell. What depends on other rows passes: a `check` of an entry's count, `once`, and a cell
 * that the rules would not use if this row were the only one. Each call asks for the rules' lookups afresh.
 */
PODIUM_API bool podium_tally_check_row(podium_tally *tally, const char *const *headings,
                                       const char *const *cells, size_t count, podium_error *error);

/* How the work of some rules can be shared among processes. "Partial tallies" has the steps. */
typedef enum podium_sharing {
  PODIUM_MERGE = 0,      /* A part's tally grows with its entries and groups, and not with its rows. */
  PODIUM_BY_ENTRY = 1,   /* Rows are dealt into shards, each of which has all the rows of its entries. */
  PODIUM_BY_CONTEST = 2, /* The same, with all the rows of its contests. */
  PODIUM_WHOLE = 3,      /* Every row goes to the tally that finishes. */
} podium_sharing;

/* A later release may add fields at the end, and may share the same rules in another way. */
typedef struct podium_plan {
  const char *const *columns; /* The headings that the rules read, in the order of the header. */
  size_t column_count;
  podium_sharing sharing;
  const char *reason; /* For a person, where one process must hold a whole contest or sheet. Otherwise "". */
} podium_plan;

/* Reads the lookups, and the header of the first sheet that podium_tally_read would. The plan is yours. */
PODIUM_API podium_plan *podium_tally_plan(podium_tally *tally, podium_input *input, podium_error *error);
PODIUM_API void podium_plan_free(podium_plan *plan);

/* ---- Standings ---- */

PODIUM_API void podium_standings_free(podium_standings *standings);

/* The standings are a table with the rows and the columns that `podium rank --why` writes as CSV.
 * Both count from 0, and the headings are not a row. */
PODIUM_API size_t podium_standings_row_count(const podium_standings *standings);
PODIUM_API size_t podium_standings_column_count(const podium_standings *standings);

/* The column's heading; NULL past the last column. No two are the same. */
PODIUM_API const char *podium_standings_label(const podium_standings *standings, size_t column);

typedef enum podium_role {
  PODIUM_ROLE_NONE = 0, /* Past the last column. */
  PODIUM_ROLE_CONTEST = 1,
  PODIUM_ROLE_PLACE = 2,
  PODIUM_ROLE_ENTRY = 3,
  PODIUM_ROLE_CRITERION = 4, /* Of `rank by` or `then`. */
  PODIUM_ROLE_SHOWN = 5,     /* Of `show`. */
  PODIUM_ROLE_DECIDED_BY = 6,
  PODIUM_ROLE_WHY = 7,
  PODIUM_ROLE_DISPLAY = 8, /* Of `display`. */
  PODIUM_ROLE_PRIZE = 9,   /* The names of the entry's prizes, with "; " between them. */
  PODIUM_ROLE_AMOUNT = 10, /* What those pay in all. */
  PODIUM_ROLE_WAS = 11,    /* The place in the standings that podium_tally_since was given. */
  PODIUM_ROLE_MOVE = 12,   /* The places gained since then; negative for places lost. */
} podium_role;

PODIUM_API podium_role podium_standings_role(const podium_standings *standings, size_t column);

/* In a column of any type but text, each cell is a number or blank. */
typedef enum podium_type {
  PODIUM_TYPE_TEXT = 0, /* Also a countback, a lot, and a column that mixes words and numbers. */
  PODIUM_TYPE_NUMBER = 1,
  PODIUM_TYPE_TIME = 2, /* In seconds. */
  PODIUM_TYPE_DATE = 3, /* In seconds since 1970-01-01 00:00 UTC. */
} podium_type;

/* It may look at every row, so ask once for each column. */
PODIUM_API podium_type podium_standings_type(const podium_standings *standings, size_t column);

typedef struct podium_number {
  /* The exact value in lowest terms. Both are 0 where either needs more than 64 bits; PODIUM_EXACT has it. */
  int64_t numerator, denominator;
  double approximate; /* For drawing. Two that differ may have the same one. */
} podium_number;

/* Gives a cell's number. False for a blank, for text, and where there is no such cell. */
PODIUM_API bool podium_standings_number(const podium_standings *standings, size_t row, size_t column,
                                        podium_number *number);

typedef enum podium_form {
  PODIUM_PRINTED = 0, /* As CSV has it, without quotes or guard: "89.666667", "1:02.35". */
  PODIUM_EXACT = 1,   /* A number is whole or a fraction in lowest terms: "269/3". */
} podium_form;

/* Returns a cell's text, which you release with free(). A blank cell is "". */
PODIUM_API char *podium_standings_cell(const podium_standings *standings, size_t row, size_t column,
                                       podium_form form, podium_error *error);

/* Room for a text, which grows as it must. Start it zeroed, use it for any number of cells, and free it once.
 */
typedef struct podium_text {
  char *bytes; /* `size` of them, and then a NUL. */
  size_t size, capacity;
} podium_text;

PODIUM_API void podium_text_free(podium_text *text);

/* Puts in `text` what podium matches an entry's or a judge's name by. Two names are taken for one if this is
 * the same for both, unless the rules have `names exact`. False when memory has run out. */
PODIUM_API bool podium_name_fold(const char *name, podium_text *text);

/* Puts a cell's text in `text`, in place of what it held. */
PODIUM_API bool podium_standings_text(const podium_standings *standings, size_t row, size_t column,
                                      podium_form form, podium_text *text, podium_error *error);

/* Gives the table as an Arrow stream, which is yours to release and does not need the standings. After a
 * failure it is released. The columns decided_by and why are there only `with_why`, as they take the longest.
 * A blank is null, and a column's type depends on its values:
 *
 *   number  int64 where all are whole, else decimal128 where all are exact in 38 digits, else float64.
 *   time    A duration in microseconds where that is exact, and otherwise rounded to nanoseconds.
 *   date    date32 where all are whole days, and otherwise a timestamp in UTC, with the unit of a time.
 *   text    utf8, or large_utf8 past 2 GiB. */
PODIUM_API bool podium_standings_arrow(const podium_standings *standings, bool with_why,
                                       struct ArrowArrayStream *out, podium_error *error);

/* Each warning in turn, from 0, as a line for a person to read; NULL after the last. */
PODIUM_API const char *podium_standings_warning(const podium_standings *standings, size_t index);

/* That warning's kind, such as "blank-cells". Codes stay the same from release to release. */
PODIUM_API const char *podium_standings_warning_code(const podium_standings *standings, size_t index);

/* That warning as data. */
PODIUM_API const podium_diagnostic *podium_standings_diagnostic(const podium_standings *standings,
                                                                size_t index);

/* ---- Output ---- */

typedef struct podium_output podium_output;

/* Takes the next bytes of the output, and returns false if it cannot. It may be called from any of the
 * library's threads, but from one at a time. */
typedef bool podium_write_fn(void *context, const char *bytes, size_t size);

/* What can be written. */
typedef enum podium_report {
  PODIUM_STANDINGS = 0,
  PODIUM_EXPLANATION = 1,
  PODIUM_AUDIT = 2,
} podium_report;

/* The name of each output format in turn, from 0; NULL after the last. */
PODIUM_API const char *podium_format_name(size_t index);

/* Each ending that the format's files may have, such as "md", from 0; NULL after the last. */
PODIUM_API const char *podium_format_ending(const char *format, size_t index);

/* Whether the report can be written in that format. */
PODIUM_API bool podium_format_writes(const char *format, podium_report report);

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

/* Says how far the result can be trusted. Unless it is NULL, `prize_findings` gets the number of faults
 * that could change a prize. A prize that is merely close does not count. The tally must have had the option
 * `audit`. Formats: table, json and html. */
PODIUM_API bool podium_write_audit(const podium_standings *standings, const podium_output *output,
                                   size_t *prize_findings, podium_error *error);

/* ---- Partial tallies ---- */

/* Several tallies, in any processes, may each read a part of a sheet. Each has the option `part`, which
 * numbers the parts from 1 in the sheet's order. Merged in any order, they give the standings, warnings and
 * errors of one tally that read them in turn. All need the same rules, the same lookups, and the same options
 * explain, report and every-entry. None may have the options audit or feedback.
 *
 * For any rules: save each part, merge those into a tally, and finish it. A tally that has merged some may be
 * saved in turn, so they can merge in a tree.
 *
 * Where the plan says PODIUM_BY_ENTRY or PODIUM_BY_CONTEST, that would bring every row to one process.
 * Instead, give each part the option `shards`, and save each shard of it. For each shard, merge it from every
 * part and save its scores. Merge all those, and finish.
 *
 * The bytes are for transport between processes of one version of podium. They are no stored format, and they
 * hold the sheet's cells. Their checksum guards against accidents, and not against forgery.
 *
 * After these calls the tally can go on, even where they refuse. Each but podium_tally_merge may ask for the
 * lookups afresh, and so may podium_tally_finish. */

/* Writes all that the tally has read and merged. `shard` counts from 0, and is 0 where there are no shards.
 */
PODIUM_API bool podium_tally_save(podium_tally *tally, size_t shard, podium_write_fn *write, void *context,
                                  podium_error *error);

/* Adds what a tally saved. It refuses what does not belong, with the code damaged-partial, other-version,
 * other-rules, other-lookups, other-plan, other-shard, or same-part for a part that is there already. A
 * refusal that takes the tally's own lookups to see comes from the call that next uses the parts. */
PODIUM_API bool podium_tally_merge(podium_tally *tally, const void *bytes, size_t size, podium_error *error);

/* Works through the one shard that has been merged, and writes what its entries come to. */
PODIUM_API bool podium_tally_save_scores(podium_tally *tally, podium_write_fn *write, void *context,
                                         podium_error *error);

/* The standings so far, without the columns of podium_tally_since. A tally that reads needs the option
 * `part`. */
PODIUM_API podium_standings *podium_tally_snapshot(podium_tally *tally, podium_error *error);

/* ---- Boards ---- */

/* The standings as the results page has them, for a program that draws them itself. Making a board looks at
 * every row, and after that any few rows cost next to nothing. Its rows are those of the standings. The
 * library's manual describes the JSON. */
typedef struct podium_board podium_board;

/* The standings must outlast it. Without details, it holds only what a page that is fit to publish does. */
PODIUM_API podium_board *podium_board_new(const podium_standings *standings, bool with_details,
                                          podium_error *error);
PODIUM_API void podium_board_free(podium_board *board);

/* Writes a JSON object with all but the rows: the title, the columns, the contests and the honours. */
PODIUM_API bool podium_board_write(podium_board *board, podium_write_fn *write, void *context,
                                   podium_error *error);

/* Writes a JSON array of `count` rows, or as many as there are. The first is `from`, which counts from 0. */
PODIUM_API bool podium_board_write_rows(podium_board *board, size_t from, size_t count,
                                        podium_write_fn *write, void *context, podium_error *error);

/* Finds the first `most` rows whose names have the text in them, whatever its case. */
PODIUM_API bool podium_board_find(podium_board *board, const char *text, size_t *rows, size_t most,
                                  size_t *count, podium_error *error);

#define PODIUM_NEIGHBOURS SIZE_MAX

/* Says why a row placed where it did, as a fragment of HTML that begins with an <h2>. `other` is a row of the
 * same contest to set it beside, or PODIUM_NEIGHBOURS. The board must have details, and the tally must have
 * had the option `audit`, or `explain` for that entry. */
PODIUM_API bool podium_board_write_explanation(podium_board *board, size_t row, size_t other,
                                               podium_write_fn *write, void *context, podium_error *error);

/* ---- To hand out ---- */

/* Writes a web page that prints as one certificate for each prize won, or where the rules have no prizes, for
 * the first three places. `for_all` makes it one for each entry, and needs the tally's option `every-entry`.
 */
PODIUM_API bool podium_write_certificates(const podium_standings *standings, bool for_all,
                                          podium_write_fn *write, void *context, podium_error *error);

/* Takes a whole file, and returns false if it cannot. The name has no folder in it, and is safe on any
 * system. */
typedef bool podium_file_fn(void *context, const char *name, const char *bytes, size_t size);

/* The first 512 bytes of each file of feedback have this in them. */
#define PODIUM_FEEDBACK_MARK "<meta name=\"generator\" content=\"podium: Feedback\">"

/* Gives a web page for each entry, in the order of the standings, and then index.html for the organiser. An
 * entry's page names no judge and no other entry. The tally must have had the option `feedback`. */
PODIUM_API bool podium_write_feedback(const podium_standings *standings, podium_file_fn *take, void *context,
                                      podium_error *error);

/* Takes an entry's page, and returns false if it cannot. The keys are the columns of its contest and then its
 * own, each with its heading. */
typedef bool podium_page_fn(void *context, const char *const *headings, const char *const *keys,
                            size_t key_count, const char *bytes, size_t size);

/* Gives the same pages without the index, for a program that must know whose each one is. */
PODIUM_API bool podium_write_feedback_pages(const podium_standings *standings, podium_page_fn *take,
                                            void *context, podium_error *error);

/* Writes the files as one zip file. */
PODIUM_API bool podium_write_feedback_zip(const podium_standings *standings, podium_write_fn *write,
                                          void *context, podium_error *error);

#ifdef __cplusplus
}
#endif

#endif
