/* Prints a digest of the order under every alphabet, and of the reading of every encoding, that ICU has.
 * Built for this machine and for WebAssembly, it must print the same, as ICU goes on in silence without some
 * data. */
#include "base/text/alphabet.h"

#include <inttypes.h>
#include <stdio.h>
#include <unicode/ucnv.h>
#include <unicode/ucol.h>
#include <unicode/uloc.h>
#include <unicode/utf16.h>

static uint64_t mix(uint64_t digest, uint64_t value) { return (digest ^ value) * 0x100000001b3U; }

static uint64_t mix_key(uint64_t digest, const UCollator *collator, const UChar *text, int32_t size) {
  uint8_t key[256] = {0};
  (void)ucol_getSortKey(collator, text, size, key, sizeof key - 1);
  for (const uint8_t *byte = key; *byte; byte++) digest = mix(digest, *byte);
  return digest;
}

/* Takes every letter and run of letters that the alphabet moves, with some that show its options. */
static uint64_t digest_order(const UCollator *collator) {
  static const UChar *const SAMPLES[] = {u"Team 9", u"team 10", u"côte", u"coté",
                                         u"a-b",    u"Яя",      u"αΩ",   u"中あ한"};
  uint64_t digest = 0;
  for (size_t i = 0; i < COUNT_OF(SAMPLES); i++) digest = mix_key(digest, collator, SAMPLES[i], -1);
  UErrorCode status = U_ZERO_ERROR;
  USet *moved = ucol_getTailoredSet(collator, &status);
  for (int32_t item = 0; item < uset_getItemCount(moved); item++) {
    UChar text[64];
    UChar32 first = 0;
    UChar32 last = -1;
    int32_t size = uset_getItem(moved, item, &first, &last, text, COUNT_OF(text), &status);
    if (size > 0) digest = mix_key(digest, collator, text, size);
    for (UChar32 letter = first; letter <= last; letter++) {
      size = 0;
      U16_APPEND_UNSAFE(text, size, letter);
      digest = mix_key(digest, collator, text, size);
    }
  }
  uset_close(moved);
  return mix(digest, (uint64_t)U_FAILURE(status));
}

static void survey_alphabet(const char *locale, const char *option, const char *value) {
  char tag[ULOC_FULLNAME_CAPACITY];
  (void)snprintf(tag, sizeof tag, "%s%s%s", locale, option, value);
  Alphabet alphabet;
  if (alphabet_open(&alphabet, text_of(tag)) == ALPHABET_OK)
    printf("alphabet %s %" PRIx64 "\n", tag, digest_order(alphabet.collator));
  else
    printf("refused %s\n", tag);
  alphabet_close(&alphabet);
}

static void survey_locale(const char *locale) {
  survey_alphabet(locale, "", "");
  survey_alphabet(locale, "-u-kn", "");
  UErrorCode status = U_ZERO_ERROR;
  UEnumeration *kinds = ucol_getKeywordValuesForLocale("collation", locale, false, &status);
  for (const char *kind = NULL; (kind = uenum_next(kinds, NULL, &status));)
    survey_alphabet(locale, "-u-co-", uloc_toUnicodeLocaleType("co", kind));
  uenum_close(kinds);
}

/* Reads every pair of bytes, and then every character of the first plane as the encoding writes it. */
static void survey_encoding(const char *name) {
  enum { UNITS = 1 << 16, ROOM = 16 * UNITS };
  static UChar text[ROOM];
  static char bytes[ROOM];
  UErrorCode status = U_ZERO_ERROR;
  UConverter *converter = ucnv_open(name, &status);
  for (size_t i = 0; i < 2 * UNITS; i++) bytes[i] = (char)(i % 2 ? i / 2 : i / 512);
  for (size_t i = 0; i < UNITS; i++) text[i] = (UChar)i;
  int32_t size = 2 * UNITS;
  size += ucnv_fromUChars(converter, bytes + size, ROOM - size, text, UNITS, &status);
  size = ucnv_toUChars(converter, text, ROOM, bytes, size, &status);
  uint64_t digest = 0;
  for (int32_t i = 0; U_SUCCESS(status) && i < size; i++) digest = mix(digest, text[i]);
  printf("%s %s %" PRIx64 "\n", U_SUCCESS(status) ? "encoding" : "refused", name, digest);
  ucnv_close(converter);
}

int main(void) {
  /* Old names, names that rely on a likely script, options, and what must be refused. */
  static const char *const TAGS[] = {"und",
                                     "iw",
                                     "in",
                                     "mo",
                                     "sh",
                                     "tl",
                                     "no-NO",
                                     "zh-TW",
                                     "zh-HK",
                                     "sr-ME",
                                     "cmn",
                                     "en-u-kf-upper",
                                     "en-u-ks-level1",
                                     "en-u-kb",
                                     "en-u-kc",
                                     "en-u-kk",
                                     "en-u-ka-shifted",
                                     "en-u-kr-cyrl-latn",
                                     "en-u-ka-shifted-kv-symbol",
                                     "xx",
                                     "en-u-co-stroke"};
  for (size_t i = 0; i < COUNT_OF(TAGS); i++) survey_alphabet(TAGS[i], "", "");
  for (int32_t i = 0; i < uloc_countAvailable(); i++) survey_locale(uloc_getAvailable(i));
  for (int32_t i = 0; i < ucnv_countAvailable(); i++) survey_encoding(ucnv_getAvailableName(i));
  return 0;
}
