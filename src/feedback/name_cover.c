#include "feedback/name_cover.h"

#include "base/text/case_fold.h"
#include "base/text/near_keys.h"

#include <unicode/uchar.h>

enum { MOST_WORDS = 32, SHORTEST_NAME = 2, SHORTEST_PART = 3 };

/* What some words stand for. It is zeroed where they only begin a name. */
typedef struct {
  uint32_t entry; /* The last that has this name. */
  bool is_entry, is_judge;
  bool may_be_lower;
} Bearer;

typedef struct {
  size_t start, end;
  size_t letters;
  bool is_lower;
} Word;

/* In a script with no spaces between its words, each character counts as one. */
static bool stands_alone(UChar32 c) {
  int32_t kind = u_getIntPropertyValue(c, UCHAR_LINE_BREAK);
  return kind == U_LB_IDEOGRAPHIC || kind == U_LB_CONDITIONAL_JAPANESE_STARTER ||
         kind == U_LB_COMPLEX_CONTEXT || kind == U_LB_H2 || kind == U_LB_H3;
}

/* The first from `at` on. It is empty where there is none. */
static Word next_word(Text text, size_t at) {
  Word word = {at, at, 0, false};
  for (bool is_whole = false; at < text.size;) {
    UChar32 c = (UChar32)text_next(text, &at);
    bool has_begun = word.end > word.start;
    bool is_mark = has_begun && (U_GET_GC_MASK(c) & U_GC_M_MASK);
    if (has_begun && !is_mark && (is_whole || !u_isalnum(c) || stands_alone(c))) break;
    word.end = at;
    if (is_mark) continue;
    if (!u_isalnum(c)) word.start = at;
    if (!has_begun) word.is_lower = u_islower(c);
    word.letters += u_isalpha(c) != 0;
    is_whole = u_isalnum(c) && stands_alone(c);
  }
  return word;
}

static Cell extend_key(NameCover *cover, Text text, Word word) {
  cover->folded.size = 0;
  case_fold_key(&cover->folded, text_slice(text, word.start, word.end));
  for (size_t at = 0; at < cover->folded.size;)
    buffer_add_character(&cover->key, without_accent(text_next(buffer_text(&cover->folded), &at)));
  buffer_add_byte(&cover->key, ' ');
  return buffer_room(&cover->key, MEMORY_PADDING)
             ? (Cell){.bytes = cover->key.bytes, .size = (uint32_t)cover->key.size}
             : cell_blank();
}

/* NULL for a name that cannot be told from other words. */
static Bearer *add_name(NameCover *cover, Text name, size_t fewest_letters) {
  Word first = next_word(name, 0);
  uint32_t id = NO_INDEX;
  size_t count = 0;
  size_t letters = 0;
  cover->key.size = 0;
  for (Word word = first; word.end > word.start && count < MOST_WORDS;
       word = next_word(name, word.end), count++) {
    Cell key = extend_key(cover, name, word);
    cover->failed = cover->failed || !hash_table_add(&cover->starts, &key, 1, &id);
    letters += word.letters > 0 ? word.end - word.start : 0;
  }
  if (cover->failed || letters + (letters > 0 && count > 1) < fewest_letters) return NULL;
  Bearer *bearer = hash_table_payload(&cover->starts, id);
  bearer->may_be_lower |= count > 1 || first.is_lower;
  return bearer;
}

void name_cover_init(NameCover *cover) {
  *cover = (NameCover){0};
  hash_table_init(&cover->starts, sizeof(Bearer));
}

void name_cover_free(NameCover *cover) {
  hash_table_free(&cover->starts);
  buffer_free(&cover->key);
  buffer_free(&cover->folded);
}

static void add_judge(NameCover *cover, Text name) {
  Bearer *bearer = add_name(cover, name, SHORTEST_NAME);
  if (bearer) bearer->is_judge = true;
}

static void add_word_of_judge(NameCover *cover, Text name, Word word) {
  cover->key.size = 0;
  Cell key = extend_key(cover, name, word);
  uint32_t id = 0;
  cover->failed = cover->failed || !hash_table_add(&cover->starts, &key, 1, &id);
  if (!cover->failed) ((Bearer *)hash_table_payload(&cover->starts, id))->is_judge = true;
}

void name_cover_add_judge(NameCover *cover, Text name) {
  add_judge(cover, name);
  /* What follows the @ of an address is no part of a name. */
  const char *sign = name.size > 0 ? memchr(name.bytes, '@', name.size) : NULL;
  if (sign) name.size = (size_t)(sign - name.bytes);
  for (Word word = next_word(name, 0), before = word; word.end > word.start;
       before = word, word = next_word(name, word.end)) {
    if (word.letters < SHORTEST_PART) continue;
    add_word_of_judge(cover, name, word);
    /* As in O'Neil. */
    if (before.end < word.start && name.bytes[before.end] != ' ')
      add_judge(cover, text_slice(name, before.start, word.end));
  }
}

void name_cover_add_entry(NameCover *cover, Text name, uint32_t entry) {
  Bearer *bearer = add_name(cover, name, SHORTEST_NAME);
  if (bearer) bearer->is_entry = true;
  if (bearer) bearer->entry = entry;
}

/* The longest name that begins with this word, or NULL. `*end` gets the end of its last word. */
static const Bearer *find_name(NameCover *cover, Text text, Word first, size_t *end) {
  const Bearer *found = NULL;
  cover->key.size = 0;
  for (Word word = first; word.end > word.start; word = next_word(text, word.end)) {
    Cell key = extend_key(cover, text, word);
    uint32_t id = NO_INDEX;
    hash_table_find(&cover->starts, &key, 1, &id);
    if (id == NO_INDEX) break;
    const Bearer *bearer = hash_table_payload(&cover->starts, id);
    if (!(bearer->is_entry || bearer->is_judge) || (first.is_lower && !bearer->may_be_lower)) continue;
    found = bearer;
    *end = word.end;
  }
  return found;
}

size_t name_cover_apply(NameCover *cover, Text text, uint32_t own, Buffer *out) {
  size_t count = 0;
  size_t copied = 0;
  for (Word word = next_word(text, 0); word.end > word.start; word = next_word(text, word.end)) {
    const Bearer *bearer = find_name(cover, text, word, &word.end);
    if (!bearer || (bearer->is_entry && bearer->entry == own)) continue;
    if (out) buffer_add(out, text_slice(text, copied, word.start));
    if (out) buffer_add_string(out, bearer->is_entry ? "[another entry]" : "[a judge]");
    copied = word.end;
    count++;
  }
  if (out) buffer_add(out, text_slice(text, copied, text.size));
  return count;
}
