#include "rules/syntax/lexer.h"

#include "base/text/display.h"

#include <stdlib.h>
#include <unicode/uchar.h>

static const char *const RESERVED[] = {"and", "or", "not", "where", "by", "per",
                                       "vs",  "as", "in",  "blank", "row"};

/* Longer ones come before those that they begin with. */
static const char *const SIGNS[] = {"...", "..", "!=", "<=", ">=", ".", "=", "<", ">",
                                    "+",   "-",  "*",  "/",  "^",  "(", ")", ","};

#define CURLY_QUOTE "a curly quote, which word processors put in; type a straight one"

/* What other languages and word processors put where ours has something else. */
static const struct {
  const char *found, *what;
} MISTAKES[] = {
    {"“", CURLY_QUOTE " (\")"},
    {"”", CURLY_QUOTE " (\")"},
    {"„", CURLY_QUOTE " (\")"},
    {"«", CURLY_QUOTE " (\")"},
    {"»", CURLY_QUOTE " (\")"},
    {"‘", CURLY_QUOTE " (')"},
    {"’", CURLY_QUOTE " (')"},
    {"–", "a dash, which word processors put in; type a minus (-)"},
    {"—", "a dash, which word processors put in; type a minus (-)"},
    {"−", "a typeset minus; type a plain one (-)"},
    {"…", "one character, which word processors put in; type the dots one by one"},
    {"×", "not an operator; write *"},
    {"÷", "not an operator; write /"},
    {"≤", "not an operator; write <="},
    {"≥", "not an operator; write >="},
    {"≠", "not an operator; write !="},
    {"==", "not an operator; write ="},
    {"<>", "not an operator; write !="},
    {"=>", "not an operator; write >="},
    {"=<", "not an operator; write <="},
    {"**", "not an operator; write ^"},
    {"&&", "not an operator; write `and`"},
    {"||", "not an operator; write `or`"},
    {";", "not used in rules; put a comma between values, and each statement on a line of its own"},
};

bool lexer_is_reserved(Text word) {
  for (size_t i = 0; i < COUNT_OF(RESERVED); i++)
    if (text_is_word(word, RESERVED[i])) return true;
  return false;
}

static size_t word_end(Text text, size_t at) {
  while (at < text.size) {
    size_t next = at;
    UChar32 c = (UChar32)text_next(text, &next);
    if (c != '_' && !(U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_ND_MASK))) break;
    at = next;
  }
  return at;
}

bool lexer_is_plain_name(Text name) {
  return name.size > 0 && !ascii_is_digit(name.bytes[0]) && word_end(name, 0) == name.size &&
         !lexer_is_reserved(name);
}

static Span span_of(const Lexer *lexer, size_t start, size_t end) {
  return (Span){lexer->part, (uint32_t)start, (uint32_t)end};
}

/* Passes white space and comments. Returns whether a line end was among them. */
static bool skip_gap(Lexer *lexer) {
  Text text = lexer->part->text;
  bool crossed = false;
  bool in_comment = false;
  while (lexer->at < text.size) {
    size_t next = lexer->at;
    uint32_t c = text_next(text, &next);
    /* A word processor shows these as line ends too, so no statement may hide behind one. */
    bool breaks = c == '\n' || c == '\v' || c == '\f' || c == 0x2028 || c == 0x2029;
    in_comment = !breaks && (in_comment || c == '#');
    if (!in_comment && !character_is_space(c)) break;
    crossed |= c == '\n';
    lexer->at = next;
  }
  return crossed;
}

static bool fail_on_mistake(const Lexer *lexer, size_t at, bool *found) {
  Text rest = text_slice(lexer->part->text, at, lexer->part->text.size);
  for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
    *found = text_starts_with(rest, MISTAKES[i].found);
    if (*found)
      return span_fail(lexer->diagnostics, span_of(lexer, at, at + strlen(MISTAKES[i].found)), "%s is %s",
                       MISTAKES[i].found, MISTAKES[i].what);
  }
  return true;
}

static bool fail_on_open_quote(const Lexer *lexer, size_t end) {
  Text text = lexer->part->text;
  for (size_t at = lexer->at; at < end;) {
    size_t from = at;
    uint32_t c = text_next(text, &at);
    bool found = false;
    if (c >= 0x2018 && c <= 0x201E && !fail_on_mistake(lexer, from, &found)) return false;
  }
  return span_fail(lexer->diagnostics, span_of(lexer, lexer->at, end),
                   "this %c is not closed on its line; add the other", text.bytes[lexer->at]);
}

static bool read_quoted(Lexer *lexer, Token *token) {
  Text text = lexer->part->text;
  char quote = text.bytes[lexer->at];
  size_t end = lexer->at + 1;
  for (;; end++) {
    if (end == text.size || text.bytes[end] == '\n') return fail_on_open_quote(lexer, end);
    if (text.bytes[end] != quote) continue;
    if (end + 1 == text.size || text.bytes[end + 1] != quote) break;
    end++;
  }
  char *bytes = arena_bytes(lexer->arena, end - lexer->at);
  if (!bytes) return false;
  size_t size = 0;
  for (size_t at = lexer->at + 1; at < end; at += text.bytes[at] == quote ? 2 : 1)
    bytes[size++] = text.bytes[at];
  token->kind = quote == '`' ? TOKEN_BACKTICK : TOKEN_TEXT;
  token->text = (Text){bytes, size};
  lexer->at = end + 1;
  return true;
}

static bool digit_at(Text text, size_t at) { return at < text.size && ascii_is_digit(text.bytes[at]); }

/* Passes the e-5 of 1e-5, if that is what follows. An exponent past the limit is left just past it. */
static size_t exponent_end(Text text, size_t at, int *exponent) {
  if (at == text.size || ascii_lower(text.bytes[at]) != 'e') return at;
  bool is_negative = at + 1 < text.size && text.bytes[at + 1] == '-';
  size_t end = at + 1 + (is_negative || (at + 1 < text.size && text.bytes[at + 1] == '+'));
  if (!digit_at(text, end)) return at;
  for (; digit_at(text, end); end++)
    if (*exponent <= COMPUTED_DIGITS_LIMIT) *exponent = *exponent * 10 + (text.bytes[end] - '0');
  if (is_negative) *exponent = -*exponent;
  return end;
}

static bool read_number(Lexer *lexer, Token *token) {
  Text text = lexer->part->text;
  size_t end = lexer->at;
  while (digit_at(text, end)) end++;
  if (digit_at(text, end + 1) && text.bytes[end] == '.') end++;
  while (digit_at(text, end)) end++;
  size_t digits_end = end;
  int exponent = 0;
  end = exponent_end(text, end, &exponent);
  size_t tail = word_end(text, end);
  if (tail > end)
    return span_fail(lexer->diagnostics, span_of(lexer, lexer->at, tail),
                     "%s is neither a number nor a name; put a name that begins with a digit in backticks",
                     excerpt(text_slice(text, lexer->at, tail)).text);
  if (digit_at(text, end + 1) && text.bytes[end] == ':')
    return span_fail(lexer->diagnostics, span_of(lexer, lexer->at, end + 2),
                     "a time goes in quotes, as in \"1:02.35\"");
  if (digits_end - lexer->at + (size_t)abs(exponent) > COMPUTED_DIGITS_LIMIT)
    return span_fail(lexer->diagnostics, span_of(lexer, lexer->at, end),
                     "this number is past the limit of 100,000 digits");

  char *digits = arena_bytes(lexer->arena, end - lexer->at);
  if (!digits) return false;
  size_t count = 0;
  for (size_t at = lexer->at; at < digits_end; at++) {
    if (text.bytes[at] == '.')
      exponent -= (int)(digits_end - at - 1);
    else
      digits[count++] = text.bytes[at];
  }
  bool is_percent = end < text.size && text.bytes[end] == '%';
  token->kind = TOKEN_NUMBER;
  token->number = number_from_digits(lexer->arena, (Text){digits, count}, exponent - 2 * is_percent, false);
  lexer->at = end + is_percent;
  return !lexer->arena->failed;
}

static bool read_sign(Lexer *lexer, Token *token) {
  Text text = lexer->part->text;
  bool found = false;
  if (!fail_on_mistake(lexer, lexer->at, &found)) return false;
  for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
    if (!text_starts_with(text_slice(text, lexer->at, text.size), SIGNS[i])) continue;
    token->kind = TOKEN_SIGN;
    lexer->at += strlen(SIGNS[i]);
    return true;
  }
  size_t end = lexer->at;
  uint32_t c = text_next(text, &end);
  Span span = span_of(lexer, lexer->at, end);
  return span_fail(lexer->diagnostics, span,
                   "%s (U+%04X) has no meaning here; put a column's name that holds it in backticks",
                   quoted(span_text(span)).text, c);
}

static bool read_token(Lexer *lexer, Token *token) {
  Text text = lexer->part->text;
  char c = text.bytes[lexer->at];
  if (c == '"' || c == '\'' || c == '`') return read_quoted(lexer, token);
  if (ascii_is_digit(c) || (c == '.' && digit_at(text, lexer->at + 1))) return read_number(lexer, token);
  size_t end = word_end(text, lexer->at);
  if (end == lexer->at) return read_sign(lexer, token);
  token->kind = TOKEN_WORD;
  lexer->at = end;
  return true;
}

bool lexer_next(Lexer *lexer, Token *token) {
  Text text = lexer->part->text;
  bool crossed = skip_gap(lexer);
  size_t start = lexer->at;
  *token = (Token){.kind = TOKEN_NO_MORE,
                   .span = span_of(lexer, lexer->last_end, lexer->last_end),
                   .begins_line = crossed};
  if (lexer->in_statement && (start == text.size || (crossed && text.bytes[start - 1] == '\n'))) {
    lexer->in_statement = false;
    token->kind = TOKEN_END;
    return true;
  }
  if (start == text.size) return true;
  if (!read_token(lexer, token)) return false;
  token->span = span_of(lexer, start, lexer->at);
  if (token->kind != TOKEN_TEXT && token->kind != TOKEN_BACKTICK) token->text = span_text(token->span);
  lexer->last_end = lexer->at;
  lexer->in_statement = true;
  return true;
}
