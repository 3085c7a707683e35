/* The grammar of statements. */
#include "rules/syntax/parser.h"

#include "base/text/display.h"

enum { CRITERIA_LIMIT = 10000 };

static Arena *arena_of(const Parser *parser) { return &parser->rules->arena; }

static bool parse_title(Parser *parser) {
  return parser_take_text(parser, "the title in quotes", &parser->rules->title);
}

static bool parse_layout(Parser *parser) {
  static const char *const KINDS[] = {"list", "blocks"};
  Rules *rules = parser->rules;
  size_t kind = 0;
  if (!parser_choose(parser, KINDS, COUNT_OF(KINDS), &kind)) return false;
  rules->layout = (Exprs){0};
  rules->layout_has_blocks = kind == 1;
  do {
    if (!parser_add_expr(parser, &rules->layout, parse_name(parser))) return false;
  } while (parser_take(parser, ","));
  rules->layout_takes_rest = !rules->layout_has_blocks && parser_take(parser, "...");
  return !rules->layout_has_blocks || rules->layout.count >= 3 ||
         parser_expected(parser, "the contest's name, the entry's, and one for each mark");
}

static Definition *parse_definition(Parser *parser, const Expr *name) {
  Definition *definition = arena_array(arena_of(parser), 1, sizeof *definition);
  if (!definition || !parser_require(parser, "=")) return NULL;
  *definition = (Definition){.name = name->text, .span = name->span, .value = parse_expr(parser)};
  return definition->value ? definition : NULL;
}

static bool parse_keys(Parser *parser, Exprs *keys) {
  *keys = (Exprs){0};
  do {
    Expr *key = parse_column(parser);
    if (!parser_add_expr(parser, keys, key)) return false;
    if (key->kind == EXPR_NAME && parser_at(parser, "=") &&
        !(key->definition = parse_definition(parser, key)))
      return false;
  } while (parser_take(parser, ","));
  return true;
}

static bool parse_contest(Parser *parser) { return parse_keys(parser, &parser->rules->contest); }

static bool parse_entry(Parser *parser) {
  parser->rules->entry = (Exprs){0};
  if (!parser_at(parser, "per") && !parse_keys(parser, &parser->rules->entry)) return false;
  parser->rules->entry_per_row = parser_take(parser, "per");
  return !parser->rules->entry_per_row || parser_require(parser, "row");
}

static bool parse_judge(Parser *parser) {
  Expr *judge = parser->rules->judge = parse_name(parser);
  return judge && (!parser_at(parser, "=") || (judge->definition = parse_definition(parser, judge)));
}

/* It stops before `in`, which an expression would take. */
static Expr *parse_literal(Parser *parser) {
  Span start = parser->token.span;
  bool negative = parser_take(parser, "-");
  Token token = parser->token;
  if (token.kind != TOKEN_NUMBER && (negative || (token.kind != TOKEN_TEXT && !parser_at(parser, "blank")))) {
    parser_expected(parser, "a number, text in quotes, or `blank`");
    return NULL;
  }
  Expr *literal = parser_new_expr(parser, token.kind == TOKEN_NUMBER ? EXPR_NUMBER
                                          : token.kind == TOKEN_TEXT ? EXPR_TEXT
                                                                     : EXPR_BLANK);
  if (!literal || !parser_advance(parser)) return NULL;
  literal->span = span_join(start, token.span);
  literal->text = token.kind == TOKEN_TEXT ? text_trim(token.text) : (Text){0};
  literal->number =
      negative ? number_work(arena_of(parser), number_whole(0), '-', token.number) : token.number;
  if (literal->kind == EXPR_TEXT && literal->text.size == 0) literal->kind = EXPR_BLANK;
  return arena_of(parser)->failed ? NULL : literal;
}

static bool parse_treat(Parser *parser) {
  Treat *treat =
      arena_push(arena_of(parser), &parser->rules->treats, &parser->rules->treat_count, sizeof *treat);
  do {
    if (!treat || !parser_add_expr(parser, &treat->from, parse_literal(parser))) return false;
  } while (parser_take(parser, ","));
  if (!parser_require(parser, "as") || !(treat->to = parse_literal(parser))) return false;
  return !parser_take(parser, "in") || parse_columns(parser, &treat->columns);
}

static bool parse_where(Parser *parser) {
  return parser_add_expr(parser, &parser->rules->wheres, parse_expr(parser));
}
static bool parse_check(Parser *parser) {
  return parser_add_expr(parser, &parser->rules->checks, parse_expr(parser));
}

static bool parse_once(Parser *parser) {
  static const char *const KEEPS[] = {"first", "last"};
  Rules *rules = parser->rules;
  rules->once_per = (Exprs){0};
  rules->once_keep = KEEP_NEITHER;
  rules->once_by = NULL;
  if (parser_take(parser, "per") && !parse_columns(parser, &rules->once_per)) return false;
  if (!parser_take(parser, "keep")) return true;
  size_t keep = 0;
  if (!parser_choose(parser, KEEPS, COUNT_OF(KEEPS), &keep)) return false;
  rules->once_keep = keep == 0 ? KEEP_FIRST : KEEP_LAST;
  return !parser_take(parser, "by") || (rules->once_by = parse_expr(parser));
}

static bool parse_table(Parser *parser, bool is_roster) {
  Rules *rules = parser->rules;
  const Expr *name = parse_name(parser);
  Text file;
  if (!name || !parser_require(parser, "=") || !parser_take_text(parser, "the file's name in quotes", &file))
    return false;
  Lookup lookup = {name->text, name->span, arena_string(arena_of(parser), file.bytes, file.size),
                   .is_roster = is_roster};
  if (!lookup.file || !parser_require(parser, "on") || !parse_links(parser, &lookup.on)) return false;
  Lookup *slot = arena_push(arena_of(parser), &rules->lookups, &rules->lookup_count, sizeof lookup);
  if (slot) *slot = lookup;
  return slot;
}

static bool parse_lookup(Parser *parser) { return parse_table(parser, false); }
static bool parse_roster(Parser *parser) { return parse_table(parser, true); }

static bool parse_let(Parser *parser) {
  const Expr *name = parse_name(parser);
  Definition *definition = name ? parse_definition(parser, name) : NULL;
  if (!definition) return false;
  if (parser_take(parser, "per")) {
    definition->per_row = parser_take(parser, "row");
    if (!definition->per_row && !parse_columns(parser, &definition->per)) return false;
  }
  Definition **slot = arena_push(arena_of(parser), &parser->rules->definitions,
                                 &parser->rules->definition_count, sizeof(Definition *));
  if (slot) *slot = definition;
  return slot;
}

static bool parse_exclude(Parser *parser) {
  Rules *rules = parser->rules;
  Exclusion *exclusion =
      arena_push(arena_of(parser), &rules->exclusions, &rules->exclusion_count, sizeof *exclusion);
  if (!exclusion || !parser_require(parser, "if") || !(exclusion->condition = parse_expr(parser)))
    return false;
  return !parser_take(parser, "as") || (exclusion->reason = parse_expr(parser));
}

bool parse_labelled(Parser *parser, Labelled *labelled) {
  Span start = parser->token.span;
  labelled->expr = parse_expr(parser);
  if (!labelled->expr) return false;
  bool is_name = labelled->expr->kind == EXPR_NAME;
  labelled->label =
      is_name ? labelled->expr->text : span_words(arena_of(parser), span_join(start, parser->previous));
  labelled->is_labelled = parser_take(parser, "as");
  return !arena_of(parser)->failed &&
         (!labelled->is_labelled || parser_take_text(parser, "the label in quotes", &labelled->label));
}

/* Catches a misspelt direction, which would otherwise pass for a column with something after it. */
static bool check_direction(Parser *parser) {
  static const char *const DIRECTIONS[] = {"highest", "lowest", "alphabetical", "among"};
  Token next = parser_peek(parser);
  if (parser->token.kind != TOKEN_WORD || next.kind != TOKEN_WORD || next.begins_line ||
      lexer_is_reserved(next.text) || text_is_word(next.text, "then") || text_is_word(next.text, "pays"))
    return true;
  Nearest nearest = {.wanted = parser->token.text};
  for (size_t i = 0; i < COUNT_OF(DIRECTIONS); i++) nearest_offer(&nearest, text_of(DIRECTIONS[i]));
  if (nearest.distance == 0 && text_is_word(nearest.best, "among"))
    return span_fail(parser->lexer.diagnostics, parser->token.span, "`among tied` can only follow `then`");
  return nearest.distance == 0 || !nearest_is_close(&nearest) ||
         span_fail(parser->lexer.diagnostics, parser->token.span, "%s is not known here; did you mean `%s`?",
                   quoted(parser->token.text).text, nearest.best.bytes);
}

bool parse_criterion(Parser *parser, Labelled *criterion) {
  if (!check_direction(parser)) return false;
  *criterion = (Labelled){.direction = parse_direction(parser)};
  return parse_labelled(parser, criterion);
}

static bool parse_rank(Parser *parser) {
  Rules *rules = parser->rules;
  for (size_t i = 1; i < rules->criterion_count; i++)
    if (rules->criteria[i].expr->span.part == parser->lexer.part)
      return span_fail(parser->lexer.diagnostics, parser->previous,
                       "`rank by` comes after a `then`; move it above");
  return parser_require(parser, "by") && parse_criterion(parser, &rules->criteria[0]);
}

static bool parse_then(Parser *parser) {
  Rules *rules = parser->rules;
  (void)parser_take(parser, "by");
  size_t block = parser_take(parser, "among") ? rules->criterion_count : 0;
  if (block && !parser_require(parser, "tied")) return false;
  bool repeats = block && parser_take(parser, "repeat");
  do {
    if (rules->criterion_count == CRITERIA_LIMIT)
      return span_fail(parser->lexer.diagnostics, parser->token.span,
                       "this is past the limit of 10,000 criteria");
    Labelled *criterion =
        arena_push(arena_of(parser), &rules->criteria, &rules->criterion_count, sizeof *criterion);
    if (!criterion || !parse_criterion(parser, criterion)) return false;
    criterion->block = block;
    criterion->repeats = repeats;
  } while (block && parser_take(parser, ","));
  return true;
}

static bool parse_ties(Parser *parser) {
  static const char *const WAYS[] = {"share", "dense", "last", "average", "refuse"};
  size_t way = 0;
  if (!parser_choose(parser, WAYS, COUNT_OF(WAYS), &way)) return false;
  parser->rules->ties = (Ties)way;
  return true;
}

static bool parse_list(Parser *parser) {
  return parser_require(parser, "by") && parse_criterion(parser, &parser->rules->list_by);
}

static bool parse_alphabet(Parser *parser) {
  parser->rules->locale = (Text){0};
  if (parser_take(parser, "bytes")) return true;
  if (parser->token.text.size == 0) return parser_expected(parser, "a locale such as \"sv\"");
  return parser_take_text(parser, "`bytes`, or a locale in quotes such as \"sv\"", &parser->rules->locale);
}

static bool parse_names(Parser *parser) {
  parser->rules->names_exact = true;
  return parser_require(parser, "exact");
}

static bool parse_stack(Parser *parser) {
  Rules *rules = parser->rules;
  rules->stacked = (Exprs){0};
  return parse_columns(parser, &rules->stacked) && parser_require(parser, "as") &&
         (rules->stack_heading = parse_name(parser)) &&
         (parser_take(parser, ",") ||
          parser_expected(parser, "a name for the values (`stack A..D as candidate, rank`)")) &&
         (rules->stack_value = parse_name(parser));
}

static bool parse_split(Parser *parser) {
  SplitRule *split =
      arena_push(arena_of(parser), &parser->rules->splits, &parser->rules->split_count, sizeof *split);
  static const char WHAT[] = "the separator in quotes, such as \",\"";
  if (!split || !(split->column = parse_name(parser)) || !parser_require(parser, "on")) return false;
  return parser->token.text.size > 0 ? parser_take_text(parser, WHAT, &split->separator)
                                     : parser_expected(parser, WHAT);
}

static bool parse_unranked(Parser *parser) {
  static const char *const MEANINGS[] = {"last", "ignored"};
  size_t meaning = 0;
  if (!parser_choose(parser, MEANINGS, COUNT_OF(MEANINGS), &meaning)) return false;
  parser->rules->unranked = meaning == 0 ? UNRANKED_LAST : UNRANKED_IGNORED;
  return true;
}

#define REPEATABLE ONCE_COUNT

static const struct Statement {
  const char *keyword;
  bool (*parse)(Parser *parser);
  OnceOnly once;
} STATEMENTS[] = {
    {"title", parse_title, ONCE_TITLE},
    {"layout", parse_layout, ONCE_LAYOUT},
    {"contest", parse_contest, ONCE_CONTEST},
    {"entry", parse_entry, ONCE_ENTRY},
    {"judge", parse_judge, ONCE_JUDGE},
    {"treat", parse_treat, REPEATABLE},
    {"allow", parse_allow, REPEATABLE},
    {"read", parse_read, REPEATABLE},
    {"where", parse_where, REPEATABLE},
    {"check", parse_check, REPEATABLE},
    {"once", parse_once, ONCE_ONCE},
    {"lookup", parse_lookup, REPEATABLE},
    {"roster", parse_roster, REPEATABLE},
    {"let", parse_let, REPEATABLE},
    {"exclude", parse_exclude, REPEATABLE},
    {"rank", parse_rank, ONCE_RANK},
    {"then", parse_then, REPEATABLE},
    {"ties", parse_ties, ONCE_TIES},
    {"list", parse_list, ONCE_LIST},
    {"alphabet", parse_alphabet, ONCE_ALPHABET},
    {"names", parse_names, ONCE_NAMES},
    {"show", parse_show, REPEATABLE},
    {"top", parse_top, ONCE_TOP},
    {"stack", parse_stack, ONCE_STACK},
    {"split", parse_split, REPEATABLE},
    {"unranked", parse_unranked, ONCE_UNRANKED},
    {"prize", parse_prize, REPEATABLE},
    {"one", parse_one_prize, ONCE_ONE_PRIZE},
    {"display", parse_display, ONCE_DISPLAY},
    {"decimals", parse_decimals, ONCE_DECIMALS},
    {"hide", parse_hide, REPEATABLE},
    {"comments", parse_comments, REPEATABLE},
};

static const struct Statement *statement_at(const Parser *parser) {
  for (size_t i = 0; i < COUNT_OF(STATEMENTS); i++)
    if (parser_at(parser, STATEMENTS[i].keyword)) return &STATEMENTS[i];
  return NULL;
}

static bool finish_statement(Parser *parser) {
  Token token = parser->token;
  Diagnostics *diagnostics = parser->lexer.diagnostics;
  if (token.kind == TOKEN_END) return parser_advance(parser);
  if (token.begins_line && statement_at(parser))
    return span_fail(diagnostics, token.span,
                     "an indented line goes on from the one above; begin a new statement at the margin");
  if (parser_at(parser, "desc") || parser_at(parser, "asc"))
    return span_fail(diagnostics, token.span,
                     "write `highest` or `lowest` before the criterion instead; the default is `highest`");
  if (parser_at(parser, "where"))
    return span_fail(
        diagnostics, token.span,
        "`where` goes inside an aggregate, as in sum(score where round > 1), or on a line of its own");
  if (parser_at(parser, ","))
    return span_fail(diagnostics, token.span,
                     "this statement takes one value; write each further criterion as a `then`, and decimals "
                     "with a point");
  if (token.kind == TOKEN_WORD && !lexer_is_reserved(token.text))
    return span_fail(
        diagnostics, token.span,
        "the statement should end before %s; write a name that holds spaces with _ or in backticks",
        quoted(token.text).text);
  return parser_expected(parser, "the end of the statement");
}

static bool fail_on_keyword(Parser *parser) {
  Nearest nearest = {.wanted = parser->token.text};
  for (size_t i = 0; i < COUNT_OF(STATEMENTS); i++) nearest_offer(&nearest, text_of(STATEMENTS[i].keyword));
  if (parser->token.kind == TOKEN_WORD && nearest_is_close(&nearest))
    return span_fail(parser->lexer.diagnostics, parser->token.span,
                     "no statement begins with %s; did you mean `%s`?", quoted(parser->token.text).text,
                     nearest.best.bytes);
  return span_fail(parser->lexer.diagnostics, parser->token.span,
                   "no statement begins with %s; a criterion follows `rank by` or `then`, and a line that "
                   "goes on from the one above is indented",
                   quoted(span_text(parser->token.span)).text);
}

static bool keep_written(Parser *parser, Span start, const char *lead) {
  Rules *rules = parser->rules;
  Written *slot = arena_push(arena_of(parser), &rules->statements, &rules->statement_count, sizeof *slot);
  if (slot) *slot = (Written){span_join(start, parser->previous), lead};
  return slot;
}

static bool parse_statement(Parser *parser) {
  const struct Statement *statement = statement_at(parser);
  if (!statement) return fail_on_keyword(parser);
  Span start = parser->token.span;
  Span *stated = statement->once == REPEATABLE ? NULL : &parser->rules->stated[statement->once];
  if (stated && stated->part == start.part)
    return span_fail(parser->lexer.diagnostics, start,
                     "`%s` may stand only once, and is on line %d already; %s", statement->keyword,
                     (int)span_location(*stated).line,
                     statement->once == ONCE_RANK ? "write the later criteria with `then`" : "remove one");
  if (parser->follows_prize_by && statement->parse == parse_then)
    return span_fail(parser->lexer.diagnostics, start,
                     "this `then` could belong to the prize above, or to the standings; indent it for the "
                     "prize, or move it above the prize");
  parser->follows_prize_by = false;
  if (!parser_advance(parser) || !statement->parse(parser)) return false;
  if (stated) *stated = span_join(start, parser->previous);
  return keep_written(parser, start, "") && finish_statement(parser);
}

bool parse_statements(Parser *parser) {
  while (parser->token.kind != TOKEN_NO_MORE)
    if (!parse_statement(parser)) return false;
  return !parser->failed;
}

bool parse_next_criterion(Parser *parser) {
  Rules *rules = parser->rules;
  Span start = parser->token.span;
  bool is_first = !rules->criteria[0].expr;
  if (!(is_first ? parse_criterion(parser, &rules->criteria[0]) : parse_then(parser))) return false;
  return keep_written(parser, start, is_first ? "rank by " : "then ") && finish_statement(parser) &&
         (parser->token.kind == TOKEN_NO_MORE || parser_expected(parser, "just one criterion"));
}
