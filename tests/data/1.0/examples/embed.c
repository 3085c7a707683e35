/* Ranks a small baking contest with libpodium.
 *
 *   cc embed.c $(pkg-config --cflags --libs podium) -o embed */
#include <podium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char rulebook[] = "entry cake\n"
                               "check 0 <= mark <= 10\n"
                               "rank by mean(mark) as \"mean\"\n"
                               "then max(mark) as \"best\"\n";

static const char *const sheet[][2] = {
    {"cake", "mark"}, {"Lemon", "8"},   {"Lemon", "8"},  {"Lemon", "9"},  {"Walnut", "7"},
    {"Walnut", "8"},  {"Walnut", "10"}, {"Plum", "6.5"}, {"Plum", "8.5"},
};

static bool compile(podium_rules *rules, podium_error *error) {
  return podium_rules_add(rules, "rulebook", rulebook, strlen(rulebook), error) &&
         podium_rules_compile(rules, error);
}

static podium_standings *rank(const podium_rules *rules, podium_error *error) {
  podium_tally *tally = podium_tally_new(rules, error);
  bool ok = tally != NULL;
  for (size_t row = 0; ok && row < sizeof sheet / sizeof sheet[0]; row++)
    ok = podium_tally_add_row(tally, sheet[row], 2, error);
  podium_standings *standings = ok ? podium_tally_finish(tally, error) : NULL;
  podium_tally_free(tally);
  return standings;
}

static bool print_first_row(const podium_standings *standings, podium_error *error) {
  for (size_t column = 0; column < podium_standings_column_count(standings); column++) {
    char *cell = podium_standings_cell(standings, 0, column, PODIUM_EXACT, error);
    if (!cell) return false;
    printf("%s: %s\n", podium_standings_label(standings, column), cell);
    free(cell);
  }
  return true;
}

static bool write_to_file(void *file, const char *bytes, size_t size) {
  return fwrite(bytes, 1, size, file) == size;
}

static bool print_csv(const podium_standings *standings, podium_error *error) {
  podium_output *output = podium_output_new("csv", write_to_file, stdout, error);
  bool ok = output && podium_write_standings(standings, output, error);
  podium_output_free(output);
  return ok;
}

static void print_warnings(const podium_standings *standings) {
  for (size_t i = 0; podium_standings_warning(standings, i); i++)
    fprintf(stderr, "%s\n", podium_standings_warning(standings, i));
}

int main(void) {
  podium_error *error = podium_error_new();
  if (!error) return PODIUM_SYSTEM_ERROR;
  podium_rules *rules = podium_rules_new(error);
  podium_standings *standings = rules && compile(rules, error) ? rank(rules, error) : NULL;
  if (standings && print_first_row(standings, error) && print_csv(standings, error))
    print_warnings(standings);
  else
    fprintf(stderr, "%s\n", podium_error_message(error));

  podium_status status = podium_error_status(error);
  podium_standings_free(standings);
  podium_rules_free(rules);
  podium_error_free(error);
  return (int)status;
}
