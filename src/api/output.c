/* The list of output formats, and the outputs that write in them. */
#include "api/objects.h"
#include "base/text/display.h"
#include "pages/audit/audit_page.h"
#include "pages/results/results_page.h"

enum { WIDEST_TABLE = 100000 };

static const OutputFormat FORMATS[] = {
    {"table", .write = write_table, .write_audit = audit_write_text, .explains = true},
    {"csv", {"csv"}, .write = write_csv},
    {"tsv", {"tsv"}, .write = write_tsv},
    {"json", {"json"}, .write = write_json, .write_audit = audit_write_json, .explains = true},
    {"jsonl", {"jsonl", "ndjson"}, .write = write_json_lines},
    {"markdown", {"md", "markdown"}, .write = write_markdown},
    {"html", {"html", "htm"}, .write = write_results_page, .write_audit = audit_write_html},
    {"xlsx", {"xlsx"}, .write = write_xlsx},
    {"winners", .write = write_winners},
};

static const OutputFormat *format_named(const char *name) {
  for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
    if (text_is_word(text_of(name), FORMATS[i].name)) return &FORMATS[i];
  return NULL;
}

static bool format_writes(const OutputFormat *format, podium_report report) {
  return report == PODIUM_STANDINGS || (report == PODIUM_EXPLANATION && format->explains) ||
         (report == PODIUM_AUDIT && format->write_audit);
}

const char *podium_format_name(size_t index) {
  return index < COUNT_OF(FORMATS) ? FORMATS[index].name : NULL;
}

const char *podium_format_ending(const char *format, size_t index) {
  const OutputFormat *found = format_named(format);
  return found && index < COUNT_OF(found->endings) ? found->endings[index] : NULL;
}

bool podium_format_writes(const char *format, podium_report report) {
  const OutputFormat *found = format_named(format);
  return found && format_writes(found, report);
}

bool check_output_format(const podium_output *output, podium_report report, podium_error *error) {
  if (format_writes(output->format, report)) return true;
  const char *names[COUNT_OF(FORMATS)];
  size_t count = 0;
  for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
    if (format_writes(&FORMATS[i], report)) names[count++] = FORMATS[i].name;
  Buffer choices = {0};
  for (size_t i = 0; i < count; i++)
    buffer_format(&choices, "%s%s", i == 0 ? "" : i + 1 < count ? ", " : " or ", names[i]);
  const char *list = buffer_string(&choices);
  if (choices.failed) return error_no_memory(error);
  (void)error_refuse(error, "%s cannot be written as %s; use %s",
                     report == PODIUM_AUDIT ? "an audit" : "an explanation", output->format->name, list);
  buffer_free(&choices);
  return false;
}

podium_output *podium_output_new(const char *format, podium_write_fn *write, void *context,
                                 podium_error *error) {
  const OutputFormat *found = format_named(format);
  if (!found) {
    Nearest nearest = {.wanted = text_of(format)};
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) nearest_offer(&nearest, text_of(FORMATS[i].name));
    (void)error_refuse(error, "there is no format %s; the nearest is %s", quoted(nearest.wanted).text,
                       nearest.best.bytes);
    return NULL;
  }
  podium_output *output = memory_array(1, sizeof *output);
  if (output) *output = (podium_output){found, {.write = write, .context = context}};
  if (!output) (void)error_no_memory(error);
  return output;
}

void podium_output_free(podium_output *output) { memory_free(output); }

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
