/* The rules compare a column with one text, and the column says the same in another. */
#include "base/text/case_fold.h"
#include "base/text/near_keys.h"
#include "doubts/checks.h"

enum { MOST_WORDS = 14 };

/* Each row has words for one thing, as case_fold_key leaves them. */
enum { YES, NO, LAST_STATUS = NO + 4 };
static const char *const SAME_WORDS[][MOST_WORDS] = {
    [YES] = {"yes", "y", "true", "1", "x", "t", "ja", "oui", "si", "sí", "wahr", "vrai", "✓", "✔"},
    [NO] = {"no", "n", "false", "0", "f", "nein", "non", "nee", "falsch", "faux"},
    {"dq", "dsq", "disq", "disqualified", "d.q.", "d.q", "dq'd"},
    {"wd", "w/d", "withdrawn", "withdrew"},
    {"dnf", "did not finish", "d.n.f.", "d.n.f"},
    {"dns", "did not start", "d.n.s.", "d.n.s"},
    {"w", "win", "won"},
    {"l", "loss", "lost"},
    {"d", "draw", "drawn", "tie", "tied"},
    {"m", "male", "men"},
    {"f", "female", "women"},
};

static bool is_word_for(size_t thing, Text folded) {
  for (size_t i = 0; i < MOST_WORDS && SAME_WORDS[thing][i]; i++)
    if (text_equal(folded, text_of(SAME_WORDS[thing][i]))) return true;
  return false;
}

/* A column's different texts. */
typedef struct {
  size_t count;
  Text *typed, *folded;
  Line *lines;  /* Of the first row that has each, and matters; 0 where none does. */
  size_t *uses; /* How many rows have each. */
  bool is_flag; /* It has only words for yes and no, so X is no foul and 1 no score. */
} Vocabulary;

typedef struct {
  const Cell *cells;
  const Line *lines;
  size_t count;
  bool all_matter; /* Otherwise, only the rows that come through `where` do. */
} Column;

static bool find_vocabulary(Inquiry *inquiry, Column column, Vocabulary *words) {
  Arena *arena = &inquiry->arena;
  Grouping spellings;
  inquiry->failed |= !keys_group_spellings(
      arena, (Keys){column.count, (Cell *const *)&column.cells, .part_count = 1}, NULL, 1, &spellings);
  if (inquiry->failed) return false;
  *words = (Vocabulary){spellings.count,
                        arena_array(arena, spellings.count, sizeof(Text)),
                        arena_array(arena, spellings.count, sizeof(Text)),
                        arena_zeroed(arena, spellings.count, sizeof(Line)),
                        arena_zeroed(arena, spellings.count, sizeof(size_t)),
                        true};
  for (size_t i = 0; !arena->failed && i < spellings.count; i++) {
    words->typed[i] = cell_text(column.cells[spellings.first[i]]);
    case_fold_key(&inquiry->text, words->typed[i]);
    Text folded = words->folded[i] = inquiry_take(inquiry);
    words->is_flag &= folded.size == 0 || is_word_for(YES, folded) || is_word_for(NO, folded);
  }
  for (size_t row = column.count; !arena->failed && row-- > 0;) {
    words->uses[spellings.of[row]]++;
    if (column.all_matter || inquiry_row_passes(inquiry, row))
      words->lines[spellings.of[row]] = column.lines[row];
  }
  return !arena->failed;
}

/* A column that holds the text itself is in doubt only where it says yes, no or a status in two ways. */
static bool means_the_same(const Vocabulary *words, Text sought, Text held, bool holds_sought) {
  for (size_t thing = 0; thing < (holds_sought ? LAST_STATUS + 1 : COUNT_OF(SAME_WORDS)); thing++) {
    bool is_sure = thing > NO || words->is_flag || (sought.size > 1 && held.size > 1 && !holds_sought);
    if (is_sure && is_word_for(thing, sought) && is_word_for(thing, held)) return true;
  }
  return false;
}

/* Maria and Marta are two people. Among a few words that recur, one that is rare and nearly another is a
 * slip. */
static bool is_slip(const Vocabulary *words, size_t held, Text sought, size_t uses_of_sought, bool is_key) {
  enum { FEW_WORDS = 8, RARER = 3 };
  bool is_likely = uses_of_sought == 0 ||
                   (!is_key && words->count <= FEW_WORDS && RARER * words->uses[held] <= uses_of_sought);
  return is_likely && keys_differ_by_slip(sought, words->folded[held]);
}

static void check_text(Inquiry *inquiry, const Node *read, const Vocabulary *words, Text text) {
  case_fold_key(&inquiry->text, text);
  Text sought = inquiry_take(inquiry);
  size_t uses = 0;
  for (size_t i = 0; i < words->count; i++) uses += text_equal(words->folded[i], sought) ? words->uses[i] : 0;
  bool is_key = node_column(inquiry->plan, read)->is_key;
  for (size_t i = 0; i < words->count; i++) {
    if (words->lines[i] == 0 ||
        !(means_the_same(words, sought, words->folded[i], uses > 0) ||
          is_slip(words, i, sought, uses, is_key)) ||
        rules_mention(inquiry->plan->rules, words->typed[i], &inquiry->scratch))
      continue;
    Text name = words_of_column(inquiry, read->sheet, read->column);
    Facts facts = plan_column_facts(inquiry->plan, read->sheet, read->column);
    facts.cell = words->typed[i];
    facts.other = text;
    if (read->sheet > 0) facts.rule = name;
    inquiry_stop(inquiry, context_cell_location(inquiry->context, read->sheet, read->column, words->lines[i]),
                 facts, "%s has %s, and the rules compare it with %s; they could mean the same, or differ",
                 excerpt(name).text, quoted(words->typed[i]).text, quoted(text).text);
  }
}

static bool find_column(Inquiry *inquiry, const Node *read, Column *column) {
  if (read->sheet > 0) {
    const LookupTable *table = &inquiry->context->tables[read->sheet - 1];
    *column = (Column){table->columns[read->column], table->lines, table->count, true};
    return true;
  }
  const Look *look = inquiry_all_rows(inquiry);
  if (look)
    *column = (Column){look->frame.rows.columns[read->column], look->frame.rows.lines, look->frame.rows.count,
                       look->needed[read->id]};
  return look;
}

static void check_comparison(Inquiry *inquiry, Vocabulary **known, const Node *value, Text text) {
  for (size_t i = 0; value->kind == NODE_SIDE && i < value->inputs.count; i++)
    check_comparison(inquiry, known, value->inputs.items[i], text);
  Column column;
  if (value->kind != NODE_READ || value->column == NO_INDEX || !find_column(inquiry, value, &column)) return;
  if (!known[value->id]) {
    Vocabulary words;
    known[value->id] = find_vocabulary(inquiry, column, &words)
                           ? arena_copy(&inquiry->arena, &words, 1, sizeof words)
                           : NULL;
  }
  if (known[value->id]) check_text(inquiry, value, known[value->id], text);
}

void check_never_equal(Inquiry *inquiry) {
  const Plan *plan = inquiry->plan;
  Vocabulary **known = arena_zeroed(&inquiry->arena, plan->node_count, sizeof(Vocabulary *));
  for (size_t id = 0; known && id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    for (size_t i = 0; node->kind == NODE_SAME && node->is_used && i < 2; i++) {
      const Node *text = node->inputs.items[i];
      if (text->kind == NODE_CONSTANT && text->has_text)
        check_comparison(inquiry, known, node->inputs.items[!i], cell_text(text->text));
    }
  }
}
