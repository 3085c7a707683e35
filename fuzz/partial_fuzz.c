/* Two parts are saved, and the input changes the bytes of one, which then gets a true checksum again. Its
 * first byte chooses the rules and the step. After that, each four bytes are a place, what is done there, and
 * a value. */
#include "fuzz.h"
#include "tally/partial/envelope.h"

#define LOOKUP "lookup t = \"t\" on name\nallow blank-key, near-match, blank-term\n"

static const char *const RULES[] = {
    LOOKUP
    "contest heat\nentry name\nlet best = max(mark) per judge\nrank by sum(best / 7) + t.bonus\n"
    "show last(judge), sum(sqrt(mark)), overall(mean(mark)), count() per judge\nexclude if count() > 5 and min(1 / mark) < 0",
    LOOKUP "contest heat\nentry name per row\nrank by mark * 1e20\nthen alphabetical name\nshow judge\ntop 2",
    "entry name\nroster t = \"t\" on name\nonce per judge keep last\nrank by median(mark)\nshow first(heat)\n"
    "prize \"P\" top 2 pays 5, 3",
    "contest heat\nentry name\njudge judge\nrank by runoff(mark)\nthen mean(calibrate(mark))\nthen alphabetical "
    "name",
    "entry side = name vs judge\nlet won = (mark > 2) vs (mark < 2)\nrank by count(won)\nthen among tied "
    "count(won)",
    "entry side = name vs judge\nlet won = (mark > 2) vs (mark < 2)\nrank by count(won)\nshow max(mark)"};

static const char *const SHEETS[] = {
    "heat,name,judge,mark\nx,Ada,j,1\nX,ada,k,2.5\ny,Ben,j,\ny,Cy,k,0\nx,Total,,3.5\n",
    "heat,name,judge,mark\nx,Ben,k,3\ny,Ada,J,2\nx,Cy,j,4\ny,Cy,l,1\n"};
static const char TABLE[] = "name,bonus\nAda,1\nBen,\nCy,2\nDi,0\n";

typedef enum { DAMAGES_PART, DAMAGES_SHARD, DAMAGES_SCORES, STEP_COUNT } Step;

static bool open_table(void *context, const char *name, const char *file, podium_input **input) {
  (void)context, (void)name;
  *input = podium_input_new_buffer(file, TABLE, strlen(TABLE));
  return true;
}

static bool collect(void *out, const char *bytes, size_t size) {
  buffer_add(out, (Text){bytes, size});
  return true;
}

static podium_tally *new_tally(const podium_rules *rules) {
  podium_tally *tally = podium_tally_new(rules, NULL);
  fuzz_require(tally && podium_tally_set(tally, "threads", "1", NULL), "a tally starts");
  podium_tally_on_table(tally, open_table, NULL);
  return tally;
}

static void damage(Buffer *saved, Text changes) {
  saved->size -= sizeof(uint64_t);
  for (const uint8_t *change = (const uint8_t *)changes.bytes; changes.size >= 4;
       change += 4, changes.size -= 4) {
    size_t at = (change[0] | (size_t)change[1] << 8) % saved->size;
    if (change[2] % 4 == 0 && saved->size > 1)
      memmove(saved->bytes + at, saved->bytes + at + 1, --saved->size - at);
    else
      saved->bytes[at] = (char)(change[2] % 4 == 1 ? saved->bytes[at] + change[3] % 3 - 1 : change[3]);
  }
  uint64_t checksum = partial_hash(buffer_text(saved));
  for (int shift = 56; shift >= 0; shift -= 8) buffer_add_byte(saved, (char)(checksum >> shift));
}

static bool merge(podium_tally *tally, Buffer *saved, Text changes, podium_error *error) {
  damage(saved, changes);
  bool ok = podium_tally_merge(tally, saved->bytes, saved->size, error);
  buffer_free(saved);
  return ok;
}

static bool merge_parts(podium_tally *tally, const podium_rules *rules, bool has_shards, Text changes,
                        podium_error *error) {
  bool ok = true;
  for (size_t part = 0; ok && part < COUNT_OF(SHEETS); part++) {
    podium_tally *own = new_tally(rules);
    Buffer saved = {0};
    ok =
        podium_tally_set(own, "part", part == 0 ? "1" : "2", error) &&
        (!has_shards || podium_tally_set(own, "shards", "1", error)) &&
        podium_tally_read(own, podium_input_new_buffer("sheet", SHEETS[part], strlen(SHEETS[part])), error) &&
        podium_tally_save(own, 0, collect, &saved, error) &&
        merge(tally, &saved, part == 0 ? changes : (Text){0}, error);
    podium_tally_free(own);
  }
  return ok;
}

static bool merge_scores(podium_tally *tally, const podium_rules *rules, Step step, Text changes,
                         podium_error *error) {
  podium_tally *worker = new_tally(rules);
  Buffer saved = {0};
  bool ok = merge_parts(worker, rules, true, step == DAMAGES_SHARD ? changes : (Text){0}, error) &&
            podium_tally_save_scores(worker, collect, &saved, error) &&
            merge(tally, &saved, step == DAMAGES_SCORES ? changes : (Text){0}, error);
  podium_tally_free(worker);
  return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size == 0) return 0;
  const char *text = RULES[data[0] % COUNT_OF(RULES)];
  Step step = (Step)(data[0] / COUNT_OF(RULES) % STEP_COUNT);
  Text changes = {(const char *)data + 1, size - 1};
  podium_error *error = podium_error_new();
  podium_rules *rules = podium_rules_new(NULL);
  fuzz_require(podium_rules_add(rules, "rules", text, strlen(text), NULL) &&
                   podium_rules_compile(rules, NULL),
               "the rules are good");
  podium_tally *tally = new_tally(rules);
  bool ok = step == DAMAGES_PART ? merge_parts(tally, rules, false, changes, error)
                                 : merge_scores(tally, rules, step, changes, error);
  podium_standings *standings = ok ? podium_tally_finish(tally, error) : NULL;
  Buffer written = {0};
  podium_output *output = podium_output_new("json", collect, &written, NULL);
  if (standings) fuzz_require(podium_write_standings(standings, output, NULL), "standings can be written");
  fuzz_require(text_valid_prefix(buffer_text(&written)) == written.size, "the output is UTF-8");
  fuzz_require(standings || podium_error_status(error) != PODIUM_SYSTEM_ERROR,
               "damage is called by its name");
  fuzz_require(standings || changes.size >= 4 ||
                   strcmp(podium_error_diagnostic(error, 0)->code, "other-shard") == 0,
               "what is whole is ranked");
  podium_output_free(output);
  buffer_free(&written);
  podium_standings_free(standings);
  podium_tally_free(tally);
  podium_rules_free(rules);
  podium_error_free(error);
  return 0;
}
