/* Errors, and the options that are given as text. */
#include "api/objects.h"
#include "base/text/display.h"

const char *podium_version(void) { return PODIUM_VERSION; }

podium_error *podium_error_new(void) { return memory_zeroed(1, sizeof(podium_error)); }

static void clear(podium_error *error) {
  buffer_free(&error->message);
  arena_free(&error->arena);
  error->diagnostics = (DiagnosticList){0};
  error->unlisted_count = 0;
}

void podium_error_free(podium_error *error) {
  if (error) clear(error);
  memory_free(error);
}

podium_status podium_error_status(const podium_error *error) { return error->status; }

const char *podium_error_message(const podium_error *error) {
  return error->message.size > 0      ? error->message.bytes
         : error->status == PODIUM_OK ? ""
                                      : "podium: memory has run out";
}

const podium_diagnostic *podium_error_diagnostic(const podium_error *error, size_t index) {
  static const podium_diagnostic NO_MEMORY = {.code = "no-memory",
                                              .file = "",
                                              .tab = "",
                                              .message = "memory has run out",
                                              .advice = "",
                                              .details = ""};
  bool is_out = error->status != PODIUM_OK && error->message.size == 0;
  return is_out && index == 0 ? &NO_MEMORY : diagnostic_list_at(&error->diagnostics, index);
}

uint64_t podium_error_unlisted_count(const podium_error *error) { return error->unlisted_count; }

void podium_error_on_reword(podium_error *error, podium_reword_fn *reword, void *context) {
  error->reword = reword;
  error->reword_context = context;
}

bool error_no_memory(podium_error *error) {
  if (error) clear(error);
  if (error) error->status = PODIUM_SYSTEM_ERROR;
  return false;
}

/* Adds the errors to those that it has, and gives it their status. */
static bool add_errors(podium_error *error, const Diagnostics *diagnostics) {
  if (diagnostics->out_of_memory || diagnostics_status(diagnostics) == PODIUM_OK)
    return error_no_memory(error);
  ErrorList list = diagnostics_list_errors(diagnostics);
  for (size_t i = 0; i < list.count; i++) {
    DiagnosticList *listed = &error->diagnostics;
    if (!diagnostic_list_add(listed, &error->arena, list.items[i], PODIUM_ERROR))
      return error_no_memory(error);
    char *words =
        error->reword ? error->reword(error->reword_context, &listed->items[listed->count - 1]) : NULL;
    if (!arena_own(&error->arena, words)) return error_no_memory(error);
    if (words) list.words[i] = words;
  }
  error_list_print(&list, &error->message);
  (void)buffer_string(&error->message);
  error->unlisted_count = list.unlisted;
  error->status = diagnostics_status(diagnostics);
  return error->message.failed && error_no_memory(error);
}

static bool add_failure(podium_error *error, podium_status status, Diagnostic failure) {
  Diagnostics diagnostics = {0};
  diagnostics_add_failure(&diagnostics, status, failure);
  if (error) (void)add_errors(error, &diagnostics);
  diagnostics_free(&diagnostics);
  return false;
}

bool error_from(podium_error *error, const Diagnostics *diagnostics) {
  if (error) clear(error);
  return error && add_errors(error, diagnostics);
}

bool error_conclude(bool ok, Diagnostics *diagnostics, podium_error *error) {
  ok = ok || error_from(error, diagnostics);
  diagnostics_free(diagnostics);
  return ok;
}

bool error_with(podium_error *error, podium_status status, Diagnostic failure) {
  if (error) clear(error);
  return add_failure(error, status, failure);
}

bool error_from_warnings(podium_error *error, const Diagnostics *diagnostics) {
  if (!error) return false;
  clear(error);
  for (size_t i = 0; i < diagnostics->warning_count; i++) {
    if (!diagnostic_list_add(&error->diagnostics, &error->arena, &diagnostics->warnings[i], PODIUM_ERROR))
      return error_no_memory(error);
    diagnostic_print(&diagnostics->warnings[i], "", &error->message);
    buffer_add_byte(&error->message, '\n');
  }
  return add_failure(
      error, PODIUM_BAD_DATA,
      diagnostic_new("strict", (Location){0}, "with the option strict, a warning is an error"));
}

bool error_refuse(podium_error *error, const char *format, ...) {
  Buffer message = {0};
  va_list arguments;
  va_start(arguments, format);
  message_vformat(&message, format, arguments);
  va_end(arguments);
  return error_with(error, PODIUM_BAD_REQUEST, (Diagnostic){.message = message.bytes});
}

bool option_switch(const char *option, const char *value, bool *setting, podium_error *error) {
  *setting = strcmp(value, "yes") == 0;
  return *setting || strcmp(value, "no") == 0 ||
         error_refuse(error, "%s takes \"yes\" or \"no\", not %s", option, quoted(text_of(value)).text);
}

bool option_count(const char *option, const char *value, size_t most, size_t *setting, podium_error *error) {
  size_t count = 0;
  const char *digit = value;
  for (; ascii_is_digit(*digit) && count <= most; digit++) count = count * 10 + (size_t)(*digit - '0');
  if (*digit != '\0' || count < 1 || count > most)
    return error_refuse(error, "%s takes a whole number from 1 to %zu, not %s", option, most,
                        quoted(text_of(value)).text);
  *setting = count;
  return true;
}

bool option_unknown(const char *option, podium_error *error) {
  return error_refuse(error, "there is no option %s; podium.h lists them", quoted(text_of(option)).text);
}
