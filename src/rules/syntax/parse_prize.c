/* The grammar of prizes. */
#include "rules/syntax/parser.h"

enum { PRIZES_LIMIT = 1000, CRITERIA_LIMIT = 100 };

static bool parse_size(Parser *parser, Prize *prize) {
  Token token = parser->token;
  bool is_number = token.kind == TOKEN_NUMBER && number_sign(token.number) > 0;
  bool is_share = is_number && token.text.bytes[token.text.size - 1] == '%';
  if (is_share ? prize->quota != QUOTA_TOP || number_compare(token.number, number_whole(1)) > 0
               : !is_number || !number_to_whole(token.number, &(int64_t){0}))
    return parser_expected(parser, prize->quota == QUOTA_TOP
                                       ? "a whole number from 1 up, or a share up to 100%"
                                       : "a whole number from 1 up");
  if (is_share) prize->quota = QUOTA_SHARE;
  prize->size = token.number;
  return parser_advance(parser);
}

static bool parse_quota(Parser *parser, Prize *prize) {
  if (parser_take(parser, "all"))
    prize->quota = QUOTA_ALL;
  else if (parser_take(parser, "exactly"))
    prize->quota = QUOTA_EXACTLY;
  else if (parser_take(parser, "spending"))
    prize->quota = QUOTA_SPENDING;
  else if (!parser_take(parser, "top"))
    return true;
  if (prize->quota != QUOTA_SPENDING) return prize->quota == QUOTA_ALL || parse_size(parser, prize);
  if (!(prize->cost = parse_expr(parser)) || !parser_require(parser, "up") || !parser_require(parser, "to") ||
      !(prize->total = parse_expr(parser)))
    return false;
  prize->skips = parser_take(parser, "skipping");
  return true;
}

static bool parse_by(Parser *parser, Prize *prize) {
  do {
    if (prize->by_count == CRITERIA_LIMIT)
      return span_fail(parser->lexer.diagnostics, parser->token.span,
                       "this is past the limit of 100 criteria for a prize");
    (void)parser_take(parser, "by");
    Labelled *criterion = arena_push(&parser->rules->arena, &prize->by, &prize->by_count, sizeof *criterion);
    bool says_highest = parser_at(parser, "highest");
    if (!criterion || !parse_criterion(parser, criterion)) return false;
    if (criterion->direction == DIRECTION_HIGHEST && !says_highest &&
        expr_calls(criterion->expr, FUNCTION_RANKS))
      return span_fail(parser->lexer.diagnostics, criterion->expr->span,
                       "the highest place is the last; write `lowest` before this for the best entry, or "
                       "`highest` for the last");
  } while (parser_take(parser, "then"));
  return true;
}

/* `pays 1,000` is well formed, and would pay 1 and 0. */
static bool check_no_thousands(Parser *parser) {
  Span comma = parser->token.span;
  Text text = comma.part->text;
  if (!parser_at(parser, ",") || !ascii_is_digit(text.bytes[comma.start - 1])) return true;
  return comma.end == text.size || !ascii_is_digit(text.bytes[comma.end]) ||
         span_fail(
             parser->lexer.diagnostics, comma,
             "this comma could be part of a number; write decimals with a point and no thousands marks, "
             "or put a space after a comma that parts two amounts");
}

/* With no `of`, `pays 60%` would pay 0.6, and `pays 1.000` would pay 1. */
static bool check_is_money(Parser *parser, const Expr *amount) {
  Text written = span_text(amount->span);
  if (amount->kind != EXPR_NUMBER) return true;
  if (written.bytes[written.size - 1] == '%')
    return span_fail(parser->lexer.diagnostics, amount->span,
                     "this is a share; say of what, as in `pays 60%%, 40%% of 500`");
  return written.size < 5 || written.bytes[0] == '0' || written.bytes[written.size - 4] != '.' ||
         written.bytes[written.size - 1] != '0' ||
         span_fail(parser->lexer.diagnostics, amount->span,
                   "this point could be a thousands mark; leave it out if it is, and otherwise the last 0");
}

static bool parse_amounts(Parser *parser, Prize *prize) {
  do {
    if (!parser_add_expr(parser, &prize->amounts, parse_expr(parser)) || !check_no_thousands(parser))
      return false;
  } while (parser_take(parser, ","));
  if (parser_take(parser, "of")) return (prize->factor = parse_expr(parser));
  for (size_t i = 0; i < prize->amounts.count; i++)
    if (!check_is_money(parser, prize->amounts.items[i])) return false;
  return true;
}

/* The clauses may come in any order, each once. */
static bool parse_clauses(Parser *parser, Prize *prize) {
  for (bool ok = true; ok;) {
    if (!prize->where && parser_take(parser, "where"))
      ok = (prize->where = parse_expr(parser));
    else if (prize->per.count == 0 && parser_take(parser, "per"))
      ok = parse_columns(parser, &prize->per);
    else if (prize->by_count == 0 && parser_at(parser, "by"))
      ok = parse_by(parser, prize);
    else if (prize->amounts.count == 0 && parser_take(parser, "pays"))
      ok = parse_amounts(parser, prize);
    else
      return true;
  }
  return false;
}

static bool check_end(Parser *parser) {
  static const char *const QUOTAS[] = {"top", "all", "exactly", "spending"};
  Diagnostics *diagnostics = parser->lexer.diagnostics;
  for (size_t i = 0; !parser->token.begins_line && i < COUNT_OF(QUOTAS); i++)
    if (parser_at(parser, QUOTAS[i]))
      return span_fail(
          diagnostics, parser->token.span,
          "how many win is said once, just after the prize's name; write it as in `prize \"Final\" top 8`");
  if (!parser->token.begins_line && parser_at(parser, "skipping"))
    return span_fail(diagnostics, parser->token.span,
                     "this belongs just after the total; write it as in `spending cost up to 900 skipping`");
  if (parser_at(parser, "then"))
    return span_fail(
        diagnostics, parser->token.span,
        "this `then` follows no `by` of the prize's; write it as in `by mean(design) then sum(score)`");
  return parser->token.kind >= TOKEN_END || parser->token.begins_line ||
         parser_expected(parser, "`where`, `per`, `by` or `pays`, each once");
}

bool parse_prize(Parser *parser) {
  Rules *rules = parser->rules;
  if (rules->prize_count == PRIZES_LIMIT)
    return span_fail(parser->lexer.diagnostics, parser->previous, "this is past the limit of 1,000 prizes");
  Prize *prize = arena_push(&rules->arena, &rules->prizes, &rules->prize_count, sizeof *prize);
  if (!prize) return false;
  prize->span = parser->token.span;
  if (text_trim(parser->token.text).size == 0) return parser_expected(parser, "the prize's name in quotes");
  if (!parser_take_text(parser, "the prize's name in quotes", &prize->name) || !parse_quota(parser, prize) ||
      !parse_clauses(parser, prize))
    return false;
  prize->name = text_trim(prize->name);
  if (prize->quota == QUOTA_TOP && number_is_blank(prize->size))
    prize->size = number_whole((int64_t)size_max(prize->amounts.count, 1));
  parser->follows_prize_by = prize->by_count > 0;
  return check_end(parser);
}

bool parse_one_prize(Parser *parser) {
  if (!parser_at(parser, "prize"))
    return span_fail(parser->lexer.diagnostics, parser->previous,
                     "no statement begins so; did you mean `once`, or `one prize each`?");
  return parser_advance(parser) && parser_require(parser, "each");
}
