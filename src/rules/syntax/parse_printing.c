/* The grammar of the statements that say what is printed. */
#include "rules/syntax/parser.h"

enum { MOST_DECIMALS = 30 };

/* `show x per race` has the value that `let … = x per race` would. */
static bool parse_spread(Parser *parser, Labelled *show) {
  Arena *arena = &parser->rules->arena;
  Definition model = {.name = show->label, .span = show->expr->span, .value = show->expr};
  if (!parser_add_expr(parser, &model.per, parse_name(parser))) return false;
  show->spread = arena_copy(arena, &model, 1, sizeof model);
  if (show->is_labelled || !parser_take(parser, "as")) return show->spread;
  show->is_labelled = true;
  return show->spread && parser_take_text(parser, "the label in quotes", &show->label);
}

bool parse_show(Parser *parser) {
  Rules *rules = parser->rules;
  do {
    Labelled *show = arena_push(&rules->arena, &rules->shows, &rules->show_count, sizeof *show);
    if (!show || !parse_labelled(parser, show) || (parser_take(parser, "per") && !parse_spread(parser, show)))
      return false;
  } while (parser_take(parser, ","));
  return true;
}

bool parse_top(Parser *parser) {
  int64_t top = 0;
  if (parser->token.kind != TOKEN_NUMBER || !number_to_whole(parser->token.number, &top) || top < 1)
    return parser_expected(parser, "a whole number from 1 up");
  parser->rules->top = (uint64_t)top;
  return parser_advance(parser);
}

bool parse_display(Parser *parser) {
  parser->rules->display = parse_expr(parser);
  return parser->rules->display;
}

bool parse_decimals(Parser *parser) {
  int64_t decimals = 0;
  if (parser->token.kind != TOKEN_NUMBER || !number_to_whole(parser->token.number, &decimals) ||
      decimals > MOST_DECIMALS)
    return parser_expected(parser, "a whole number from 0 to 30");
  parser->rules->decimals = (int)decimals;
  return parser_advance(parser);
}

bool parse_hide(Parser *parser) {
  Rules *rules = parser->rules;
  do {
    Hidden *hidden = arena_push(&rules->arena, &rules->hidden, &rules->hidden_count, sizeof *hidden);
    if (hidden) hidden->span = parser->token.span;
    if (!hidden || !parser_take_text(parser, "a column's label in quotes", &hidden->label)) return false;
  } while (parser_take(parser, ","));
  return true;
}

bool parse_comments(Parser *parser) { return parse_columns(parser, &parser->rules->comments); }
