#include "api/objects.h"
#include "base/text/display.h"
#include "pages/results_page.h"

#include <stdlib.h>

enum { WIDEST_TABLE = 100000 };

static const OutputFormat FORMATS[] = {
    {"csv", write_csv},           {"tsv", write_tsv},           {"json", write_json},
    {"jsonl", write_json_lines},  {"winners", write_winners},   {"table", write_table},
    {"markdown", write_markdown}, {"html", write_results_page}, {"xlsx", write_xlsx},
};

podium_output *podium_output_new(const char *format, podium_write_fn *write, void *context,
                                 podium_error *error) {
  Nearest nearest = {.wanted = text_of(format)};
  for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
    nearest_offer(&nearest, text_of(FORMATS[i].name));
    if (!text_is_word(nearest.wanted, FORMATS[i].name)) continue;
    podium_output *output = memory_array(1, sizeof *output);
    if (output) *output = (podium_output){&FORMATS[i], {.write = write, .context = context}};
    if (!output) (void)error_no_memory(error);
    return output;
  }
  (void)error_say(error, PODIUM_BAD_REQUEST, "podium: there is no format %s; the nearest is %s",
                  quoted(nearest.wanted).text, nearest.best.bytes);
  return NULL;
}

void podium_output_free(podium_output *output) { free(output); }

bool podium_output_set(podium_output *output, const char *option, const char *value, podium_error *error) {
  Destination *destination = &output->destination;
  const struct {
    const char *name;
    bool *setting;
  } switches[] = {{"why", &destination->why},
                  {"raw-text", &destination->raw_text},
                  {"terminal", &destination->terminal},
                  {"colour", &destination->colour}};
  for (size_t i = 0; i < COUNT_OF(switches); i++)
    if (strcmp(option, switches[i].name) == 0)
      return option_switch(option, value, switches[i].setting, error);
  return strcmp(option, "width") == 0 ? option_count(option, value, WIDEST_TABLE, &destination->width, error)
                                      : option_unknown(option, error);
}

bool podium_write_standings(const podium_standings *standings, const podium_output *output,
                            podium_error *error) {
  Diagnostics diagnostics = {0};
  Destination destination = output->destination;
  destination.diagnostics = &diagnostics;
  bool ok = output->format->write(&standings->standings, &destination) || error_from(error, &diagnostics);
  diagnostics_free(&diagnostics);
  return ok;
}
