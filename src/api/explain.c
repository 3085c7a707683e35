#include "explain/explain.h"
#include "api/objects.h"
#include "base/text/display.h"

bool check_entry_name(Text name, podium_error *error) {
  return text_valid_prefix(name) == name.size ||
         error_refuse(error, "the name %s is not UTF-8; convert it first", quoted(name).text);
}

bool podium_write_explanation(const podium_standings *standings, const char *entry, const char *other,
                              const podium_output *output, podium_error *error) {
  bool as_json = strcmp(output->format->name, "json") == 0;
  if (!check_output_format(output, PODIUM_EXPLANATION, error)) return false;
  Text other_name = text_of(other ? other : "");
  if (!check_entry_name(text_of(entry), error) || !check_entry_name(other_name, error)) return false;
  Diagnostics diagnostics = {0};
  Destination destination = output->destination;
  destination.diagnostics = &diagnostics;
  bool ok = explain_named(&standings->standings, text_of(entry), other ? &other_name : NULL, as_json,
                          &destination) ||
            error_from(error, &diagnostics);
  diagnostics_free(&diagnostics);
  return ok;
}
