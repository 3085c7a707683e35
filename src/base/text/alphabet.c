#include "base/text/alphabet.h"

#include <unicode/ucol.h>
#include <unicode/uloc.h>

static bool is_known_language(const char *id) {
  char language[ULOC_LANG_CAPACITY] = "";
  UErrorCode status = U_ZERO_ERROR;
  uloc_getLanguage(id, language, sizeof language - 1, &status);
  if (language[0] == '\0' || strcmp(language, "und") == 0 || strcmp(language, "root") == 0) return true;
  for (int32_t i = 0; i < uloc_countAvailable(); i++)
    if (strcmp(uloc_getAvailable(i), language) == 0) return true;
  return false;
}

/* ICU gives an unknown locale the default order without a word. So it does to a known language that has no
 * order of its own, which is right. */
static bool is_known(const UCollator *collator, const char *id) {
  UErrorCode status = U_ZERO_ERROR;
  const char *valid = ucol_getLocaleByType(collator, ULOC_VALID_LOCALE, &status);
  /* The valid locale leaves out a kind of order that is its default, or was that of one opened earlier. */
  const char *actual = ucol_getLocaleByType(collator, ULOC_ACTUAL_LOCALE, &status);
  char asked[ULOC_KEYWORDS_CAPACITY] = "";
  uloc_getKeywordValue(id, "collation", asked, sizeof asked - 1, &status);
  if (!valid || !actual ||
      (asked[0] != '\0' && strcmp(asked, "standard") != 0 && !strstr(valid, asked) &&
       !strstr(actual, asked) && strcmp(asked, "pinyin") != 0))
    return false;
  return (valid[0] != '\0' && strncmp(valid, "root", 4) != 0 && valid[0] != '@') || is_known_language(id);
}

AlphabetVerdict alphabet_open(Alphabet *alphabet, Text locale) {
  *alphabet = (Alphabet){0};
  char tag[ULOC_FULLNAME_CAPACITY] = "";
  char id[ULOC_FULLNAME_CAPACITY] = "";
  if (locale.size == 0 || locale.size >= sizeof tag) return ALPHABET_UNKNOWN;
  for (size_t i = 0; i < locale.size; i++) tag[i] = (char)(locale.bytes[i] == '_' ? '-' : locale.bytes[i]);
  UErrorCode status = U_ZERO_ERROR;
  int32_t understood = 0;
  uloc_forLanguageTag(tag, id, sizeof id - 1, &understood, &status);
  if (U_SUCCESS(status) && (size_t)understood != locale.size) return ALPHABET_UNKNOWN;
  alphabet->collator = ucol_open(id, &status);
  if (status == U_MEMORY_ALLOCATION_ERROR) return ALPHABET_FAILED;
  if (U_SUCCESS(status) && is_known(alphabet->collator, id)) return ALPHABET_OK;
  alphabet_close(alphabet);
  return ALPHABET_UNKNOWN;
}

void alphabet_close(Alphabet *alphabet) {
  if (alphabet->collator) ucol_close(alphabet->collator);
  alphabet->collator = NULL;
}

static int compare_cells(const SortKey *key, uint32_t a, uint32_t b) {
  const Cell *cells = key->data;
  Cell x = cells[a];
  Cell y = cells[b];
  if (x.size == 0 || y.size == 0) return (x.size == 0) - (y.size == 0);
  if (!key->extra) return text_compare(cell_text(x), cell_text(y));
  UErrorCode status = U_ZERO_ERROR;
  return ucol_strcollUTF8(key->extra, x.bytes, (int32_t)x.size, y.bytes, (int32_t)y.size, &status);
}

/* The first eight bytes. No UTF-8 begins with 0xFF, which leaves that for blanks. */
static void encode_bytes(const SortKey *key, const uint32_t *items, size_t count, uint64_t *codes) {
  const Cell *cells = key->data;
  for (size_t i = 0; i < count; i++) {
    cells_look_ahead(cells, items, i, count);
    Cell cell = cells[items[i]];
    uint64_t start = __builtin_bswap64(load_word(cell.bytes));
    codes[i] = cell.size == 0 ? UINT64_MAX : start & UINT64_MAX << 8 * (8 - size_min(cell.size, 8));
  }
}

/* A collator makes no codes, but the names are about to be compared, so this is the time to fetch them. */
static void fetch_cells(const SortKey *key, const uint32_t *items, size_t count, uint64_t *codes) {
  const Cell *cells = key->data;
  for (size_t i = 0; i < count; i++) {
    cells_look_ahead(cells, items, i, count);
    codes[i] = cells[items[i]].size == 0;
  }
}

SortKey alphabet_sort_key(const Alphabet *alphabet, const Cell *cells, uint16_t label) {
  return (SortKey){.encode = alphabet->collator ? fetch_cells : encode_bytes,
                   .compare = compare_cells,
                   .data = cells,
                   .extra = alphabet->collator,
                   .bits = alphabet->collator ? 1 : 64,
                   .label = label};
}
