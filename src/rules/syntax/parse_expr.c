/* The grammar of expressions. */
#include "rules/syntax/parser.h"

#include "base/text/display.h"
#include "number/numbers.h"

typedef enum { LEVEL_OR, LEVEL_AND, LEVEL_NOT, LEVEL_COMPARE, LEVEL_ADD, LEVEL_MULTIPLY, LEVEL_NEGATE } Level;

static const struct Operator {
  const char *spelling;
  Level level;
  ExprKind kind;
  char code;
} OPERATORS[] = {
    {"or", LEVEL_OR, EXPR_OR, 0},
    {"and", LEVEL_AND, EXPR_AND, 0},
    {"=", LEVEL_COMPARE, EXPR_COMPARE, IF_EQUAL},
    {"!=", LEVEL_COMPARE, EXPR_COMPARE, IF_LESS | IF_GREATER},
    {"<", LEVEL_COMPARE, EXPR_COMPARE, IF_LESS},
    {"<=", LEVEL_COMPARE, EXPR_COMPARE, IF_LESS | IF_EQUAL},
    {">", LEVEL_COMPARE, EXPR_COMPARE, IF_GREATER},
    {">=", LEVEL_COMPARE, EXPR_COMPARE, IF_GREATER | IF_EQUAL},
    {"+", LEVEL_ADD, EXPR_ARITHMETIC, '+'},
    {"-", LEVEL_ADD, EXPR_ARITHMETIC, '-'},
    {"*", LEVEL_MULTIPLY, EXPR_ARITHMETIC, '*'},
    {"/", LEVEL_MULTIPLY, EXPR_ARITHMETIC, '/'},
};

static Expr *parse_level(Parser *parser, Level level);

/* Returns NULL, for the caller to return. */
static Expr *no_expr(bool failed) {
  (void)failed;
  return NULL;
}

static bool descend(Parser *parser) {
  return ++parser->depth <= NESTING_LIMIT ||
         span_fail(parser->lexer.diagnostics, parser->token.span, "this is nested past the limit of %d deep",
                   NESTING_LIMIT);
}

static Expr *finish(Parser *parser, Expr *expr) {
  expr->span.end = parser->previous.end;
  return parser->failed ? NULL : expr;
}

/* An expression that begins with one that has been read. */
static Expr *wrap(Parser *parser, ExprKind kind, Expr *first, Span start) {
  Expr *expr = parser_new_expr(parser, kind);
  if (expr) expr->span = start;
  return expr && parser_add_expr(parser, &expr->operands, first) ? expr : NULL;
}

static bool add_operand(Parser *parser, Expr *expr, char code, Expr *operand) {
  size_t count = expr->operands.count - 1;
  char *slot = operand ? arena_push(&parser->rules->arena, &expr->operators, &count, 1) : NULL;
  if (slot) *slot = code;
  return slot && parser_add_expr(parser, &expr->operands, operand);
}

static bool at_name(const Token *token) {
  return token->kind == TOKEN_BACKTICK || (token->kind == TOKEN_WORD && !lexer_is_reserved(token->text));
}

Expr *parse_name(Parser *parser) {
  if (parser->token.kind == TOKEN_TEXT)
    return no_expr(span_fail(parser->lexer.diagnostics, parser->token.span,
                             "a column's name goes in backticks, not quotes: `%s`",
                             excerpt(parser->token.text).text));
  if (parser->token.kind == TOKEN_WORD && !at_name(&parser->token))
    return no_expr(span_fail(parser->lexer.diagnostics, parser->token.span,
                             "%s is a word of the language; put a column of that name in backticks",
                             quoted(parser->token.text).text));
  if (!at_name(&parser->token)) return no_expr(parser_expected(parser, "a name"));
  Expr *expr = parser_new_expr(parser, EXPR_NAME);
  Buffer name = {0};
  while (expr) {
    buffer_add(&name, parser->token.text);
    (void)parser_advance(parser);
    if (!parser_take(parser, ".")) break;
    if (expr->qualifier_size == 0) expr->qualifier_size = name.size;
    buffer_add_byte(&name, '.');
    if (parser->token.kind != TOKEN_WORD && parser->token.kind != TOKEN_BACKTICK)
      expr = no_expr(parser_expected(parser, "a column's name after the dot"));
  }
  if (expr) expr->text = (Text){arena_string(&parser->rules->arena, name.bytes, name.size), name.size};
  bool ok = expr && expr->text.bytes && !name.failed;
  buffer_free(&name);
  return ok ? finish(parser, expr) : NULL;
}

Expr *parse_column(Parser *parser) {
  Expr *first = parse_name(parser);
  if (!first || !parser_take(parser, "..")) return first;
  Expr *range = wrap(parser, EXPR_RANGE, first, first->span);
  return range && parser_add_expr(parser, &range->operands, parse_name(parser)) ? finish(parser, range)
                                                                                : NULL;
}

bool parse_columns(Parser *parser, Exprs *columns) {
  do {
    if (!parser_add_expr(parser, columns, parse_column(parser))) return false;
  } while (parser_at(parser, ",") && parser_peek(parser).kind != TOKEN_TEXT && parser_advance(parser));
  return !parser->failed;
}

bool parse_links(Parser *parser, Links *links) {
  do {
    Expr *ours = parse_name(parser);
    if (!parser_add_expr(parser, &links->ours, ours)) return false;
    Expr *theirs = parser_take(parser, "=") ? parse_name(parser)
                                            : arena_copy(&parser->rules->arena, ours, 1, sizeof *ours);
    if (!parser_add_expr(parser, &links->theirs, theirs)) return false;
  } while (parser_take(parser, ","));
  return true;
}

Direction parse_direction(Parser *parser) {
  if (parser_take(parser, "lowest")) return DIRECTION_LOWEST;
  if (parser_take(parser, "alphabetical")) return DIRECTION_ALPHABETICAL;
  (void)parser_take(parser, "highest");
  return DIRECTION_HIGHEST;
}

static bool at_all_contests(const Parser *parser) {
  if (!parser_at(parser, "in")) return false;
  Token next = parser_peek(parser);
  return next.kind == TOKEN_WORD && text_is_word(next.text, "all");
}

static bool parse_all_contests(Parser *parser, Expr *call) {
  if (!at_all_contests(parser)) return true;
  if (call->function->planning != PLANNED_AS_OVERALL)
    return span_fail(
        parser->lexer.diagnostics, parser->token.span,
        "`in all contests` goes at the end of overall, as in overall(max(score) in all contests)");
  call->in_all_contests = true;
  return parser_require(parser, "in") && parser_require(parser, "all") && parser_require(parser, "contests");
}

static bool parse_later_criteria(Parser *parser, Expr *call) {
  while (parser_take(parser, "then")) {
    size_t count = call->operands.count;
    char *direction = arena_push(&parser->rules->arena, &call->operators, &count, 1);
    if (direction) *direction = (char)parse_direction(parser);
    if (!direction || !parser_add_expr(parser, &call->operands, parse_expr(parser))) return false;
  }
  return true;
}

/* Whether `place(` is followed by no criterion. Text there says how ties are numbered. */
static bool lacks_criterion(const Parser *parser) {
  Token next = parser_peek(parser);
  return parser_at(parser, ")") || parser_at(parser, "per") || parser_at(parser, "where") ||
         (parser->token.kind == TOKEN_TEXT && next.kind == TOKEN_SIGN && text_is_word(next.text, ")"));
}

static bool parse_argument(Parser *parser, Expr *call) {
  bool is_first = call->argument_count == 0;
  Argument argument = {0};
  bool ranks = is_first && expr_calls(call, FUNCTION_RANKS);
  bool goes_by_standings = ranks && lacks_criterion(parser);
  if (is_first && expr_calls(call, FUNCTION_RANKS | FUNCTION_COUNTS_BALLOTS))
    call->direction = goes_by_standings ? DIRECTION_LOWEST : parse_direction(parser);
  argument.value = goes_by_standings ? parser_new_expr(parser, EXPR_STANDING) : parse_expr(parser);
  if (!argument.value || (ranks && !parse_later_criteria(parser, call))) return false;
  if (goes_by_standings) argument.value->span = call->span;
  if (parser_take(parser, "where") && !(argument.where = parse_expr(parser))) return false;
  if (ranks && !goes_by_standings && !parse_later_criteria(parser, call)) return false;
  if (parser_take(parser, "by") && !(argument.by = parse_expr(parser))) return false;
  if (!argument.where && parser_take(parser, "where") && !(argument.where = parse_expr(parser))) return false;
  bool takes_columns = expr_calls(call, FUNCTION_TAKES_PER);
  if (parser_at(parser, "per") &&
      !(is_first && (takes_columns || call->function->planning == PLANNED_AS_OVERALL)))
    return span_fail(parser->lexer.diagnostics, parser->token.span,
                     "%s takes no `per`; name the value first, as in `let x = sum(score) per round`, or use "
                     "overall(… per round)",
                     call->function->name);
  if (parser_take(parser, "per") &&
      !(takes_columns ? parse_columns(parser, &call->per.ours) : parse_links(parser, &call->per)))
    return false;
  if (!parse_all_contests(parser, call)) return false;
  Argument *slot = arena_push(&parser->rules->arena, &call->arguments, &call->argument_count, sizeof *slot);
  if (slot) *slot = argument;
  return slot;
}

static Expr *fail_on_function(Parser *parser) {
  Token name = parser->token;
  if (text_is_word(name.text, "power") || text_is_word(name.text, "pow"))
    return no_expr(span_fail(parser->lexer.diagnostics, name.span,
                             "there is no function %s; write a power with ^, as in x ^ 1.5",
                             quoted(name.text).text));
  const Function *nearest = function_nearest(name.text);
  if (nearest)
    return no_expr(span_fail(parser->lexer.diagnostics, name.span,
                             "there is no function %s; did you mean %s, as in %s?", quoted(name.text).text,
                             nearest->name, nearest->example));
  return no_expr(span_fail(parser->lexer.diagnostics, name.span,
                           "there is no function %s; put a column's name that holds brackets in backticks",
                           quoted(name.text).text));
}

/* sum(x * 0,5) is well formed, and would add 5 for each row. */
static bool check_no_decimal_comma(Parser *parser, const Function *function) {
  if (!function_has(function, FUNCTION_ADDS | FUNCTION_AVERAGES) || !parser_at(parser, ",")) return true;
  Span comma = parser->token.span;
  Text text = comma.part->text;
  size_t start = comma.start;
  while (start > 0 && ascii_is_digit(text.bytes[start - 1])) start--;
  /* Digits may also end a name, or follow a decimal point. */
  bool follows_whole = start < comma.start && strchr(" \t\n(+-*/", text.bytes[start - 1]);
  return !follows_whole || comma.end == text.size || !ascii_is_digit(text.bytes[comma.end]) ||
         span_fail(
             parser->lexer.diagnostics, comma,
             "this comma could be part of a number; write decimals with a point and no thousands marks, "
             "or put a space after a comma that parts two values");
}

/* place("dense") has nothing before its text, and so no comma. */
static bool lacks_comma(const Parser *parser, const Expr *call) {
  return call->argument_count == 1 && call->arguments[0].value->kind == EXPR_STANDING &&
         parser->token.kind == TOKEN_TEXT;
}

static Expr *parse_call(Parser *parser) {
  const Function *function = function_find(parser->token.text);
  if (!function) return fail_on_function(parser);
  Expr *call = parser_new_expr(parser, EXPR_CALL);
  if (!call || !descend(parser) || !parser_advance(parser) || !parser_require(parser, "(")) return NULL;
  call->function = function;
  if (function_has(function, FUNCTION_COUNTS) && parser_at(parser, "*"))
    return no_expr(
        span_fail(parser->lexer.diagnostics, parser->token.span, "write %s() to count rows", function->name));
  if (!parser_at(parser, ")") || expr_calls(call, FUNCTION_RANKS)) {
    do {
      if (!parse_argument(parser, call) || !check_no_decimal_comma(parser, function)) return NULL;
    } while (parser_take(parser, ",") || lacks_comma(parser, call));
  }
  if (!parser_take(parser, ")")) return no_expr(parser_expected(parser, "`,` or `)`"));
  parser->depth--;
  if (!finish(parser, call)) return NULL;
  if (call->argument_count >= function->fewest && call->argument_count <= function->most) return call;
  return no_expr(span_fail(parser->lexer.diagnostics, call->span,
                           "%s has too %s arguments; it is used as in %s", function->name,
                           call->argument_count < function->fewest ? "few" : "many", function->example));
}

static Expr *parse_primary(Parser *parser) {
  Token token = parser->token;
  if (parser_take(parser, "(")) {
    Expr *inner = descend(parser) ? parse_expr(parser) : NULL;
    if (!inner || !parser_require(parser, ")")) return NULL;
    parser->depth--;
    inner->in_parentheses = true;
    return inner;
  }
  if (at_name(&token)) {
    Token next = parser_peek(parser);
    bool is_call = token.kind == TOKEN_WORD && next.kind == TOKEN_SIGN && text_is_word(next.text, "(");
    return is_call ? parse_call(parser) : parse_column(parser);
  }
  ExprKind kind = token.kind == TOKEN_NUMBER   ? EXPR_NUMBER
                  : token.kind == TOKEN_TEXT   ? EXPR_TEXT
                  : parser_at(parser, "blank") ? EXPR_BLANK
                  : parser_at(parser, "row")   ? EXPR_ROW
                                               : EXPR_NAME;
  if (kind == EXPR_NAME)
    return token.kind == TOKEN_WORD ? parse_name(parser) : no_expr(parser_expected(parser, "a value"));
  Expr *expr = parser_new_expr(parser, kind);
  if (!expr) return NULL;
  expr->number = token.number;
  expr->text = token.text;
  return parser_advance(parser) ? expr : NULL;
}

static Expr *parse_prefixed(Parser *parser, ExprKind kind, Level level) {
  Expr *expr = parser_new_expr(parser, kind);
  if (!expr || !descend(parser) || !parser_advance(parser) ||
      !parser_add_expr(parser, &expr->operands, parse_level(parser, level)))
    return NULL;
  parser->depth--;
  const Expr *operand = expr->operands.items[0];
  if (kind == EXPR_NEGATE && operand->kind == EXPR_NUMBER)
    *expr = (Expr){EXPR_NUMBER, expr->span,
                   .number = number_work(&parser->rules->arena, number_whole(0), '-', operand->number)};
  return parser->rules->arena.failed ? NULL : finish(parser, expr);
}

static Expr *parse_power(Parser *parser) {
  Span start = parser->token.span;
  Expr *base = parse_primary(parser);
  if (!base || !parser_take(parser, "^")) return base;
  Expr *power = wrap(parser, EXPR_ARITHMETIC, base, start);
  if (!power || !descend(parser) || !add_operand(parser, power, '^', parse_level(parser, LEVEL_NEGATE)))
    return NULL;
  parser->depth--;
  return finish(parser, power);
}

static Expr *parse_in(Parser *parser, Expr *value, Span start) {
  bool negated = parser_take(parser, "not");
  Expr *in = wrap(parser, EXPR_IN, value, start);
  if (!in || !parser_require(parser, "in") || !parser_require(parser, "(") || !descend(parser)) return NULL;
  do {
    if (!parser_add_expr(parser, &in->operands, parse_expr(parser))) return NULL;
  } while (parser_take(parser, ","));
  parser->depth--;
  if (!parser_require(parser, ")") || !finish(parser, in)) return NULL;
  return negated ? wrap(parser, EXPR_NOT, in, in->span) : in;
}

static const struct Operator *operator_at(const Parser *parser, Level level) {
  for (size_t i = 0; i < COUNT_OF(OPERATORS); i++)
    if (OPERATORS[i].level == level && parser_at(parser, OPERATORS[i].spelling)) return &OPERATORS[i];
  return NULL;
}

static Expr *parse_level(Parser *parser, Level level) {
  if (level == LEVEL_NEGATE)
    return parser_at(parser, "-") ? parse_prefixed(parser, EXPR_NEGATE, level) : parse_power(parser);
  if (level == LEVEL_NOT && parser_at(parser, "not")) return parse_prefixed(parser, EXPR_NOT, level);
  Span start = parser->token.span;
  Expr *first = parse_level(parser, level + 1);
  if (first && level == LEVEL_COMPARE && (parser_at(parser, "in") || parser_at(parser, "not")) &&
      !at_all_contests(parser))
    return parse_in(parser, first, start);
  const struct Operator *next = first ? operator_at(parser, level) : NULL;
  if (!next) return first;
  Expr *chain = wrap(parser, next->kind, first, start);
  for (; chain && next; next = operator_at(parser, level))
    if (!parser_advance(parser) || !add_operand(parser, chain, next->code, parse_level(parser, level + 1)))
      return NULL;
  return chain ? finish(parser, chain) : NULL;
}

static bool check_side(Parser *parser, const Expr *side) {
  return side->in_parentheses || side->operands.count == 0 || side->kind == EXPR_RANGE ||
         span_fail(parser->lexer.diagnostics, side->span,
                   "beside `vs`, any other operator needs parentheses, as in (a + b) vs c, or a + (b vs c)");
}

Expr *parse_expr(Parser *parser) {
  Span start = parser->token.span;
  Expr *first = parse_level(parser, LEVEL_OR);
  if (!first || !parser_take(parser, "vs")) return first;
  Expr *sides = wrap(parser, EXPR_VS, first, start);
  if (!sides || !parser_add_expr(parser, &sides->operands, parse_level(parser, LEVEL_OR))) return NULL;
  return check_side(parser, first) && check_side(parser, sides->operands.items[1]) ? finish(parser, sides)
                                                                                   : NULL;
}
