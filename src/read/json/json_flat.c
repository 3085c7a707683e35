/* The line is known to end in a line feed, which stops every loop here. Each step gives the place after what
 * it took, or NULL where it does not find that. */
#include "read/json/json_flat.h"

static const char *skip_spaces(const char *at) {
  while (*at == ' ' || *at == '\t') at++;
  return at;
}

static const char *skip_digits(const char *at) {
  if (!ascii_is_digit(*at)) return NULL;
  while (ascii_is_digit(*at)) at++;
  return at;
}

static const char *skip_number(const char *at) {
  at += *at == '-';
  at = *at == '0' ? at + 1 : skip_digits(at);
  if (at && *at == '.') at = skip_digits(at + 1);
  if (at && ascii_lower(*at) == 'e') at = skip_digits(at + 1 + (at[1] == '+' || at[1] == '-'));
  return at;
}

static const char *skip_word(const char *at, const char *word) {
  while (*word && *at == *word) at++, word++;
  return *word ? NULL : at;
}

static inline const char *take_string(const char *at, Text *text) {
  if (*at != '"') return NULL;
  const char *start = ++at;
  for (;; at += sizeof(Sixteen)) {
    Sixteen bytes = load_sixteen(at);
    Sixteen stops = (Sixteen)((bytes == '"') | (bytes == '\\') | (bytes < ' '));
    uint64_t halves[2];
    memcpy(halves, &stops, sizeof halves);
    if ((halves[0] | halves[1]) == 0) continue;
    at += (halves[0] != 0 ? __builtin_ctzll(halves[0]) : 64 + __builtin_ctzll(halves[1])) / 8;
    *text = (Text){start, (size_t)(at - start)};
    return *at == '"' ? at + 1 : NULL;
  }
}

static const char *take_value(const char *start, FlatMember *member) {
  member->kind = CELL_TYPED;
  member->value = (Text){start, 0};
  if (*start == '"') {
    const char *end = take_string(start, &member->value);
    member->value = text_trim(member->value);
    return end;
  }
  if (*start == 'n') return skip_word(start, "null");
  bool is_truth = *start == 't' || *start == 'f';
  const char *end = is_truth ? skip_word(start, *start == 't' ? "true" : "false") : skip_number(start);
  if (!is_truth) member->kind = CELL_PLAIN;
  if (end) member->value.size = (size_t)(end - start);
  return end;
}

static const char *take_member(const char *at, FlatMember *member) {
  at = take_string(skip_spaces(at), &member->key);
  if (!at) return NULL;
  at = skip_spaces(at);
  at = *at == ':' ? take_value(skip_spaces(at + 1), member) : NULL;
  return at ? skip_spaces(at) : NULL;
}

bool flat_line_parse(Text text, FlatLine *line) {
  const char *feed = memchr(text.bytes, '\n', text.size);
  const char *at = feed ? skip_spaces(text.bytes) : NULL;
  if (!at || *at != '{') return false;
  line->start = (size_t)(at - text.bytes);
  line->size = (size_t)(feed + 1 - text.bytes);
  line->count = 0;
  do {
    at = line->count < MOST_FLAT_MEMBERS ? take_member(at + 1, &line->members[line->count++]) : NULL;
  } while (at && *at == ',');
  if (!at || *at != '}') return false;
  line->end = (size_t)(at + 1 - text.bytes);
  at = skip_spaces(at + 1);
  return at + (*at == '\r') == feed && text_valid_prefix(text_slice(text, 0, line->end)) == line->end;
}
