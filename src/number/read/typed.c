/* A cell is first taken apart with no regard to the decimal mark. Its figures are then tried under each mark:
 * one that fits both is ambiguous, and one that fits neither is text. */
#include "number/read/typed.h"

#include "number/read/scan.h"
#include "number/read/word_form.h"

#include <stdlib.h>
#include <unicode/uchar.h>

static const char *const BLANKS[] = {"n/a", "na", "nan", "null", "-", "\u2212", "\u2013", "\u2014"};
static const char *const MINUS_SIGNS[] = {"-", "\u2212", "\u2013"};
static const char *const GROUP_SPACES[] = {" ", "\u00A0", "\u202F", "\u2009", "\u2007"};
static const char *const GROUP_APOSTROPHES[] = {"'", "\u2019"};

/* Beside these, every currency sign of Unicode's is known. A word comes before any that it begins with. */
static const char *const CURRENCY_WORDS[] = {"US$", "CA$", "AU$", "NZ$", "HK$", "A$", "C$",      "R$",
                                             "USD", "EUR", "GBP", "CHF", "kr.", "kr", "z\u0142", "K\u010D"};

typedef struct {
  Text hours, minutes; /* A time's, where it has them. */
  Text whole;          /* With any thousands marks; a time's seconds. */
  Text fraction;
  MarkEvidence evidence;
  int exponent;
  bool negative, is_percent;
  Text currency;
} Spelling;

static bool take_any(Text *rest, const char *const *words, size_t count) {
  for (size_t i = 0; i < count && rest->size > 0; i++)
    if (rest->bytes[0] == words[i][0] && text_starts_with(*rest, words[i]))
      return take_bytes(rest, strlen(words[i])).size > 0;
  return false;
}

static bool take_space(Text *rest) { return take_any(rest, GROUP_SPACES, COUNT_OF(GROUP_SPACES)); }

static void take_spaces(Text *rest) {
  while (take_space(rest)) continue;
}

static bool take_sign(Text *rest, bool *negative) {
  *negative = take_any(rest, MINUS_SIGNS, COUNT_OF(MINUS_SIGNS));
  return *negative || take_byte(rest, '+');
}

static Text take_currency(Text *rest) {
  Text start = *rest;
  if (rest->size == 0 || ascii_is_digit(rest->bytes[0])) return (Text){0};
  if (take_any(rest, CURRENCY_WORDS, COUNT_OF(CURRENCY_WORDS)))
    return text_slice(start, 0, start.size - rest->size);
  size_t size = 0;
  uint32_t character = text_next(start, &size);
  bool is_sign = character < 0x80 ? character == '$' : u_charType((UChar32)character) == U_CURRENCY_SYMBOL;
  return is_sign ? take_bytes(rest, size) : (Text){0};
}

/* A mark that has a digit after it, as one of . , ' and space; otherwise 0. */
static char take_mark(Text *rest) {
  Text after = *rest;
  char mark = 0;
  if (take_byte(&after, '.') || take_byte(&after, ','))
    mark = rest->bytes[0];
  else if (take_space(&after))
    mark = ' ';
  else if (take_any(&after, GROUP_APOSTROPHES, COUNT_OF(GROUP_APOSTROPHES)))
    mark = '\'';
  if (!mark || after.size == 0 || !ascii_is_digit(after.bytes[0])) return 0;
  *rest = after;
  return mark;
}

/* Takes the groups that follow `first`, if they are regular: 1,234,567, or 12,34,567 as in India. Returns
 * their mark and sets `count`, or returns 0. */
static char take_groups(Text *rest, Text first, size_t *count) {
  if (first.size == 0 || first.size > 3 || first.bytes[0] == '0') return 0;
  Text after = *rest;
  char mark = take_mark(&after);
  if (!mark) return 0;
  size_t pairs = 0;
  size_t threes = 0;
  for (Text next = after;; after = next) {
    size_t size = take_digits(&after).size;
    if (size != 3 && (size != 2 || threes > 0)) return 0;
    *(size == 3 ? &threes : &pairs) += 1;
    next = after;
    if (take_mark(&next) != mark) break;
  }
  if (pairs > 0 && (mark != ',' || first.size > 2 || threes != 1)) return 0;
  *rest = after;
  *count = pairs + threes;
  return mark;
}

static MarkEvidence evidence_of(char decimal_mark) {
  return decimal_mark == '.' ? EVIDENCE_POINT : EVIDENCE_COMMA;
}

static bool take_fraction(Text *rest, Spelling *spelling) {
  Text after = *rest;
  char mark = take_mark(&after);
  if (mark != '.' && mark != ',') return false;
  *rest = after;
  spelling->fraction = take_digits(rest);
  spelling->evidence = evidence_of(mark);
  return true;
}

static bool take_exponent(Text *rest, int *exponent) {
  Text after = *rest;
  bool negative = false;
  if (!take_byte(&after, 'e') && !take_byte(&after, 'E')) return false;
  (void)take_sign(&after, &negative);
  Text digits = take_digits(&after);
  if (digits.size == 0) return false;
  *exponent = negative ? -digits_value(digits) : digits_value(digits);
  *rest = after;
  return true;
}

/* What follows the first colon. The first field has no bound: 90:00 is an hour and a half. */
static bool take_time(Text *rest, Spelling *spelling) {
  do {
    spelling->hours = spelling->minutes;
    spelling->minutes = spelling->whole;
    spelling->whole = take_digits(rest);
    if (spelling->whole.size != 2 || spelling->whole.bytes[0] > '5') return false;
  } while (spelling->hours.size == 0 && take_byte(rest, ':'));
  (void)take_fraction(rest, spelling);
  return true;
}

static bool take_figures(Text *rest, Spelling *spelling) {
  spelling->whole = take_digits(rest);
  spelling->evidence = EVIDENCE_NO_MARK;
  if (spelling->whole.size > 0 && rest->size == 0) return true;
  if (spelling->whole.size > 0 && take_byte(rest, ':')) return take_time(rest, spelling);

  Text after = *rest;
  size_t groups = 0;
  char mark = take_groups(&after, spelling->whole, &groups);
  bool could_be_decimal = mark == '.' || mark == ',';
  Text beyond = after;
  if (mark && (!could_be_decimal || groups > 1 || take_mark(&beyond))) {
    spelling->whole.size = (size_t)(after.bytes - spelling->whole.bytes);
    *rest = after;
    if (could_be_decimal) spelling->evidence = evidence_of(mark == '.' ? ',' : '.');
    (void)take_fraction(rest, spelling);
    return true;
  }
  if (!take_fraction(rest, spelling)) {
    if (spelling->whole.size == 0) return false;
    /* "3." is three under either mark, and is how many languages write a place. */
    (void)take_byte(rest, '.');
  }
  if (!take_exponent(rest, &spelling->exponent) && mark)
    spelling->evidence = mark == '.' ? EVIDENCE_MAYBE_POINT : EVIDENCE_MAYBE_COMMA;
  return true;
}

static bool spell(Text rest, Spelling *spelling) {
  if (rest.size == 0 || (is_ascii_letter(rest.bytes[0]) && !ascii_is_digit(rest.bytes[rest.size - 1])))
    return false;
  *spelling = (Spelling){0};
  if (!ascii_is_digit(rest.bytes[0])) {
    bool has_sign = take_sign(&rest, &spelling->negative);
    spelling->currency = take_currency(&rest);
    if (spelling->currency.size > 0) take_spaces(&rest);
    if (!has_sign) (void)take_sign(&rest, &spelling->negative);
  }
  if (!take_figures(&rest, spelling)) return false;
  if (spelling->minutes.size > 0) return rest.size == 0 && spelling->currency.size == 0;
  if (rest.size > 0 && spelling->currency.size == 0) {
    take_spaces(&rest);
    spelling->is_percent = take_byte(&rest, '%');
    if (!spelling->is_percent) spelling->currency = take_currency(&rest);
  }
  return rest.size == 0;
}

/* Gives TYPED_NUMBER if the figures can be read under this mark, and then leaves them so. */
static TypedVerdict settle(Spelling *spelling, DecimalMark mark) {
  MarkEvidence evidence = spelling->evidence;
  if (evidence == EVIDENCE_NO_MARK) return TYPED_NUMBER;
  bool is_sure = evidence == EVIDENCE_POINT || evidence == EVIDENCE_COMMA;
  if (mark == MARK_OPEN) return is_sure ? TYPED_NUMBER : TYPED_AMBIGUOUS;
  if ((evidence == EVIDENCE_POINT || evidence == EVIDENCE_MAYBE_POINT) == (mark == MARK_POINT))
    return TYPED_NUMBER;
  if (is_sure) return TYPED_OTHER_MARK;
  spelling->whole.size += 1 + spelling->fraction.size;
  spelling->fraction.size = 0;
  return TYPED_NUMBER;
}

/* Appends the text's digits to `count` others, as far as a cell may have them. Returns the new count. */
static size_t gather(Text text, char *digits, size_t count) {
  for (size_t i = 0; i < text.size; i++) {
    if (!ascii_is_digit(text.bytes[i])) continue;
    if (count < CELL_DIGITS_LIMIT) digits[count] = text.bytes[i];
    count++;
  }
  return count;
}

static Number add_field(Arena *arena, Number seconds, Text field, int64_t unit, bool negative) {
  Number count = number_from_digits(arena, field, 0, negative);
  return number_work(arena, seconds, '+', number_work(arena, count, '*', number_whole(unit)));
}

static Typed evaluate(Arena *arena, const Spelling *spelling) {
  char digits[CELL_DIGITS_LIMIT];
  size_t count = gather(spelling->fraction, digits, gather(spelling->whole, digits, 0));
  if (count + spelling->hours.size + spelling->minutes.size > CELL_DIGITS_LIMIT ||
      abs(spelling->exponent) > CELL_EXPONENT_LIMIT)
    return (Typed){.verdict = TYPED_TOO_LONG};
  size_t zeros = 0;
  while (zeros < count && digits[zeros] == '0') zeros++;
  int exponent = spelling->exponent - (int)spelling->fraction.size - (spelling->is_percent ? 2 : 0);
  Number value =
      number_from_digits(arena, (Text){digits + zeros, count - zeros}, exponent, spelling->negative);
  bool is_time = spelling->minutes.size > 0;
  if (is_time) {
    value = add_field(arena, value, spelling->minutes, 60, spelling->negative);
    value = add_field(arena, value, spelling->hours, 3600, spelling->negative);
  }
  return (Typed){TYPED_NUMBER,
                 value,
                 is_time,
                 spelling->is_percent,
                 spelling->currency,
                 .time_fields = is_time ? 2 + (spelling->hours.size > 0) : 0};
}

static TypedVerdict verdict_on_text(Text cell) {
  if (cell.size == 0) return TYPED_BLANK;
  for (size_t i = 0; i < COUNT_OF(BLANKS) && cell.size <= strlen("null"); i++)
    if (text_is_word(cell, BLANKS[i])) return TYPED_BLANK;
  Spelling inner;
  if (cell.bytes[0] == '(' && cell.bytes[cell.size - 1] == ')' &&
      spell(text_trim(text_slice(cell, 1, cell.size - 1)), &inner))
    return TYPED_BRACKETED;
  return TYPED_TEXT;
}

static Typed read_spelling(Arena *arena, Spelling *spelling, DecimalMark mark) {
  TypedVerdict verdict = settle(spelling, mark);
  return verdict == TYPED_NUMBER ? evaluate(arena, spelling) : (Typed){.verdict = verdict};
}

Typed typed_word_form(Arena *arena, const WordForm *form, DecimalMark mark) {
  Spelling spelling;
  if (!spell(form->figures, &spelling)) return (Typed){.verdict = TYPED_TEXT};
  Typed typed = read_spelling(arena, &spelling, form->mark != MARK_OPEN ? form->mark : mark);
  typed.is_word_form = true;
  if (typed.verdict != TYPED_NUMBER) return typed;
  Number value = number_work(arena, typed.value, '*', number_whole(form->unit));
  value = number_work(arena, value, '+', number_whole(form->extra));
  typed.value = number_work(arena, value, '/', number_whole(form->negative ? -form->divisor : form->divisor));
  typed.is_time = form->kind == WORDS_TIME;
  return typed;
}

Typed typed_number(Arena *arena, Text cell, DecimalMark mark) {
  Spelling spelling;
  WordForm form;
  Typed typed;
  cell = text_trim(cell);
  if (spell(cell, &spelling))
    typed = read_spelling(arena, &spelling, mark);
  else if (word_form_parse(cell, &form) && form.kind != WORDS_OUT_OF)
    typed = typed_word_form(arena, &form, mark);
  else
    return (Typed){.verdict = verdict_on_text(cell)};
  typed.has_plus = cell.bytes[0] == '+';
  return typed;
}

MarkEvidence typed_evidence(Text cell) {
  Spelling spelling;
  return spell(text_trim(cell), &spelling) ? spelling.evidence : EVIDENCE_NO_NUMBER;
}
