/* Tokens to Rules: parser.c moves through the tokens, parse_expr.c and parse_statement.c know the grammar.
 * Each call starts at the current token and leaves the one after what it read. */
#ifndef PODIUM_RULES_SYNTAX_PARSER_H
#define PODIUM_RULES_SYNTAX_PARSER_H

#include "rules/rules.h"
#include "rules/syntax/lexer.h"

typedef struct {
  Lexer lexer;
  Rules *rules;
  Token token;
  Span previous;
  int depth;
  bool follows_prize_by; /* The statement before was a prize with criteria of its own. */
  bool failed;           /* The lexer did, and the token is TOKEN_NO_MORE from then on. */
} Parser;

bool parser_advance(Parser *parser);

/* Whether the token is this sign, or this keyword in any letter case. */
bool parser_at(const Parser *parser, const char *spelling);

/* Passes the token if it is. */
bool parser_take(Parser *parser, const char *spelling);

/* The token after the current one. */
Token parser_peek(const Parser *parser);

/* Fails, saying what was expected and what is there instead. */
bool parser_expected(Parser *parser, const char *what);

bool parser_require(Parser *parser, const char *spelling);

/* Passes one of these keywords, and gives its number. */
bool parser_choose(Parser *parser, const char *const *words, size_t count, size_t *chosen);

/* A zeroed expression at the current token. */
Expr *parser_new_expr(Parser *parser, ExprKind kind);
bool parser_add_expr(Parser *parser, Exprs *list, Expr *expr);

Expr *parse_expr(Parser *parser);
Expr *parse_name(Parser *parser);

/* A name, or a range of them. */
Expr *parse_column(Parser *parser);

/* A list of those. It stops before a comma that text follows. */
bool parse_columns(Parser *parser, Exprs *columns);
bool parse_links(Parser *parser, Links *links);
Direction parse_direction(Parser *parser);

bool parser_take_text(Parser *parser, const char *what, Text *text);
bool parse_labelled(Parser *parser, Labelled *labelled);
bool parse_criterion(Parser *parser, Labelled *criterion);

/* parse_prize.c: what follows `prize` and `one`. */
bool parse_prize(Parser *parser);
bool parse_one_prize(Parser *parser);

/* parse_printing.c: what follows the statements that say what is printed. */
bool parse_show(Parser *parser);
bool parse_top(Parser *parser);
bool parse_display(Parser *parser);
bool parse_decimals(Parser *parser);
bool parse_hide(Parser *parser);
bool parse_comments(Parser *parser);

/* parse_reading.c: what follows `allow` and `read`. */
bool parse_allow(Parser *parser);
bool parse_read(Parser *parser);

bool parse_statements(Parser *parser);
bool parse_next_criterion(Parser *parser);

#endif
