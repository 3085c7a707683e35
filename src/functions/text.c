/* Functions of text. */
#include "base/text/case_fold.h"
#include "base/text/display.h"
#include "functions/families.h"
#include "number/read/figures.h"

#include <unicode/uchar.h>
#include <unicode/uregex.h>

/* ---- part ---- */

static Problem take_part(Call *call, size_t unit, Number *part) {
  int64_t n = 0;
  Number asked = call_number(call, 1, unit);
  if (number_is_blank(asked)) return PROBLEM_NONE;
  if (!number_to_whole(asked, &n) || n < 1) return PROBLEM_OUT_OF_RANGE;
  Typed typed =
      figures_nth(call->arena, call_text(call, 0, unit), call->operands[0].marks[unit], (uint64_t)n);
  *part = typed.value;
  return typed.verdict == TYPED_AMBIGUOUS  ? PROBLEM_AMBIGUOUS
         : typed.verdict == TYPED_TOO_LONG ? PROBLEM_TOO_LONG
                                           : PROBLEM_NONE;
}

static bool is_same_question(const Call *call, size_t unit, size_t earlier) {
  Text a = call_text(call, 0, unit);
  Text b = call_text(call, 0, earlier);
  Number m = call_number(call, 1, unit);
  Number n = call_number(call, 1, earlier);
  return a.bytes == b.bytes && a.size == b.size && m.numerator == n.numerator &&
         m.denominator == n.denominator &&
         call->operands[0].marks[unit] == call->operands[0].marks[earlier] &&
         (!call->problems || call->problems[earlier] == PROBLEM_NONE);
}

static bool take_parts(Call *call) {
  Number *parts = arena_zeroed(call->arena, call->count, sizeof *parts);
  /* The headings that `stack` gives are a few cells, again and again. */
  enum { REMEMBERED = 251 };
  size_t earlier[REMEMBERED] = {0};
  for (size_t unit = 0; parts && unit < call->count; unit++) {
    size_t *other = &earlier[(uintptr_t)call_text(call, 0, unit).bytes % REMEMBERED];
    if (*other < unit && is_same_question(call, unit, *other)) {
      parts[unit] = parts[*other];
      continue;
    }
    *other = unit;
    Problem problem = take_part(call, unit, &parts[unit]);
    if (problem != PROBLEM_NONE && !call_mark(call, unit, problem)) return false;
  }
  return parts && numbers_pack(call->arena, parts, call->count, &call->value.numbers);
}

/* ---- match ---- */

/* ICU counts its work in units of 10,000 steps, so the limit is the same on every machine. */
enum { MATCH_WORK_LIMIT = 100 };

static URegularExpression *open_pattern(Text pattern, UErrorCode *status) {
  UText text = UTEXT_INITIALIZER;
  utext_openUTF8(&text, pattern.bytes, (int64_t)pattern.size, status);
  URegularExpression *regex = uregex_openUText(&text, 0, NULL, status);
  utext_close(&text);
  uregex_setTimeLimit(regex, MATCH_WORK_LIMIT, status);
  return regex;
}

static bool is_pattern(Text pattern) {
  UErrorCode status = U_ZERO_ERROR;
  uregex_close(open_pattern(pattern, &status));
  return U_SUCCESS(status) && pattern.size > 0;
}

static Text find_match(URegularExpression *regex, Text subject, UErrorCode *status) {
  UText text = UTEXT_INITIALIZER;
  utext_openUTF8(&text, subject.bytes, (int64_t)subject.size, status);
  uregex_setUText(regex, &text, status);
  int32_t group = uregex_groupCount(regex, status) > 0;
  int64_t start = uregex_findNext(regex, status) ? uregex_start64(regex, group, status) : -1;
  int64_t end = start >= 0 ? uregex_end64(regex, group, status) : -1;
  utext_close(&text);
  return start >= 0 && U_SUCCESS(*status) ? text_slice(subject, (size_t)start, (size_t)end) : (Text){0};
}

/* A pattern that runs away on one cell would on many, so the first such cell ends the call. */
static bool find_matches(Call *call) {
  Cell *cells = call->value.cells = arena_array(call->arena, call->count, sizeof *cells);
  if (!cells || call->count == 0) return cells;
  UErrorCode status = U_ZERO_ERROR;
  URegularExpression *regex = open_pattern(call_text(call, 1, 0), &status);
  size_t last_tried = 0;
  for (size_t unit = 0; unit < call->count; unit++) {
    Text subject = call_text(call, 0, unit);
    bool tries = subject.size > 0 && U_SUCCESS(status);
    cells[unit] = tries ? cell_new(call->arena, text_trim(find_match(regex, subject, &status)), CELL_TYPED)
                        : cell_blank();
    if (tries) last_tried = unit;
  }
  uregex_close(regex);
  if (status == U_FILE_ACCESS_ERROR)
    return call_refuse(
        call, last_tried,
        text_of("this build of podium lacks the dictionaries that (?w) needs; take (?w) out of the pattern"));
  if (status != U_REGEX_TIME_OUT && status != U_REGEX_STACK_OVERFLOW) return U_SUCCESS(status);
  call->scratch->size = 0;
  buffer_format(call->scratch,
                "matching %s against %s is past the limit of 1,000,000 steps; write a pattern with fewer "
                "ways to fit, and with no + or * around another",
                quoted(call_text(call, 0, last_tried)).text, quoted(call_text(call, 1, 0)).text);
  call->refusal_kind = REFUSAL_PAST_LIMIT;
  return call_refuse(call, last_tried, buffer_text(call->scratch));
}

/* ---- contains ---- */

/* Whether a word runs on across this place. Scripts that put no spaces between words have none that do. */
static bool is_within_word(Text text, size_t at) {
  if (at == 0 || at == text.size) return false;
  size_t before = at - 1;
  while (before > 0 && ((uint8_t)text.bytes[before] & 0xC0) == 0x80) before--;
  UChar32 sides[] = {(UChar32)text_next(text, &before), (UChar32)text_next(text, &at)};
  for (size_t i = 0; i < COUNT_OF(sides); i++) {
    int32_t breaks = u_getIntPropertyValue(sides[i], UCHAR_LINE_BREAK);
    if (!(U_GET_GC_MASK(sides[i]) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_ND_MASK)) ||
        breaks == U_LB_IDEOGRAPHIC || breaks == U_LB_COMPLEX_CONTEXT)
      return false;
  }
  return true;
}

static bool has_words(Text text, Text words) {
  for (size_t at = 0; words.size > 0 && at + words.size <= text.size; at++)
    if (text.bytes[at] == words.bytes[0] && text_equal(text_slice(text, at, at + words.size), words) &&
        !is_within_word(text, at) && !is_within_word(text, at + words.size))
      return true;
  return false;
}

static bool find_words(Call *call) {
  int64_t *truth = arena_array(call->arena, call->count, sizeof *truth);
  Buffer *both = call->scratch;
  for (size_t unit = 0; truth && unit < call->count; unit++) {
    both->size = 0;
    case_fold_key(both, call_text(call, 0, unit));
    size_t split = both->size;
    case_fold_key(both, call_text(call, 1, unit));
    if (both->failed) return false;
    truth[unit] =
        has_words(text_slice(buffer_text(both), 0, split), text_slice(buffer_text(both), split, both->size));
  }
  if (truth) call->value.numbers = numbers_of_scaled(truth, call->count, 0);
  return truth;
}

/* ---- join ---- */

/* Each `let` could double the length of the one before. */
enum { JOINED_BYTES_LIMIT = 1 << 16 };

static Problem print_joined(Call *call, size_t unit, Buffer *out) {
  size_t size = 0;
  for (size_t i = 0; i < call->operand_count; i++) size += call_text(call, i, unit).size;
  for (size_t i = 0; size <= JOINED_BYTES_LIMIT && i < call->operand_count; i++)
    buffer_add(out, call_text(call, i, unit));
  return size <= JOINED_BYTES_LIMIT ? PROBLEM_NONE : PROBLEM_OUT_OF_RANGE;
}

static bool join_texts(Call *call) { return call_each_text(call, print_joined); }

/* clang-format off */
const Function TEXT_FUNCTIONS[] = {
    {"part", FUNCTION_SCALAR, 2, 2, {{TAKES_TEXT, .name = "x"}, {TAKES_COUNT, .name = "n"}},
     GIVES_NUMBER, PRINTS_PLAIN, "The nth number that is written in x, as in 2-1 or 72 kg.", "part(score, 1)",
     FUNCTION_READS_FIGURES, .kernel = take_parts, .out_of_range = "needs a whole number from 1 up as its n",
     .ambiguous = "meets a comma that could belong to a number, or part two; for a decimal mark add `read decimal \",\"`, "
                  "for thousands use `match`, and for two numbers add `read decimal \".\"` or a space after the comma"},
    {"match", FUNCTION_SCALAR, 2, 2,
     {{TAKES_TEXT, .name = "x"},
      {TAKES_LITERAL, "pattern", .accepts = is_pattern, .misuse = "needs a well-formed regular expression, in quotes"}},
     GIVES_CELL, PRINTS_AS_ARGUMENTS, "The first group of a regular expression in x, or else its whole match.",
     "match(race, \"r(\\d+)\")", .kernel = find_matches},
    {"contains", FUNCTION_SCALAR, 2, 2, {{TAKES_TEXT, .name = "x"}, {TAKES_TEXT, .name = "words"}},
     GIVES_CONDITION, PRINTS_PLAIN, "Whether x has these whole words in it.", "contains(race, \"Hill\")",
     .kernel = find_words},
    {"join", FUNCTION_SCALAR, 1, ANY_NUMBER, {{TAKES_TEXT, .name = "text"}},
     GIVES_TEXT, PRINTS_AS_ARGUMENTS, "The texts, one after another.", "join(name, \" \", race)",
     FUNCTION_SPREADS_RANGES, .kernel = join_texts, .out_of_range = "gives a text past the limit of 64 KiB"},
    {0},
};
