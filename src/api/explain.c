#include "review/explain.h"
#include "api/objects.h"

bool podium_write_explanation(const podium_standings *standings, const char *entry, const char *other,
                              const podium_output *output, podium_error *error) {
  bool as_json = strcmp(output->format->name, "json") == 0;
  if (!as_json && strcmp(output->format->name, "table") != 0)
    return error_say(error, PODIUM_BAD_REQUEST,
                     "podium: an explanation cannot be written as %s; use table or json",
                     output->format->name);
  Diagnostics diagnostics = {0};
  Destination destination = output->destination;
  destination.diagnostics = &diagnostics;
  Text other_name = text_of(other ? other : "");
  bool ok = explain_named(&standings->standings, text_of(entry), other ? &other_name : NULL, as_json,
                          &destination) ||
            error_from(error, &diagnostics);
  diagnostics_free(&diagnostics);
  return ok;
}
