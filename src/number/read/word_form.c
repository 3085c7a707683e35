#include "number/read/word_form.h"

#include "base/memory.h"
#include "number/read/scan.h"

#include <unicode/uchar.h>

enum { SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE, DAY = 24 * HOUR };
enum { HIGHEST_LABELLED = 100, LONGEST_FIELD = 9, LONGEST_TRUTH = 10 };

/* As spreadsheets write them in the main languages. */
static const char *const TRUES[] = {"true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"};
static const char *const FALSES[] = {"false", "falsch", "faux", "falso", "onwaar"};

/* These say that the number before them does not count. */
static const char *const STATUSES[] = {"dq",        "dsq",      "disq", "disqualified", "dnf",
                                       "dns",       "dnc",      "ret",  "retired",      "wd",
                                       "withdrawn", "withdrew", "foul", "void",         "na"};

static const struct {
  const char *sign;
  int above, below;
} FRACTIONS[] = {{"½", 1, 2}, {"¼", 1, 4}, {"¾", 3, 4}, {"⅓", 1, 3}, {"⅔", 2, 3},
                 {"⅕", 1, 5}, {"⅖", 2, 5}, {"⅗", 3, 5}, {"⅘", 4, 5}, {"⅙", 1, 6},
                 {"⅚", 5, 6}, {"⅛", 1, 8}, {"⅜", 3, 8}, {"⅝", 5, 8}, {"⅞", 7, 8}};

static const struct {
  int milliseconds;
  const char *words[6];
} UNITS[] = {{DAY, {"d", "day", "days"}},
             {HOUR, {"h", "hr", "hrs", "hour", "hours", "std"}},
             {MINUTE, {"m", "min", "mins", "minute", "minutes"}},
             {SECOND, {"s", "sec", "secs", "second", "seconds", "sek"}},
             {1, {"ms"}}};

static bool is_among(Text word, const char *const *words, size_t count) {
  for (size_t i = 0; i < count && words[i] && word.size > 0; i++)
    if (ascii_lower(word.bytes[0]) == words[i][0] && text_is_word(word, words[i])) return true;
  return false;
}

static bool take_string(Text *rest, const char *string) {
  return text_starts_with(*rest, string) && take_bytes(rest, strlen(string)).size > 0;
}

static bool take_gap(Text *rest) {
  size_t size = rest->size;
  while (take_byte(rest, ' ') || take_string(rest, "\u00A0") || take_string(rest, "\u202F")) continue;
  return rest->size < size;
}

/* Digits, with any points and commas between them. */
static Text take_marked_digits(Text *rest) {
  Text start = *rest;
  while (take_digits(rest).size > 0 && rest->size > 1 && (rest->bytes[0] == '.' || rest->bytes[0] == ',') &&
         ascii_is_digit(rest->bytes[1]))
    (void)take_bytes(rest, 1);
  return text_slice(start, 0, start.size - rest->size);
}

static bool is_whole(Text figures) { return take_digits(&figures).size > 0 && figures.size == 0; }

static bool parse_truth(Text cell, WordForm *form) {
  if (cell.size > LONGEST_TRUTH) return false;
  bool is_true = is_among(cell, TRUES, COUNT_OF(TRUES));
  form->kind = WORDS_TRUTH;
  form->figures = text_of(is_true ? "1" : "0");
  return is_true || is_among(cell, FALSES, COUNT_OF(FALSES));
}

static bool parse_fraction(Text rest, WordForm *form) {
  if (form->figures.size > 0 && !is_whole(form->figures)) return false;
  (void)take_gap(&rest);
  for (size_t i = 0; i < COUNT_OF(FRACTIONS) && rest.size <= strlen("⅛"); i++) {
    if (!text_equal(rest, text_of(FRACTIONS[i].sign))) continue;
    form->kind = WORDS_FRACTION;
    if (form->figures.size == 0) form->figures = text_of("0");
    form->unit = form->divisor = FRACTIONS[i].below;
    form->extra = FRACTIONS[i].above;
    return true;
  }
  return false;
}

/* A point of a scale and its meaning. The dash needs a space beside it, which "4-H Club" lacks. */
static bool parse_label(Text rest, WordForm *form) {
  if (!is_whole(form->figures) || digits_value(form->figures) > HIGHEST_LABELLED) return false;
  bool is_apart = take_gap(&rest);
  if (take_byte(&rest, '='))
    is_apart = true;
  else if (!take_byte(&rest, '-') && !take_string(&rest, "–") && !take_string(&rest, "—"))
    return false;
  is_apart |= take_gap(&rest);
  size_t at = 0;
  form->kind = WORDS_LABEL;
  return is_apart && rest.size > 0 && u_isalpha((UChar32)text_next(rest, &at)) &&
         !text_is_word(rest, "n/a") && !is_among(take_letters(&rest), STATUSES, COUNT_OF(STATUSES));
}

static bool parse_out_of(Text rest, WordForm *form) {
  if (!take_gap(&rest) || !take_byte(&rest, '/') || !take_gap(&rest)) return false;
  form->kind = WORDS_OUT_OF;
  form->out_of = take_marked_digits(&rest);
  return form->out_of.size > 0 && rest.size == 0;
}

/* 0 for a word that is no unit of time. */
static int unit_named(Text word) {
  for (size_t i = 0; i < COUNT_OF(UNITS); i++)
    if (is_among(word, UNITS[i].words, COUNT_OF(UNITS[i].words))) return UNITS[i].milliseconds;
  return 0;
}

/* The units grow smaller, and only the last may have a fraction. */
static bool parse_time(Text rest, WordForm *form) {
  form->kind = WORDS_TIME;
  form->divisor = SECOND;
  for (int64_t before = 0;; before = form->unit) {
    (void)take_gap(&rest);
    Text word = take_letters(&rest);
    form->unit = unit_named(word);
    if (form->unit == 0 || (before > 0 && form->unit >= before)) return false;
    if (word.size > 1) (void)take_byte(&rest, '.');
    /* Alone, "5.2m" may be metres or millions, and "3D" is no three days. */
    if (rest.size == 0 && before == 0) return word.size > 1 || (form->unit != MINUTE && form->unit != DAY);
    if (rest.size == 0) break;
    if (!is_whole(form->figures) || form->figures.size > LONGEST_FIELD) return false;
    form->extra += digits_value(form->figures) * form->unit;
    (void)take_byte(&rest, ',');
    if (take_gap(&rest)) (void)take_string(&rest, "and ");
    form->figures = take_marked_digits(&rest);
    if (form->figures.size == 0) return false;
  }
  form->mark = memchr(form->figures.bytes, ',', form->figures.size) ? MARK_COMMA : MARK_POINT;
  return true;
}

bool word_form_parse(Text cell, WordForm *form) {
  *form = (WordForm){.unit = 1, .divisor = 1};
  if (cell.size == 0) return false;
  if (is_ascii_letter(cell.bytes[0])) return parse_truth(cell, form);
  form->negative = take_byte(&cell, '-') || take_string(&cell, "−");
  if (!form->negative) (void)take_byte(&cell, '+');
  form->figures = take_marked_digits(&cell);
  if (cell.size == 0) return false;
  if (parse_fraction(cell, form)) return true;
  return form->figures.size > 0 &&
         (parse_label(cell, form) || parse_out_of(cell, form) || parse_time(cell, form));
}
