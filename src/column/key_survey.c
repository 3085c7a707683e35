/* Millions of names seldom hold two spellings of one, and there are two ways to show that they do not for
 * much less than grouping them would cost: that all use capitals alike, or else a hash of each that is blind
 * to letter case. */
#include "base/platform/threads.h"
#include "base/text/case_fold.h"
#include "column/keys.h"

enum { STEP = 256 };

typedef struct {
  Keys keys;
  atomic_uint_least64_t *seen;
  int bits;
  atomic_bool repeats, untidy;
  atomic_uint traits;
} Survey;

static uint64_t mix(uint64_t hash, uint64_t word) {
  __extension__ unsigned __int128 product = (unsigned __int128)(hash ^ word) * 0x9E3779B97F4A7C15U;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* Letter case is one bit of a byte. Text is taken in blocks, so that a short name costs no branch. */
static inline uint64_t hash_text(uint64_t hash, Text text) {
  size_t at = 0;
  do {
    Cell block = {.bytes = text.bytes + at, .size = (uint32_t)size_min(text.size - at, CELL_BLOCK)};
    uint64_t words[CELL_BLOCK / 8];
    for (size_t i = 0; i < COUNT_OF(words); i++) words[i] = cell_word(block, i) | EACH_BYTE(0x20);
    hash = mix(mix(mix(hash, words[0]), words[1]) + mix(mix(text.size, words[2]), words[3]), 0);
    at += CELL_BLOCK;
  } while (at < text.size);
  return hash;
}

static inline Sixteen odd_bytes(const char *at) {
  Sixteen bytes = load_sixteen(at);
  return (Sixteen)((bytes - ' ' >= 0x80 - ' ') | ((bytes == ' ') & (load_sixteen(at + 1) == ' ')));
}

/* Whether case_fold_key would do no more to the text than lower its letters. */
static inline bool is_plain(Text text) {
  for (size_t at = 0; at < text.size; at += CELL_BLOCK) {
    Cell block = {.bytes = text.bytes + at, .size = (uint32_t)size_min(text.size - at, CELL_BLOCK)};
    if (cell_any_of(block, odd_bytes(block.bytes), odd_bytes(block.bytes + sizeof(Sixteen)))) return false;
  }
  return text.size > 0;
}

static uint64_t hash_key(const Keys *keys, size_t i, Buffer *folded, bool *untidy) {
  uint64_t hash = mix(mix(1, keys->within ? keys->within[i] : 0), keys->apart ? keys->apart[i] : 0);
  for (size_t p = 0; p < keys->part_count; p++) {
    Text part = cell_text(keys->parts[p][i]);
    if (!is_plain(part)) {
      *untidy = true;
      folded->size = 0;
      case_fold_key(folded, part);
      part = folded->size > 0 ? buffer_text(folded) : cell_text(cell_blank());
    }
    hash = hash_text(hash, part);
  }
  return hash | 1;
}

static bool is_new(Survey *survey, uint64_t hash) {
  for (size_t at = (size_t)(hash >> (64 - survey->bits));;
       at = (at + 1) & (((size_t)1 << survey->bits) - 1)) {
    uint_least64_t found = 0;
    if (atomic_compare_exchange_strong_explicit(&survey->seen[at], &found, hash, memory_order_relaxed,
                                                memory_order_relaxed))
      return true;
    if (found == hash) return false;
  }
}

static bool hash_some(void *context, size_t start, size_t end) {
  Survey *survey = context;
  Buffer folded = {0};
  bool untidy = false;
  uint64_t hashes[STEP];
  for (size_t from = start; from < end && !survey->repeats; from += STEP) {
    size_t count = size_min(STEP, end - from);
    for (size_t i = 0; i < count; i++) {
      if (from + i + PREFETCH_DISTANCE < end)
        prefetch(survey->keys.parts[0][from + i + PREFETCH_DISTANCE].bytes);
      hashes[i] = hash_key(&survey->keys, from + i, &folded, &untidy);
      prefetch(&survey->seen[hashes[i] >> (64 - survey->bits)]);
    }
    for (size_t i = 0; i < count; i++)
      if (!is_new(survey, hashes[i])) survey->repeats = true;
  }
  if (untidy) survey->untidy = true;
  bool ok = !folded.failed;
  buffer_free(&folded);
  return ok;
}

/* What occurs in some names. A letter is inner where it follows another, and otherwise initial. */
enum { INITIAL_CAPITAL = 1, INITIAL_SMALL = 2, INNER_CAPITAL = 4, INNER_SMALL = 8 };

/* Whether the case of every letter follows from where it stands, so that case alone parts no two names. */
static bool is_one_style(unsigned traits) {
  return !(traits & traits >> 1 & (INITIAL_CAPITAL | INNER_CAPITAL));
}

static inline Sixteen traits_of(Sixteen bytes, Sixteen before) {
  Sixteen is_inner = (Sixteen)((before | 0x20) - 'a' < 26);
  Sixteen as_initial =
      ((Sixteen)(bytes - 'A' < 26) & INITIAL_CAPITAL) | ((Sixteen)(bytes - 'a' < 26) & INITIAL_SMALL);
  return (as_initial & ~is_inner) | (as_initial * INNER_CAPITAL & is_inner);
}

static inline Sixteen text_traits(Text text) {
  Sixteen traits = traits_of((Sixteen){(uint8_t)text.bytes[0]}, (Sixteen){0});
  for (size_t at = 1; at < text.size; at += CELL_BLOCK) {
    const char *within = (const char *)CELL_MASKS + CELL_BLOCK - size_min(text.size - at, CELL_BLOCK);
    for (size_t i = 0; i < CELL_BLOCK; i += sizeof(Sixteen))
      traits |= traits_of(load_sixteen(text.bytes + at + i), load_sixteen(text.bytes + at + i - 1)) &
                load_sixteen(within + i);
  }
  return traits;
}

/* False as soon as a name is not plain, or the names are in more than one style. */
static bool find_traits(void *context, size_t from, size_t to) {
  Survey *survey = context;
  Sixteen traits = {0};
  for (size_t p = 0; p < survey->keys.part_count; p++) {
    const Cell *cells = survey->keys.parts[p];
    for (size_t i = from; i < to; i++) {
      if (i + PREFETCH_DISTANCE < to) prefetch(cells[i + PREFETCH_DISTANCE].bytes);
      if (!is_plain(cell_text(cells[i]))) return false;
      traits |= text_traits(cell_text(cells[i]));
    }
  }
  for (size_t i = 0; i < sizeof traits; i++) survey->traits |= traits[i];
  return is_one_style(survey->traits);
}

bool keys_survey(Keys keys, bool spellings_differ, size_t threads, KeySurvey *result) {
  Survey survey = {.keys = keys, .bits = bits_for(keys.count + keys.count / 2 + 1)};
  *result = (KeySurvey){true, true};
  if (spellings_differ && threads_share(threads, keys.count, find_traits, &survey)) return true;
  survey.seen = memory_zeroed((size_t)1 << survey.bits, sizeof *survey.seen);
  bool ok = survey.seen && threads_share(threads, keys.count, hash_some, &survey);
  memory_free(survey.seen);
  *result = (KeySurvey){!survey.repeats, !survey.repeats && !survey.untidy};
  return ok;
}
