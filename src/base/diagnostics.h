/* Errors and warnings. Each thread gathers its own, and they merge to the same list in any order, because
 * they are kept sorted by where they stand in the input. A zeroed Diagnostics is empty and ready. */
#ifndef PODIUM_BASE_DIAGNOSTICS_H
#define PODIUM_BASE_DIAGNOSTICS_H

#include "base/buffer.h"
#include "podium.h"

enum { ERRORS_LISTED = 20, LINES_LISTED = 5 };

/* Where something was read. Any part may be missing. The strings must outlast the diagnostics. */
typedef struct {
  const char *file;
  const char *sheet; /* Set for a workbook, whose places are written Marks!C7. */
  uint32_t input;    /* Inputs are numbered as they are read. */
  uint32_t column;   /* From 1. */
  uint64_t line;     /* From 1. */
  bool is_row;       /* The line is a row of a data frame. */
} Location;

/* The part of the rules that is at fault, from `Location.line` on. Columns count characters from 1, and the
 * end is the place just after it. It is zeroed for a fault that is not in the rules. */
typedef struct {
  uint32_t column, end_line, end_column;
} Extent;

/* A message states a fault, may go on with "; " and advice, and may have further lines of details.
 *
 * A cure is a statement of the rules language that settles the matter when it is added to the rules. The best
 * cure comes first. A fact is a name and a value, for a program that words the matter in its own way. */
typedef struct {
  Location at;
  Extent extent;
  const char *code; /* Its kind. An error that is recorded without one gets a general one. */
  char *message;    /* Its cures and then its facts follow in the same block of memory, each after a NUL. */
  size_t advice_start; /* Set when it is recorded; 0 where it has no advice. */
  size_t cure_count, fact_count;
  uint64_t lines[LINES_LISTED]; /* A warning's first lines in `at.file`. */
  size_t line_count;
} Diagnostic;

/* Appends words to a message that is being put together. The last "; " of the format is marked as the place
 * where the advice begins, so text that is filled in cannot move it. Of several marks, the last one counts.
 * They go when the diagnostic is recorded. Every call here that takes a format does the same. */
void message_format(Buffer *message, const char *format, ...) PRINTF_LIKE(2, 3);
void message_vformat(Buffer *message, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* The same for fixed words. */
void message_add(Buffer *message, const char *words);

/* The message is the caller's to free, and NULL where memory has run out. */
Diagnostic diagnostic_new(const char *code, Location at, const char *format, ...) PRINTF_LIKE(3, 4);

/* The value is kept as a message would show it. If memory runs out, the message is freed and set to NULL. */
void diagnostic_add_fact(Diagnostic *diagnostic, const char *name, Text value);

/* The three parts of a recorded diagnostic's message, without what joins them. */
Text diagnostic_fault(const Diagnostic *diagnostic);
Text diagnostic_advice(const Diagnostic *diagnostic);
Text diagnostic_details(const Diagnostic *diagnostic);

const char *diagnostic_cure(const Diagnostic *diagnostic, size_t index);
podium_fact diagnostic_fact(const Diagnostic *diagnostic, size_t index);

/* The size of the block that holds the message, the cures and the facts. */
size_t diagnostic_size(const Diagnostic *diagnostic);

typedef struct {
  Diagnostic errors[ERRORS_LISTED]; /* The earliest faults in the data that let the work go on. */
  size_t listed;
  uint64_t error_count;
  Diagnostic failure; /* The earliest one that stopped it; its message is NULL if none did. */
  podium_status failure_status;
  Diagnostic *warnings;
  size_t warning_count, warning_capacity;
  bool out_of_memory;
  bool (*admits_code)(const char *code); /* Where it is set, other errors are forgotten as they come. */
} Diagnostics;

/* Records what stops the work. Returns false, for the caller to return. */
bool diagnostics_fail(Diagnostics *diagnostics, podium_status status, Location at, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Records a fault in the data. The work goes on, to find the others. */
void diagnostics_error(Diagnostics *diagnostics, Location at, const char *format, ...) PRINTF_LIKE(3, 4);

/* The same two, with a code. */
bool diagnostics_fail_as(Diagnostics *diagnostics, const char *code, podium_status status, Location at,
                         const char *format, ...) PRINTF_LIKE(5, 6);
void diagnostics_error_as(Diagnostics *diagnostics, const char *code, Location at, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Whether an error here would be listed, and so deserves the work of a good message. If not, it has now been
 * counted. */
bool diagnostics_admits(Diagnostics *diagnostics, Location at);

/* Records a warning. The result, if not NULL, may be given further lines until the next call. */
Diagnostic *diagnostics_warn(Diagnostics *diagnostics, const char *code, Location at, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* These record a diagnostic that has been put together already, and take over its message. A NULL message
 * says that memory ran out. */
void diagnostics_add_failure(Diagnostics *diagnostics, podium_status status, Diagnostic failure);
void diagnostics_add_error(Diagnostics *diagnostics, Diagnostic error);
Diagnostic *diagnostics_add_warning(Diagnostics *diagnostics, Diagnostic warning);

/* A copy whose message is the caller's to free, or NULL where memory has run out. */
Diagnostic diagnostic_copy(const Diagnostic *diagnostic);

void diagnostics_drop_failure(Diagnostics *diagnostics);

/* Forgets the warnings that have this code. */
void diagnostics_drop_warnings(Diagnostics *diagnostics, const char *code);

/* Where several warnings have this code, keeps the first and adds their number to it. */
void diagnostics_say_once(Diagnostics *diagnostics, const char *code);

/* Moves all of `other` into `diagnostics`. */
void diagnostics_merge(Diagnostics *diagnostics, Diagnostics *other);

/* PODIUM_OK where there are only warnings. */
podium_status diagnostics_status(const Diagnostics *diagnostics);

/* The errors that are shown, in order, and then any failure. */
typedef struct {
  const Diagnostic *items[ERRORS_LISTED + 1];
  const char *words[ERRORS_LISTED + 1]; /* What is printed for each: its message, unless that is replaced. */
  size_t count;
  bool has_failure;
  uint64_t unlisted;
} ErrorList;

ErrorList diagnostics_list_errors(const Diagnostics *diagnostics);
void error_list_print(const ErrorList *list, Buffer *out);

/* The errors, a line each with their cures below, without a last line end. */
void diagnostics_print_errors(const Diagnostics *diagnostics, Buffer *out);

/* "FILE:LINE: LEAD MESSAGE", with the cures on the same line. */
void diagnostic_print(const Diagnostic *diagnostic, const char *lead, Buffer *out);

/* "scores.csv:7", or "show.xlsx:Marks!C7". */
void location_print(Location at, Buffer *out);

/* A spreadsheet's name for a column counted from 1: A, B, … AA. */
void column_letters_print(size_t column, Buffer *out);

void diagnostics_free(Diagnostics *diagnostics);

#endif
