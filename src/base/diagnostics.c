#include "base/diagnostics.h"

#include "base/memory.h"
#include "base/text/display.h"

#include <inttypes.h>
#include <stdlib.h>

/* What concerns a whole input comes after what concerns its lines. */
static int compare_locations(Location a, Location b) {
  if (a.input != b.input) return a.input < b.input ? -1 : 1;
  if (a.line != b.line) return a.line - 1 < b.line - 1 ? -1 : 1;
  return (a.column > b.column) - (a.column < b.column);
}

static int compare(const Diagnostic *a, const Diagnostic *b) {
  int order = compare_locations(a->at, b->at);
  return order != 0 ? order : strcmp(a->message, b->message);
}

const char *diagnostic_cure(const Diagnostic *diagnostic, size_t index) {
  const char *cure = diagnostic->message;
  for (size_t i = 0; i <= index; i++) cure += strlen(cure) + 1;
  return cure;
}

size_t diagnostic_size(const Diagnostic *diagnostic) {
  return (size_t)(diagnostic_cure(diagnostic, diagnostic->cure_count) - diagnostic->message);
}

Diagnostic diagnostic_copy(const Diagnostic *diagnostic) {
  Diagnostic copy = *diagnostic;
  copy.message = memory_array(diagnostic_size(diagnostic), 1);
  if (copy.message) memcpy(copy.message, diagnostic->message, diagnostic_size(diagnostic));
  return copy;
}

static Text cures_of(const Diagnostic *diagnostic) {
  return text_slice((Text){diagnostic->message, 0}, strlen(diagnostic->message), diagnostic_size(diagnostic));
}

PRINTF_LIKE(3, 0)
static Diagnostic compose(Diagnostics *diagnostics, Location at, const char *format, va_list arguments) {
  Buffer message = {0};
  buffer_vformat(&message, format, arguments);
  diagnostics->out_of_memory |= message.failed;
  return (Diagnostic){.at = at, .message = message.bytes, .lines = {at.line}, .line_count = at.line > 0};
}

static void keep_failure(Diagnostics *diagnostics, podium_status status, Diagnostic failure) {
  if (failure.message && (!diagnostics->failure.message || compare(&failure, &diagnostics->failure) < 0)) {
    free(diagnostics->failure.message);
    diagnostics->failure = failure;
    diagnostics->failure_status = status;
  } else {
    free(failure.message);
  }
}

void diagnostics_add_failure(Diagnostics *diagnostics, podium_status status, Diagnostic failure) {
  diagnostics->out_of_memory |= !failure.message;
  keep_failure(diagnostics, status, failure);
}

bool diagnostics_fail(Diagnostics *diagnostics, podium_status status, Location at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  keep_failure(diagnostics, status, compose(diagnostics, at, format, arguments));
  va_end(arguments);
  return false;
}

/* The caller has counted it. A repeat is listed once but stays counted, since whether the first is still on
 * the list depends on the order in which they came. */
static void keep_error(Diagnostics *diagnostics, Diagnostic error) {
  size_t at = diagnostics->listed;
  while (error.message && at > 0 && compare(&error, &diagnostics->errors[at - 1]) < 0) at--;
  bool repeats = error.message && at > 0 && compare(&error, &diagnostics->errors[at - 1]) == 0;
  if (!error.message || at == ERRORS_LISTED || repeats) {
    free(error.message);
    return;
  }
  if (diagnostics->listed == ERRORS_LISTED) free(diagnostics->errors[--diagnostics->listed].message);
  memmove(&diagnostics->errors[at + 1], &diagnostics->errors[at],
          (diagnostics->listed++ - at) * sizeof error);
  diagnostics->errors[at] = error;
}

bool diagnostics_admits(Diagnostics *diagnostics, Location at) {
  if (diagnostics->listed < ERRORS_LISTED ||
      compare_locations(at, diagnostics->errors[ERRORS_LISTED - 1].at) <= 0)
    return true;
  diagnostics->error_count++;
  return false;
}

void diagnostics_add_error(Diagnostics *diagnostics, Diagnostic error) {
  diagnostics->out_of_memory |= !error.message;
  diagnostics->error_count++;
  keep_error(diagnostics, error);
}

void diagnostics_error(Diagnostics *diagnostics, Location at, const char *format, ...) {
  if (!diagnostics_admits(diagnostics, at)) return;
  va_list arguments;
  va_start(arguments, format);
  diagnostics_add_error(diagnostics, compose(diagnostics, at, format, arguments));
  va_end(arguments);
}

Diagnostic *diagnostics_add_warning(Diagnostics *diagnostics, Diagnostic warning) {
  size_t at = diagnostics->warning_count;
  if (!warning.message ||
      !memory_grow(&diagnostics->warnings, &diagnostics->warning_capacity, at + 1, sizeof warning)) {
    diagnostics->out_of_memory = true;
    free(warning.message);
    return NULL;
  }
  for (; at > 0 && compare(&warning, &diagnostics->warnings[at - 1]) < 0; at--)
    diagnostics->warnings[at] = diagnostics->warnings[at - 1];
  diagnostics->warnings[at] = warning;
  diagnostics->warning_count++;
  return &diagnostics->warnings[at];
}

Diagnostic *diagnostics_warn(Diagnostics *diagnostics, const char *code, Location at, const char *format,
                             ...) {
  va_list arguments;
  va_start(arguments, format);
  Diagnostic warning = compose(diagnostics, at, format, arguments);
  va_end(arguments);
  warning.code = code;
  return diagnostics_add_warning(diagnostics, warning);
}

void diagnostics_drop_warnings(Diagnostics *diagnostics, const char *code) {
  size_t kept = 0;
  for (size_t i = 0; i < diagnostics->warning_count; i++) {
    if (strcmp(diagnostics->warnings[i].code, code) == 0)
      free(diagnostics->warnings[i].message);
    else
      diagnostics->warnings[kept++] = diagnostics->warnings[i];
  }
  diagnostics->warning_count = kept;
}

void diagnostics_say_once(Diagnostics *diagnostics, const char *code) {
  Diagnostic *first = NULL;
  size_t kept = 0;
  for (size_t i = 0; i < diagnostics->warning_count; i++) {
    bool matches = strcmp(diagnostics->warnings[i].code, code) == 0;
    if (matches && first) {
      free(diagnostics->warnings[i].message);
      continue;
    }
    if (matches) first = &diagnostics->warnings[kept];
    diagnostics->warnings[kept++] = diagnostics->warnings[i];
  }
  size_t others = diagnostics->warning_count - kept;
  diagnostics->warning_count = kept;
  if (!first || others == 0) return;
  Buffer message = {0};
  buffer_format(&message, "%s (likewise in %zu more %s)", first->message, others,
                others == 1 ? "file" : "files");
  buffer_add(&message, cures_of(first));
  diagnostics->out_of_memory |= message.failed;
  if (message.failed) return;
  free(first->message);
  first->message = message.bytes;
}

void diagnostics_merge(Diagnostics *diagnostics, Diagnostics *other) {
  diagnostics->error_count += other->error_count;
  for (size_t i = 0; i < other->listed; i++) keep_error(diagnostics, other->errors[i]);
  for (size_t i = 0; i < other->warning_count; i++)
    (void)diagnostics_add_warning(diagnostics, other->warnings[i]);
  keep_failure(diagnostics, other->failure_status, other->failure);
  diagnostics->out_of_memory |= other->out_of_memory;
  free(other->warnings);
  *other = (Diagnostics){0};
}

podium_status diagnostics_status(const Diagnostics *diagnostics) {
  if (diagnostics->out_of_memory) return PODIUM_SYSTEM_ERROR;
  if (diagnostics->failure.message) return diagnostics->failure_status;
  return diagnostics->error_count > 0 ? PODIUM_BAD_DATA : PODIUM_OK;
}

void column_letters_print(size_t column, Buffer *out) {
  char letters[16];
  size_t at = sizeof letters;
  for (; column > 0; column = (column - 1) / 26) letters[--at] = (char)('A' + (column - 1) % 26);
  buffer_add(out, (Text){letters + at, sizeof letters - at});
}

void location_print(Location at, Buffer *out) {
  if (!at.file) return;
  display_add(out, text_of(at.file));
  if (at.sheet) buffer_format(out, ":%s", excerpt(text_of(at.sheet)).text);
  if (at.line == 0) return;
  buffer_add_byte(out, at.sheet ? '!' : ':');
  if (at.sheet) column_letters_print(at.column, out);
  buffer_format(out, "%" PRIu64, at.line);
}

static void print_message(const Diagnostic *diagnostic, const char *lead, Buffer *out) {
  location_print(diagnostic->at, out);
  buffer_format(out, "%s: %s%s", diagnostic->at.file ? "" : "podium", lead, diagnostic->message);
}

void diagnostic_print(const Diagnostic *diagnostic, const char *lead, Buffer *out) {
  print_message(diagnostic, lead, out);
  for (size_t i = 0; i < diagnostic->cure_count; i++)
    buffer_format(out, "%s%s",
                  i == 0 ? "; to settle it, add to the rules: " : "; or: ", diagnostic_cure(diagnostic, i));
}

/* Errors that have the same cures show them once, after the last of them. */
static void print_error(const Diagnostic *error, size_t errors_after, Buffer *out) {
  print_message(error, "", out);
  for (size_t i = 1; i <= errors_after; i++)
    if (text_equal(cures_of(error), cures_of(error + i))) return;
  if (error->cure_count == 0) return;
  buffer_format(out,
                "\n  To settle it, put %s in the rules:", error->cure_count > 1 ? "one of these" : "this");
  for (size_t i = 0; i < error->cure_count; i++) buffer_format(out, "\n    %s", diagnostic_cure(error, i));
}

void diagnostics_print_errors(const Diagnostics *diagnostics, Buffer *out) {
  const Diagnostic *failure = diagnostics->failure.message ? &diagnostics->failure : NULL;
  /* How far other threads had got past a failure is chance, so what they found there is not shown. */
  size_t shown = diagnostics->listed;
  while (failure && shown > 0 && compare_locations(diagnostics->errors[shown - 1].at, failure->at) > 0)
    shown--;
  for (size_t i = 0; i < shown; i++) {
    if (i > 0) buffer_add_byte(out, '\n');
    print_error(&diagnostics->errors[i], shown - i - 1, out);
  }
  if (failure) {
    if (shown > 0) buffer_add_byte(out, '\n');
    print_error(failure, 0, out);
  } else if (diagnostics->listed == ERRORS_LISTED && diagnostics->error_count > ERRORS_LISTED) {
    buffer_format(out, "\n%" PRIu64 " errors in all; the other %" PRIu64 " are not listed",
                  diagnostics->error_count, diagnostics->error_count - diagnostics->listed);
  }
}

void diagnostics_free(Diagnostics *diagnostics) {
  for (size_t i = 0; i < diagnostics->listed; i++) free(diagnostics->errors[i].message);
  for (size_t i = 0; i < diagnostics->warning_count; i++) free(diagnostics->warnings[i].message);
  free(diagnostics->failure.message);
  free(diagnostics->warnings);
  *diagnostics = (Diagnostics){0};
}
