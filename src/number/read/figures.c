#include "number/read/figures.h"

#include <math.h>
#include <unicode/uchar.h>

/* Every denominator of a character such as ½ divides this. */
enum { COMMON_DENOMINATOR = 2520 };

static bool digit_at(Text text, size_t at) { return at < text.size && ascii_is_digit(text.bytes[at]); }

static size_t digits_end(Text text, size_t at) {
  while (digit_at(text, at)) at++;
  return at;
}

/* The value of such a character, which it passes; otherwise a blank. */
static Number take_fraction(Text text, size_t *at) {
  size_t next = *at;
  uint32_t c = *at < text.size ? text_next(text, &next) : 0;
  if ((c < 0xBC || c > 0xBE) && (c < 0x2150 || c > 0x215E)) return number_blank();
  *at = next;
  return (Number){.numerator = llround(u_getNumericValue((UChar32)c) * COMMON_DENOMINATOR),
                  .denominator = COMMON_DENOMINATOR};
}

static bool begins_figure(Text text, size_t at) {
  return digit_at(text, at) || !number_is_blank(take_fraction(text, &at));
}

/* Where the point is the usual mark, only a lone "72,5 kg" or "$1,250" casts doubt on the comma. */
static bool may_be_decimal_comma(Text text, size_t at, DecimalMark mark, bool is_first) {
  if (mark == MARK_OPEN) return true;
  size_t end = digits_end(text, at + 1);
  bool may_be_thousands = end - at == 4;
  while (may_be_thousands && digit_at(text, end + 1) && strchr(",.", text.bytes[end]))
    end = digits_end(text, end + 1);
  Text rest = text_trim(text_slice(text, end, text.size));
  for (size_t i = 0; i < rest.size; i++) is_first &= !ascii_is_digit(rest.bytes[i]);
  return is_first &&
         (may_be_thousands ? rest.size > 0 || !digit_at(text, 0) : rest.size > 0 && end - at <= 3);
}

/* Reads the figure that begins here, and passes it. */
static Typed take_figure(Arena *arena, Text text, DecimalMark mark, bool is_first, size_t *at) {
  size_t start = *at;
  *at = digits_end(text, start);
  Text whole = text_slice(text, start, *at);
  Text decimals = {0};
  if (digit_at(text, *at + 1) && text.bytes[*at] == ',' && mark != MARK_COMMA &&
      may_be_decimal_comma(text, *at, mark, is_first))
    return (Typed){.verdict = TYPED_AMBIGUOUS};
  if (digit_at(text, *at + 1) && (text.bytes[*at] == '.' || (text.bytes[*at] == ',' && mark == MARK_COMMA))) {
    decimals = text_slice(text, *at + 1, digits_end(text, *at + 1));
    *at += 1 + decimals.size;
  }
  if (whole.size + decimals.size > CELL_DIGITS_LIMIT) return (Typed){.verdict = TYPED_TOO_LONG};
  Number value = number_from_digits(arena, whole, 0, false);
  Number rest = decimals.size > 0 ? number_from_digits(arena, decimals, -(int)decimals.size, false)
                                  : take_fraction(text, at);
  return (Typed){TYPED_NUMBER, .value = number_is_blank(rest) ? value : number_work(arena, value, '+', rest)};
}

Typed figures_nth(Arena *arena, Text text, DecimalMark mark, uint64_t n) {
  enum { TYPESET_MINUS = 0x2212 };
  bool follows_space = true;
  bool is_negative = false;
  for (size_t at = 0, found = 0; at < text.size;) {
    bool is_bare_decimal = (follows_space || is_negative) && text.bytes[at] == '.' && digit_at(text, at + 1);
    if (!is_bare_decimal && !begins_figure(text, at)) {
      uint32_t c = text_next(text, &at);
      is_negative = follows_space && (c == '-' || c == TYPESET_MINUS);
      follows_space = character_is_space(c);
      continue;
    }
    Typed typed = take_figure(arena, text, mark, found == 0, &at);
    if (is_negative) typed.value = number_work(arena, number_whole(0), '-', typed.value);
    if (++found == n || typed.verdict != TYPED_NUMBER) return typed;
    follows_space = is_negative = false;
  }
  return (Typed){.verdict = TYPED_BLANK};
}

static size_t figure_end(Text text, size_t at) {
  at = digits_end(text, at);
  if (digit_at(text, at + 1) && text.bytes[at] == '.') at = digits_end(text, at + 1);
  (void)take_fraction(text, &at);
  return at;
}

bool figures_lead(Text text) {
  static const char *const DASHES[] = {"-", "–"};
  size_t start = text.size > 0 && (text.bytes[0] == '=' || ascii_lower(text.bytes[0]) == 't');
  size_t end = figure_end(text, start);
  Text rest = text_trim(text_slice(text, end, text.size));
  for (size_t i = 0; end > 0 && start == 0 && i < COUNT_OF(DASHES); i++) {
    if (!text_starts_with(rest, DASHES[i])) continue;
    rest = text_trim(text_slice(rest, strlen(DASHES[i]), rest.size));
    return rest.size > 0 && figure_end(rest, 0) == rest.size;
  }
  return end > start && (rest.size == 0 || (rest.size == 1 && strchr("*+=", rest.bytes[0])));
}
