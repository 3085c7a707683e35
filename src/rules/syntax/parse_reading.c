/* The grammar of `allow` and `read`, the statements that settle how a sheet is taken. */
#include "base/text/display.h"
#include "rules/syntax/parser.h"
#include <assert.h>

/* Takes tokens that stand with no space between them, such as header-row or windows-1252, as one word. */
static bool take_joined(Parser *parser, const char *what, Span *span) {
  if (parser->token.kind != TOKEN_WORD) return parser_expected(parser, what);
  *span = parser->token.span;
  while (parser_advance(parser) && parser->token.span.start == span->end &&
         (parser->token.kind == TOKEN_WORD || parser->token.kind == TOKEN_NUMBER || parser_at(parser, "-")))
    span->end = parser->token.span.end;
  return !parser->failed;
}

static bool allow_code(Parser *parser, Span span) {
  Diagnostics *diagnostics = parser->lexer.diagnostics;
  Nearest nearest = {.wanted = span_text(span)};
  for (Doubt doubt = 0; doubt < DOUBT_COUNT; doubt++) {
    if (doubt_can_be_allowed(doubt)) nearest_offer(&nearest, text_of(doubt_code(doubt)));
    if (!text_is_word(nearest.wanted, doubt_code(doubt))) continue;
    parser->rules->allowed |= (DoubtSet)1 << doubt;
    return doubt_can_be_allowed(doubt) || span_fail(diagnostics, span,
                                                    "%s cannot be allowed, as that would not say what is "
                                                    "meant; use a cure that its message offers",
                                                    doubt_code(doubt));
  }
  if (nearest_is_close(&nearest))
    return span_fail(diagnostics, span, "there is no code %s; did you mean %s?", quoted(nearest.wanted).text,
                     nearest.best.bytes);
  return span_fail(diagnostics, span,
                   "there is no code %s; write the one that a message offers, or `allow blank in COLUMNS`",
                   quoted(nearest.wanted).text);
}

bool parse_allow(Parser *parser) {
  do {
    Span span;
    if (!take_joined(parser, "a doubt's code, or `blank in`", &span)) return false;
    if (text_is_word(span_text(span), "blank"))
      return parser_require(parser, "in") && parse_columns(parser, &parser->rules->allow_blank);
    if (!allow_code(parser, span)) return false;
  } while (parser_take(parser, ","));
  return true;
}

static bool at_quoted_value(const Parser *parser) {
  return parser->token.kind == TOKEN_TEXT || parser->token.kind == TOKEN_NUMBER;
}

static bool add_read_option(Parser *parser, Span option) {
  assert(option.part);
  Rules *rules = parser->rules;
  Text value = text_of("yes");
  Span span = option;
  assert(option.part);
  if (at_quoted_value(parser)) {
    value = parser->token.text;
    span = parser->token.span;
    if (!parser_advance(parser)) return false;
  } else if (parser->token.kind == TOKEN_WORD && !parser_at(parser, "for")) {
    if (!take_joined(parser, "a value", &span)) return false;
    value = span_text(span);
  }
  char *name = arena_string(&rules->arena, span_text(option).bytes, span_text(option).size);
  for (char *letter = name; letter && *letter; letter++) *letter = ascii_lower(*letter);
  ReadOption *slot = arena_push(&rules->arena, &rules->read_options, &rules->read_option_count, sizeof *slot);
  if (slot)
    *slot = (ReadOption){name, arena_string(&rules->arena, value.bytes, value.size),
                         .span = span_join(option, span)};
  return !rules->arena.failed;
}

/* After a comma comes another option, or in quotes another value of the same one. */
bool parse_read(Parser *parser) {
  Rules *rules = parser->rules;
  size_t first = rules->read_option_count;
  Span option = {0};
  do {
    if (!(option.part && at_quoted_value(parser)) &&
        !take_joined(parser, "an option, such as decimal or sheet", &option))
      return false;
    if (!add_read_option(parser, option)) return false;
  } while (parser_take(parser, ","));
  if (!parser_take(parser, "for")) return true;
  const Expr *lookup = parse_name(parser);
  for (size_t i = first; lookup && i < rules->read_option_count; i++)
    rules->read_options[i].lookup = lookup->text;
  return lookup;
}
