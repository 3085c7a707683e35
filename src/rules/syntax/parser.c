#include "rules/syntax/parser.h"

#include "base/text/display.h"

#include <stdio.h>

bool parser_advance(Parser *parser) {
  parser->previous = parser->token.span;
  parser->failed = parser->failed || !lexer_next(&parser->lexer, &parser->token);
  if (parser->failed) parser->token.kind = TOKEN_NO_MORE;
  return !parser->failed;
}

bool parser_at(const Parser *parser, const char *spelling) {
  const Token *token = &parser->token;
  return (token->kind == TOKEN_WORD || token->kind == TOKEN_SIGN) && text_is_word(token->text, spelling);
}

bool parser_take(Parser *parser, const char *spelling) {
  if (!parser_at(parser, spelling)) return false;
  (void)parser_advance(parser);
  return true;
}

Token parser_peek(const Parser *parser) {
  Diagnostics unheard = {0}; /* The error comes again when the token is read. */
  Lexer lexer = parser->lexer;
  lexer.diagnostics = &unheard;
  Token token;
  if (!lexer_next(&lexer, &token)) token.kind = TOKEN_NO_MORE;
  diagnostics_free(&unheard);
  return token;
}

bool parser_expected(Parser *parser, const char *what) {
  const Token *token = &parser->token;
  if (parser->failed) return false;
  if (token->kind >= TOKEN_END)
    return span_fail(parser->lexer.diagnostics, token->span, "the statement ends where %s should come%s",
                     what,
                     token->begins_line && parser->lexer.at < parser->lexer.part->text.size
                         ? "; to go on in the next line, indent that line"
                         : "");
  return span_fail(parser->lexer.diagnostics, token->span, "expected %s, but found %s", what,
                   excerpt(span_text(token->span)).text);
}

bool parser_require(Parser *parser, const char *spelling) {
  char what[32];
  (void)snprintf(what, sizeof what, "`%s`", spelling);
  return parser_take(parser, spelling) || parser_expected(parser, what);
}

bool parser_take_text(Parser *parser, const char *what, Text *text) {
  *text = parser->token.text;
  return parser->token.kind == TOKEN_TEXT ? parser_advance(parser) : parser_expected(parser, what);
}

bool parser_choose(Parser *parser, const char *const *words, size_t count, size_t *chosen) {
  Nearest nearest = {.wanted = parser->token.text};
  for (*chosen = 0; *chosen < count; ++*chosen) {
    if (parser_take(parser, words[*chosen])) return true;
    nearest_offer(&nearest, text_of(words[*chosen]));
  }
  if (parser->token.kind == TOKEN_WORD && nearest_is_close(&nearest))
    return span_fail(parser->lexer.diagnostics, parser->token.span,
                     "%s is not known here; did you mean `%s`?", quoted(parser->token.text).text,
                     nearest.best.bytes);
  Buffer what = {0};
  for (size_t i = 0; i < count; i++)
    buffer_format(&what, "%s`%s`", i == 0 ? "" : i + 1 < count ? ", " : " or ", words[i]);
  if (!what.failed) parser_expected(parser, buffer_string(&what));
  buffer_free(&what);
  return false;
}

Expr *parser_new_expr(Parser *parser, ExprKind kind) {
  Expr *expr = arena_array(&parser->rules->arena, 1, sizeof *expr);
  if (expr) *expr = (Expr){.kind = kind, .span = parser->token.span};
  if (kind != EXPR_TEXT) return expr;
  Text *text =
      arena_push(&parser->rules->arena, &parser->rules->texts, &parser->rules->text_count, sizeof *text);
  if (text) *text = parser->token.text;
  return text ? expr : NULL;
}

bool parser_add_expr(Parser *parser, Exprs *list, Expr *expr) {
  Expr **slot = expr ? arena_push(&parser->rules->arena, &list->items, &list->count, sizeof(Expr *)) : NULL;
  if (slot) *slot = expr;
  return slot;
}
