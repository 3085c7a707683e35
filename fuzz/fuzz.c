#include "fuzz.h"

#include "base/arrow_abi.h"
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

const char FUZZ_RULES[] = "entry name\n"
                          "rank by sum(score)\n"
                          "then count(score = \"DNF\")\n"
                          "show first(number(name)), max(date(name) where name = \"2026-03-01\")\n";

void fuzz_fail(const char *promise) {
  (void)fprintf(stderr, "broken promise: %s\n", promise);
  abort();
}

static void require_text(Text text) {
  if (text_valid_prefix(text) < text.size) (void)fprintf(stderr, "%.*s\n", (int)text.size, text.bytes);
  fuzz_require(text_valid_prefix(text) == text.size, "output and messages are UTF-8");
}

static bool open_table(void *table, const char *name, const char *file, podium_input **input) {
  (void)name;
  (void)file;
  *input = podium_input_new_buffer("table", ((Text *)table)->bytes, ((Text *)table)->size);
  return true;
}

static bool keep(void *out, const char *bytes, size_t size) {
  buffer_add(out, (Text){bytes, size});
  return true;
}

static void write_standings(const podium_standings *standings) {
  static const char *const FORMATS[] = {"csv", "json", "table", "winners"};
  for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
    Buffer out = {0};
    podium_output *output = podium_output_new(FORMATS[i], keep, &out, NULL);
    fuzz_require(output && podium_output_set(output, "why", "yes", NULL) &&
                     podium_write_standings(standings, output, NULL),
                 "standings can be written");
    require_text(buffer_text(&out));
    podium_output_free(output);
    buffer_free(&out);
  }
  ArrowArrayStream stream;
  fuzz_require(podium_standings_arrow(standings, true, &stream, NULL), "standings can be given as Arrow");
  stream.release(&stream);
  for (size_t i = 0; podium_standings_warning(standings, i); i++)
    require_text(text_of(podium_standings_warning(standings, i)));
}

void fuzz_rank(Text rules, Text sheet, Text table) {
  fuzz_rank_input(rules, podium_input_new_buffer("sheet", sheet.bytes, sheet.size), table);
}

void fuzz_rank_input(Text rules_text, podium_input *input, Text table) {
  podium_error *error = podium_error_new();
  podium_rules *rules = podium_rules_new(error);
  podium_tally *tally = NULL;
  podium_standings *standings = NULL;
  if (podium_rules_add(rules, "rules", rules_text.bytes, rules_text.size, error) &&
      podium_rules_compile(rules, error))
    tally = podium_tally_new(rules, error);
  if (tally) podium_tally_on_table(tally, open_table, &table);
  if (!tally || !podium_tally_set(tally, "threads", "1", error))
    podium_input_free(input);
  else if (podium_tally_read(tally, input, error))
    standings = podium_tally_finish(tally, error);

  if (standings) {
    write_standings(standings);
  } else {
    podium_status status = podium_error_status(error);
    fuzz_require(status != PODIUM_OK && status != PODIUM_SYSTEM_ERROR, "a refusal says what is wrong");
    require_text(text_of(podium_error_message(error)));
  }
  podium_standings_free(standings);
  podium_tally_free(tally);
  podium_rules_free(rules);
  podium_error_free(error);
}
