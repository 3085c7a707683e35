#include "base/diagnostics.h"

#include "base/memory.h"
#include "base/text/display.h"

#include <inttypes.h>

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

/* It stands for the space after the semicolon. Users' text has no control characters in a message. */
enum { ADVICE_MARK = 0x1F };

void message_add(Buffer *message, const char *words) {
  size_t start = message->size;
  buffer_add_string(message, words);
  const char *last = strrchr(words, ';');
  if (last && last[1] == ' ' && !message->failed)
    message->bytes[start + (size_t)(last - words) + 1] = ADVICE_MARK;
}

void message_vformat(Buffer *message, const char *format, va_list arguments) {
  Buffer marked = {0};
  message_add(&marked, format);
  buffer_vformat(message, buffer_string(&marked), arguments);
  if (marked.failed) buffer_fail(message);
  buffer_free(&marked);
}

void message_format(Buffer *message, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  message_vformat(message, format, arguments);
  va_end(arguments);
}

static size_t first_line_size(const Diagnostic *diagnostic) { return strcspn(diagnostic->message, "\n"); }

/* Makes it fit to be recorded. */
static void take_marks(Diagnostic *diagnostic) {
  for (char *mark = diagnostic->message; mark && (mark = strchr(mark, ADVICE_MARK));) {
    *mark = ' ';
    size_t at = (size_t)(mark - diagnostic->message);
    if (at > 0 && at < first_line_size(diagnostic)) diagnostic->advice_start = at + 1;
  }
}

Text diagnostic_fault(const Diagnostic *diagnostic) {
  size_t advice = diagnostic->advice_start;
  return (Text){diagnostic->message, advice > 0 ? advice - strlen("; ") : first_line_size(diagnostic)};
}

Text diagnostic_advice(const Diagnostic *diagnostic) {
  size_t end = first_line_size(diagnostic);
  return text_slice(text_of(diagnostic->message),
                    diagnostic->advice_start > 0 ? diagnostic->advice_start : end, end);
}

Text diagnostic_details(const Diagnostic *diagnostic) {
  const char *end = diagnostic->message + first_line_size(diagnostic);
  return text_of(*end ? end + 1 : end);
}

/* The strings that follow the message, from 0. */
static const char *string_at(const Diagnostic *diagnostic, size_t index) {
  const char *string = diagnostic->message;
  for (size_t i = 0; i <= index; i++) string += strlen(string) + 1;
  return string;
}

const char *diagnostic_cure(const Diagnostic *diagnostic, size_t index) {
  return string_at(diagnostic, index);
}

podium_fact diagnostic_fact(const Diagnostic *diagnostic, size_t index) {
  size_t name = diagnostic->cure_count + 2 * index;
  return (podium_fact){string_at(diagnostic, name), string_at(diagnostic, name + 1)};
}

size_t diagnostic_size(const Diagnostic *diagnostic) {
  return (size_t)(string_at(diagnostic, diagnostic->cure_count + 2 * diagnostic->fact_count) -
                  diagnostic->message);
}

void diagnostic_add_fact(Diagnostic *diagnostic, const char *name, Text value) {
  if (!diagnostic->message) return;
  Buffer block = {0};
  buffer_add(&block, (Text){diagnostic->message, diagnostic_size(diagnostic)});
  buffer_add(&block, (Text){name, strlen(name) + 1});
  display_add(&block, value);
  buffer_add_byte(&block, '\0');
  memory_free(diagnostic->message);
  diagnostic->message = block.bytes;
  diagnostic->fact_count++;
}

Diagnostic diagnostic_copy(const Diagnostic *diagnostic) {
  Diagnostic copy = *diagnostic;
  copy.message = memory_array(diagnostic_size(diagnostic), 1);
  if (copy.message) memcpy(copy.message, diagnostic->message, diagnostic_size(diagnostic));
  return copy;
}

static Text cures_of(const Diagnostic *diagnostic) {
  const char *first = string_at(diagnostic, 0);
  return (Text){first, (size_t)(string_at(diagnostic, diagnostic->cure_count) - first)};
}

PRINTF_LIKE(3, 0)
static Diagnostic compose(const char *code, Location at, const char *format, va_list arguments) {
  Buffer message = {0};
  message_vformat(&message, format, arguments);
  return (Diagnostic){
      .at = at, .code = code, .message = message.bytes, .lines = {at.line}, .line_count = at.line > 0};
}

Diagnostic diagnostic_new(const char *code, Location at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Diagnostic diagnostic = compose(code, at, format, arguments);
  va_end(arguments);
  return diagnostic;
}

static const char *general_code(podium_status status) {
  return status == PODIUM_BAD_DATA      ? "bad-data"
         : status == PODIUM_BAD_REQUEST ? "bad-request"
                                        : "system-error";
}

static void keep_failure(Diagnostics *diagnostics, podium_status status, Diagnostic failure) {
  if (failure.message && (!diagnostics->failure.message || compare(&failure, &diagnostics->failure) < 0)) {
    memory_free(diagnostics->failure.message);
    diagnostics->failure = failure;
    diagnostics->failure_status = status;
  } else {
    memory_free(failure.message);
  }
}

void diagnostics_add_failure(Diagnostics *diagnostics, podium_status status, Diagnostic failure) {
  diagnostics->out_of_memory |= !failure.message;
  if (!failure.code) failure.code = general_code(status);
  take_marks(&failure);
  keep_failure(diagnostics, status, failure);
}

bool diagnostics_fail(Diagnostics *diagnostics, podium_status status, Location at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  diagnostics_add_failure(diagnostics, status, compose(NULL, at, format, arguments));
  va_end(arguments);
  return false;
}

bool diagnostics_fail_as(Diagnostics *diagnostics, const char *code, podium_status status, Location at,
                         const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  diagnostics_add_failure(diagnostics, status, compose(code, at, format, arguments));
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
    memory_free(error.message);
    return;
  }
  if (diagnostics->listed == ERRORS_LISTED) memory_free(diagnostics->errors[--diagnostics->listed].message);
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
  if (!error.code) error.code = general_code(PODIUM_BAD_DATA);
  if (diagnostics->admits_code && !diagnostics->admits_code(error.code)) {
    memory_free(error.message);
    return;
  }
  diagnostics->error_count++;
  take_marks(&error);
  keep_error(diagnostics, error);
}

void diagnostics_error(Diagnostics *diagnostics, Location at, const char *format, ...) {
  if (!diagnostics_admits(diagnostics, at)) return;
  va_list arguments;
  va_start(arguments, format);
  diagnostics_add_error(diagnostics, compose(NULL, at, format, arguments));
  va_end(arguments);
}

void diagnostics_error_as(Diagnostics *diagnostics, const char *code, Location at, const char *format, ...) {
  if (!diagnostics_admits(diagnostics, at)) return;
  va_list arguments;
  va_start(arguments, format);
  diagnostics_add_error(diagnostics, compose(code, at, format, arguments));
  va_end(arguments);
}

Diagnostic *diagnostics_add_warning(Diagnostics *diagnostics, Diagnostic warning) {
  size_t at = diagnostics->warning_count;
  if (!warning.message ||
      !memory_grow(&diagnostics->warnings, &diagnostics->warning_capacity, at + 1, sizeof warning)) {
    diagnostics->out_of_memory = true;
    memory_free(warning.message);
    return NULL;
  }
  take_marks(&warning);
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
  Diagnostic warning = compose(code, at, format, arguments);
  va_end(arguments);
  return diagnostics_add_warning(diagnostics, warning);
}

void diagnostics_drop_failure(Diagnostics *diagnostics) {
  memory_free(diagnostics->failure.message);
  diagnostics->failure = (Diagnostic){0};
}

void diagnostics_drop_warnings(Diagnostics *diagnostics, const char *code) {
  size_t kept = 0;
  for (size_t i = 0; i < diagnostics->warning_count; i++) {
    if (strcmp(diagnostics->warnings[i].code, code) == 0)
      memory_free(diagnostics->warnings[i].message);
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
      memory_free(diagnostics->warnings[i].message);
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
  buffer_add(&message, text_slice(text_of(first->message), strlen(first->message), diagnostic_size(first)));
  diagnostics->out_of_memory |= message.failed;
  if (message.failed) return;
  memory_free(first->message);
  first->message = message.bytes;
}

void diagnostics_merge(Diagnostics *diagnostics, Diagnostics *other) {
  diagnostics->error_count += other->error_count;
  for (size_t i = 0; i < other->listed; i++) keep_error(diagnostics, other->errors[i]);
  for (size_t i = 0; i < other->warning_count; i++)
    (void)diagnostics_add_warning(diagnostics, other->warnings[i]);
  keep_failure(diagnostics, other->failure_status, other->failure);
  diagnostics->out_of_memory |= other->out_of_memory;
  memory_free(other->warnings);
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
  buffer_add_string(out, at.sheet ? "!" : at.is_row ? ", row " : ":");
  if (at.sheet) column_letters_print(at.column, out);
  buffer_format(out, "%" PRIu64, at.line);
}

static void print_message(Location at, const char *lead, const char *words, Buffer *out) {
  location_print(at, out);
  buffer_format(out, "%s: %s%s", at.file ? "" : "podium", lead, words);
}

void diagnostic_print(const Diagnostic *diagnostic, const char *lead, Buffer *out) {
  print_message(diagnostic->at, lead, diagnostic->message, out);
  for (size_t i = 0; i < diagnostic->cure_count; i++)
    buffer_format(out, "%s%s",
                  i == 0 ? "; to settle it, add to the rules: " : "; or: ", diagnostic_cure(diagnostic, i));
}

ErrorList diagnostics_list_errors(const Diagnostics *diagnostics) {
  const Diagnostic *failure = diagnostics->failure.message ? &diagnostics->failure : NULL;
  ErrorList list = {0};
  for (const Diagnostic *error = diagnostics->errors; error < diagnostics->errors + diagnostics->listed;
       error++)
    /* How far other threads had got past a failure is chance, so what they found there is not shown. */
    if (!failure || compare_locations(error->at, failure->at) <= 0) list.items[list.count++] = error;
  if (failure) list.items[list.count++] = failure;
  if (!failure && list.count == ERRORS_LISTED) list.unlisted = diagnostics->error_count - ERRORS_LISTED;
  list.has_failure = failure;
  for (size_t i = 0; i < list.count; i++) list.words[i] = list.items[i]->message;
  return list;
}

/* Errors that have the same cures show them once, after the last of them. A failure stands apart. */
static void print_cures(const ErrorList *list, size_t index, Buffer *out) {
  const Diagnostic *error = list->items[index];
  for (size_t i = index + 1; i + list->has_failure < list->count; i++)
    if (text_equal(cures_of(error), cures_of(list->items[i]))) return;
  if (error->cure_count == 0) return;
  buffer_format(out,
                "\n  To settle it, put %s in the rules:", error->cure_count > 1 ? "one of these" : "this");
  for (size_t i = 0; i < error->cure_count; i++) buffer_format(out, "\n    %s", diagnostic_cure(error, i));
}

void error_list_print(const ErrorList *list, Buffer *out) {
  for (size_t i = 0; i < list->count; i++) {
    if (i > 0) buffer_add_byte(out, '\n');
    print_message(list->items[i]->at, "", list->words[i], out);
    print_cures(list, i, out);
  }
  if (list->unlisted > 0)
    buffer_format(out, "\n%" PRIu64 " errors in all; the other %" PRIu64 " are not listed",
                  list->count + list->unlisted, list->unlisted);
}

void diagnostics_print_errors(const Diagnostics *diagnostics, Buffer *out) {
  ErrorList list = diagnostics_list_errors(diagnostics);
  error_list_print(&list, out);
}

void diagnostics_free(Diagnostics *diagnostics) {
  for (size_t i = 0; i < diagnostics->listed; i++) memory_free(diagnostics->errors[i].message);
  for (size_t i = 0; i < diagnostics->warning_count; i++) memory_free(diagnostics->warnings[i].message);
  memory_free(diagnostics->failure.message);
  memory_free(diagnostics->warnings);
  *diagnostics = (Diagnostics){0};
}
