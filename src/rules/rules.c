#include "rules/rules.h"

#include "base/text/alphabet.h"
#include "base/text/case_fold.h"
#include "base/text/display.h"
#include "rules/syntax/parser.h"

bool rules_init(Rules *rules) {
  *rules = (Rules){.locale = text_of("und")};
  return arena_push(&rules->arena, &rules->criteria, &rules->criterion_count, sizeof(Labelled));
}

void rules_free(Rules *rules) { arena_free(&rules->arena); }

bool rules_add(Rules *rules, const char *name, Text text, bool is_criterion, Diagnostics *diagnostics) {
  if (text.size > RULES_BYTES_LIMIT - rules->total_bytes) {
    const char *file = arena_string(&rules->arena, name, strlen(name));
    return file && diagnostics_fail(diagnostics, PODIUM_BAD_REQUEST, (Location){.file = file},
                                    "the rules are past the limit of 1 MiB; is this a rules file?");
  }
  rules->total_bytes += text.size;
  const Part *part = part_new(&rules->arena, name, text, is_criterion);
  const Part **slot =
      part ? arena_push(&rules->arena, &rules->parts, &rules->part_count, sizeof(Part *)) : NULL;
  if (!slot) return false;
  *slot = part;
  Parser parser = {.lexer = {.part = part, .arena = &rules->arena, .diagnostics = diagnostics},
                   .rules = rules};
  return parser_advance(&parser) &&
         (is_criterion ? parse_next_criterion(&parser) : parse_statements(&parser));
}

static bool check_alphabet(const Rules *rules, Diagnostics *diagnostics) {
  if (!rules_state(rules, ONCE_ALPHABET) || rules->locale.size == 0) return true;
  Alphabet alphabet;
  AlphabetVerdict verdict = alphabet_open(&alphabet, rules->locale);
  alphabet_close(&alphabet);
  if (verdict != ALPHABET_UNKNOWN) return verdict == ALPHABET_OK;
  return span_fail(
      diagnostics, rules->stated[ONCE_ALPHABET],
      "there is no alphabet for the locale %s; write a language tag such as \"sv\" or \"en-u-kn\", or bytes",
      quoted(rules->locale).text);
}

/* `layout blocks` says which columns are the contest and the entry, unless the rules do. */
static bool take_layout(Rules *rules) {
  Text *names = arena_array(&rules->arena, rules->layout.count, sizeof *names);
  if (!names) return false;
  for (size_t i = 0; i < rules->layout.count; i++) names[i] = rules->layout.items[i]->text;
  if (rules->layout_has_blocks && rules->contest.count == 0) rules->contest = (Exprs){rules->layout.items, 1};
  if (rules->layout_has_blocks && rules->entry.count == 0) rules->entry = (Exprs){rules->layout.items + 1, 1};
  return names_init(&rules->layout_columns, &rules->arena, names, rules->layout.count);
}

bool rules_compile(Rules *rules, Diagnostics *diagnostics) {
  if (!rules->criteria[0].expr && rules->criterion_count > 1)
    return span_fail(diagnostics, rules->criteria[1].expr->span,
                     "`then` needs a `rank by` before it; write the first criterion as `rank by`");
  rules->is_compiled = check_alphabet(rules, diagnostics) && take_layout(rules) &&
                       rules_link(rules, diagnostics) && rules_check(rules, diagnostics);
  return rules->is_compiled;
}

bool rules_mention(const Rules *rules, Text text, Buffer *scratch) {
  for (size_t i = 0; i < rules->text_count; i++)
    if (case_fold_same(scratch, rules->texts[i], text)) return true;
  return false;
}

bool rules_hide(const Rules *rules, Text label, Buffer *scratch) {
  for (size_t i = 0; i < rules->hidden_count; i++)
    if (case_fold_same(scratch, rules->hidden[i].label, label)) return true;
  return false;
}

void rules_print_changed(const Rules *rules, Span span, Text words, Arena *arena, Buffer *out) {
  for (size_t i = 0; i < rules->statement_count; i++) {
    Span whole = rules->statements[i].span;
    if (whole.part != span.part || whole.start > span.start || whole.end < span.end) continue;
    buffer_add_string(out, rules->statements[i].lead);
    buffer_add(out, span_words(arena, (Span){span.part, whole.start, span.start}));
    buffer_add(out, words);
    buffer_add(out, span_words(arena, (Span){span.part, span.end, whole.end}));
  }
}
