/* Rules text to tokens. */
#ifndef PODIUM_RULES_SYNTAX_LEXER_H
#define PODIUM_RULES_SYNTAX_LEXER_H

#include "number/number.h"
#include "rules/syntax/source.h"

typedef enum {
  TOKEN_WORD,     /* A name or a keyword: the parser decides. */
  TOKEN_BACKTICK, /* A name in backticks. */
  TOKEN_TEXT,
  TOKEN_NUMBER,
  TOKEN_SIGN, /* An operator or punctuation. */
  TOKEN_END,  /* Of a statement. */
  TOKEN_NO_MORE,
} TokenKind;

typedef struct {
  TokenKind kind;
  Span span;
  Text text; /* Without its quotes. */
  Number number;
  bool begins_line;
} Token;

/* Start it as `{part, arena, diagnostics}`. */
typedef struct {
  const Part *part;
  Arena *arena;
  Diagnostics *diagnostics;
  size_t at;
  size_t last_end;
  bool in_statement;
} Lexer;

bool lexer_next(Lexer *lexer, Token *token);

/* Whether the name can be written without backticks. */
bool lexer_is_plain_name(Text name);

bool lexer_is_reserved(Text word);

#endif
