/* Each name is filed under a few hashes: of its letters in order, and, for each word, of its other words with
 * that word whole or less one letter. Two names that are one slip apart share one, so only the names that are
 * filed together are compared. */
#include "audit/findings/likeness.h"

#include "base/text/edit_distance.h"
#include "column/vector.h"

#include <stdlib.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/utf16.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
  LONGEST_NAME = 1000, /* In bytes. A longer one is not looked at. */
  LONGEST_WORD = 60,
  LARGEST_FAMILY = 4, /* More names than this under one hash are a series. */
  SHORTEST_NAME = 3,
  SHORTEST_SLIPPED = 3, /* A word beside others. */
  SHORTEST_ALONE = 4,   /* A word by itself: Ana and Anna. */
  SHORTEST_CHANGED = 5, /* The same, with one letter for another: Mark is not Mary. */
  LONGEST_DECOMPOSITION = 32,
};

/* ---- Words ---- */

typedef enum { SORT_BREAK, SORT_DIGIT, SORT_CAPITAL, SORT_LETTER } Sort;

static Sort sort_of(UChar32 character) {
  if (u_isdigit(character)) return SORT_DIGIT;
  if (u_isUWhiteSpace(character) || u_ispunct(character) || u_iscntrl(character)) return SORT_BREAK;
  return u_isupper(character) ? SORT_CAPITAL : SORT_LETTER;
}

/* The letter under its accents. Other scripts' letters stay whole, as their parts are no mere accents. */
static UChar32 base_letter(const UNormalizer2 *normalizer, UChar32 character) {
  UChar parts[LONGEST_DECOMPOSITION];
  UErrorCode status = U_ZERO_ERROR;
  int32_t count = character < 0x80
                      ? 0
                      : unorm2_getDecomposition(normalizer, character, parts, LONGEST_DECOMPOSITION, &status);
  bool is_accented = count > 1 && ublock_getCode(parts[1]) == UBLOCK_COMBINING_DIACRITICAL_MARKS;
  return U_SUCCESS(status) && is_accented ? parts[0] : character;
}

/* Without case, accents or a leading "the", and with one space after each word. "TeamA2" is three words. */
static void spell_plainly(Buffer *out, const UNormalizer2 *normalizer, Text name) {
  Sort last = SORT_BREAK;
  size_t article = strlen("the ");
  for (size_t at = name.size > article && text_is_word(text_slice(name, 0, article), "the ") ? article : 0;
       at < name.size;) {
    UChar32 character = base_letter(normalizer, (UChar32)text_next(name, &at));
    if (character == '\'' || character == 0x2019) continue;
    Sort sort = sort_of(character);
    if (last != SORT_BREAK && sort != last && !(last == SORT_CAPITAL && sort == SORT_LETTER))
      buffer_add_byte(out, ' ');
    if (sort != SORT_BREAK)
      buffer_add_character(out, (uint32_t)(sort == SORT_DIGIT ? '0' + u_charDigitValue(character)
                                                              : u_foldCase(character, U_FOLD_CASE_DEFAULT)));
    last = sort;
  }
  if (last != SORT_BREAK) buffer_add_byte(out, ' ');
}

static Text word_at(Text plain, size_t at) {
  const char *end = memchr(plain.bytes + at, ' ', plain.size - at);
  return (Text){plain.bytes + at, (size_t)(end - plain.bytes) - at};
}

static size_t count_letters(Text word) {
  size_t count = 0;
  for (size_t at = 0; at < word.size; count++) (void)text_next(word, &at);
  return count;
}

/* One letter tells two numerals apart, and two names that are written in ideographs or syllables. */
static bool can_slip(Text word) {
  size_t at = 0;
  UChar32 first = (UChar32)text_next(word, &at);
  bool is_numeral = true;
  for (size_t i = 0; i < word.size; i++)
    is_numeral &= word.bytes[i] == 'i' || word.bytes[i] == 'v' || word.bytes[i] == 'x';
  return word.size <= LONGEST_WORD && !is_numeral && !u_isdigit(first) &&
         u_getIntPropertyValue(first, UCHAR_EAST_ASIAN_WIDTH) != U_EA_WIDE;
}

/* ---- Filing ---- */

typedef struct {
  uint64_t hash;
  uint32_t name;
  uint16_t word; /* Where the word that may have slipped begins, or WHOLE. */
  bool is_alone;
} Card;

enum { WHOLE = UINT16_MAX };

static uint64_t hash_of(Text text, uint64_t seed) {
  return XXH3_64bits_withSeed(text.bytes, text.size, seed);
}

static bool file_card(Array *cards, Card card) { return array_add(cards, &card, 1, sizeof card); }

static bool file_word(Array *cards, Buffer *less, Card card, Text word, uint64_t rest) {
  card.hash = hash_of(word, rest);
  bool ok = file_card(cards, card);
  for (size_t at = 0, next = 0; ok && at < word.size; at = next) {
    (void)text_next(word, &next);
    less->size = 0;
    buffer_add(less, text_slice(word, 0, at));
    buffer_add(less, text_slice(word, next, word.size));
    card.hash = hash_of(buffer_text(less), rest);
    ok = !less->failed && file_card(cards, card);
  }
  return ok;
}

/* Words may come in any order, and so their hashes are added; numbers may not. */
static bool file_name(Array *cards, Buffer *scratch, Text plain, uint32_t name) {
  uint64_t words = 0;
  uint64_t numbers = 0;
  size_t word_count = 0;
  bool is_code = false; /* It has letters on both sides of a number, as in 3fa9c. */
  scratch->size = 0;
  for (size_t at = 0; at < plain.size; at += word_at(plain, at).size + 1) {
    Text word = word_at(plain, at);
    bool is_number = ascii_is_digit(word.bytes[0]);
    while (is_number && word.size > 1 && word.bytes[0] == '0') word = text_slice(word, 1, word.size);
    is_code |= !is_number && numbers != 0 && word_count > 0 && word.size < SHORTEST_SLIPPED;
    if (is_number) numbers = hash_of(word, numbers + 1);
    if (!is_number) words += hash_of(word, 0);
    word_count += !is_number;
    buffer_add(scratch, word);
  }
  if (scratch->failed) return false;
  if (word_count == 0 || count_letters(buffer_text(scratch)) < SHORTEST_NAME) return true;
  bool ok = file_card(cards, (Card){hash_of(buffer_text(scratch), numbers), name, WHOLE, false});
  if (word_count > 1 && scratch->size >= 2 * word_count && !is_code)
    ok = ok && file_card(cards, (Card){words + numbers, name, WHOLE, false});
  for (size_t at = 0; ok && !is_code && at < plain.size; at += word_at(plain, at).size + 1) {
    Text word = word_at(plain, at);
    if (word.size + 1 >= SHORTEST_SLIPPED && can_slip(word))
      ok = file_word(cards, scratch, (Card){0, name, (uint16_t)at, word_count == 1}, word,
                     ~(words - hash_of(word, 0) + numbers));
  }
  return ok;
}

static int compare_cards(const void *left, const void *right) {
  const Card *a = left;
  const Card *b = right;
  if (a->hash != b->hash) return a->hash < b->hash ? -1 : 1;
  return a->name != b->name ? (a->name < b->name ? -1 : 1) : (a->word > b->word) - (a->word < b->word);
}

/* ---- Comparing ---- */

static bool are_alike(const Text *plain, const Card *a, const Card *b) {
  if (a->word == WHOLE || b->word == WHOLE) return a->word == b->word;
  Characters x;
  Characters y;
  characters_init(&x, word_at(plain[a->name], a->word), LONGEST_WORD);
  characters_init(&y, word_at(plain[b->name], b->word), LONGEST_WORD);
  Mismatch mismatch = characters_mismatch(&x, &y);
  bool is_changed = mismatch.a_count == 1 && mismatch.b_count == 1;
  size_t shortest = !a->is_alone ? SHORTEST_SLIPPED : is_changed ? SHORTEST_CHANGED : SHORTEST_ALONE;
  return size_max(x.count, y.count) >= shortest && edit_distance(&x, &y) == 1;
}

static bool pair_family(Array *pairs, const Text *names, const Text *plain, const Card *cards, size_t count) {
  size_t members = 1;
  for (size_t i = 1; i < count; i++) members += cards[i].name != cards[i - 1].name;
  for (size_t i = 0; members <= LARGEST_FAMILY && i < count; i++) {
    for (size_t k = i + 1; k < count; k++) {
      NamePair pair = {cards[i].name, cards[k].name};
      if (!text_equal(names[pair.first], names[pair.second]) && are_alike(plain, &cards[i], &cards[k]) &&
          !array_add(pairs, &pair, 1, sizeof pair))
        return false;
    }
  }
  return true;
}

static int compare_pairs(const void *left, const void *right) {
  const NamePair *a = left;
  const NamePair *b = right;
  return a->first != b->first ? (a->first < b->first ? -1 : 1)
                              : (a->second > b->second) - (a->second < b->second);
}

static size_t drop_repeated(NamePair *pairs, size_t count) {
  size_t kept = 0;
  if (count > 0) qsort(pairs, count, sizeof *pairs, compare_pairs);
  for (size_t i = 0; i < count; i++)
    if (kept == 0 || compare_pairs(&pairs[kept - 1], &pairs[i]) != 0) pairs[kept++] = pairs[i];
  return kept;
}

static bool file_names(Arena *arena, const Text *names, size_t count, Text *plain, Array *cards) {
  UErrorCode status = U_ZERO_ERROR;
  const UNormalizer2 *normalizer = unorm2_getNFDInstance(&status);
  Buffer scratch = {0};
  bool ok = U_SUCCESS(status);
  for (uint32_t i = 0; ok && i < count; i++) {
    scratch.size = 0;
    if (names[i].size <= LONGEST_NAME) spell_plainly(&scratch, normalizer, names[i]);
    plain[i] = cell_text(cell_new(arena, buffer_text(&scratch), CELL_PLAIN));
    ok = !scratch.failed && !arena->failed && file_name(cards, &scratch, plain[i], i);
  }
  buffer_free(&scratch);
  return ok;
}

bool likeness_find(Arena *arena, const Text *names, size_t count, NamePair **pairs, size_t *pair_count) {
  Text *plain = arena_array(arena, count, sizeof *plain);
  Array filed = {0};
  Array found = {0};
  bool ok = plain && file_names(arena, names, count, plain, &filed);
  const Card *cards = filed.items;
  if (ok && filed.count > 0) qsort(filed.items, filed.count, sizeof(Card), compare_cards);
  for (size_t at = 0, end = 0; ok && at < filed.count; at = end) {
    while (end < filed.count && cards[end].hash == cards[at].hash) end++;
    ok = pair_family(&found, names, plain, cards + at, end - at);
  }
  array_free(&filed);
  *pair_count = drop_repeated(found.items, found.count);
  *pairs = array_hand_over(&found, arena);
  return ok && !arena->failed;
}
