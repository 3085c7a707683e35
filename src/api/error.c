/* Errors, and the options that are given as text. */
#include "api/objects.h"
#include "base/text/display.h"

#include <stdlib.h>

const char *podium_version(void) { return PODIUM_VERSION; }

podium_error *podium_error_new(void) { return memory_zeroed(1, sizeof(podium_error)); }

void podium_error_free(podium_error *error) {
  if (error) buffer_free(&error->message);
  free(error);
}

podium_status podium_error_status(const podium_error *error) { return error->status; }

const char *podium_error_message(const podium_error *error) {
  return error->message.size > 0      ? error->message.bytes
         : error->status == PODIUM_OK ? ""
                                      : "podium: memory has run out";
}

bool error_no_memory(podium_error *error) {
  if (error) buffer_free(&error->message);
  if (error) error->status = PODIUM_SYSTEM_ERROR;
  return false;
}

static bool finish(podium_error *error, podium_status status) {
  (void)buffer_string(&error->message);
  error->status = error->message.failed ? PODIUM_SYSTEM_ERROR : status;
  return false;
}

bool error_from(podium_error *error, const Diagnostics *diagnostics) {
  (void)error_no_memory(error);
  if (!error || diagnostics->out_of_memory || diagnostics_status(diagnostics) == PODIUM_OK) return false;
  diagnostics_print_errors(diagnostics, &error->message);
  return finish(error, diagnostics_status(diagnostics));
}

bool error_say(podium_error *error, podium_status status, const char *format, ...) {
  if (!error) return false;
  buffer_free(&error->message);
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(&error->message, format, arguments);
  va_end(arguments);
  return finish(error, status);
}

bool option_switch(const char *option, const char *value, bool *setting, podium_error *error) {
  *setting = strcmp(value, "yes") == 0;
  return *setting || strcmp(value, "no") == 0 ||
         error_say(error, PODIUM_BAD_REQUEST, "podium: %s takes \"yes\" or \"no\", not %s", option,
                   quoted(text_of(value)).text);
}

bool option_count(const char *option, const char *value, size_t most, size_t *setting, podium_error *error) {
  size_t count = 0;
  const char *digit = value;
  for (; ascii_is_digit(*digit) && count <= most; digit++) count = count * 10 + (size_t)(*digit - '0');
  if (*digit != '\0' || count < 1 || count > most)
    return error_say(error, PODIUM_BAD_REQUEST, "podium: %s takes a whole number from 1 to %zu, not %s",
                     option, most, quoted(text_of(value)).text);
  *setting = count;
  return true;
}

bool option_unknown(const char *option, podium_error *error) {
  return error_say(error, PODIUM_BAD_REQUEST, "podium: there is no option %s; podium.h lists them",
                   quoted(text_of(option)).text);
}
