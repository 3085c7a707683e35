/* Doubts about columns whose numbers are written in forms that may mean different scales. */
#include "doubts/checks.h"
#include "rules/column_roles.h"
#include "tally/faults/problems.h"

/* Two cells of one column. The first is the one that the message points at. */
typedef struct {
  size_t sheet;
  uint32_t column;
  Example odd, usual;
} Mix;

typedef void MixReport(Inquiry *inquiry, Mix mix, Facts facts, const char *both);

static bool has_both(const Forms *forms, Form a, Form b) {
  return forms->examples[a].line && forms->examples[b].line;
}

/* Reports each column that has needed cells of both forms. */
static void find_mixes(Inquiry *inquiry, Form odd, Form usual, MixReport *report) {
  for (size_t sheet = 0; sheet < inquiry->plan->sheet_count; sheet++) {
    for (uint32_t c = 0; c < inquiry->plan->sheets[sheet].column_count; c++) {
      if (!has_both(&inquiry->log->columns[sheet][c].forms, odd, usual)) continue;
      const Forms *forms = inquiry_needed_forms(inquiry, sheet, c);
      if (!has_both(forms, odd, usual)) continue;
      Mix mix = {sheet, c, forms->examples[odd], forms->examples[usual]};
      Text both =
          words_format(inquiry, "%s has %s here, and %s on %s",
                       excerpt(words_of_column(inquiry, sheet, c)).text, quoted(mix.odd.cell).text,
                       quoted(mix.usual.cell).text, words_of_line(inquiry, mix.usual.line, mix.odd.line));
      report(inquiry, mix, plan_column_facts(inquiry->plan, sheet, c), both.bytes);
    }
  }
}

static Location location_of(const Inquiry *inquiry, Mix mix) {
  return context_cell_location(inquiry->context, mix.sheet, mix.column, mix.odd.line);
}

static Number value_of(Inquiry *inquiry, Mix mix, Example example) {
  Cell cell = cell_new(&inquiry->arena, example.cell, CELL_TYPED);
  return context_read_cell(inquiry->context, &inquiry->arena,
                           context_column(inquiry->context, mix.sheet, mix.column, example.line),
                           example.line, cell)
      .value;
}

static Text words_of_number(Inquiry *inquiry, Number number, int64_t factor) {
  number_print(&inquiry->text, number_work(&inquiry->arena, number, '*', number_whole(factor)), 0);
  return inquiry_take(inquiry);
}

static void report_percent(Inquiry *inquiry, Mix mix, Facts facts, const char *both) {
  Number bare = value_of(inquiry, mix, mix.odd);
  bool is_share = !number_is_blank(bare) && number_compare(bare, number_whole(1)) < 0;
  facts.cell = mix.odd.cell;
  facts.value = words_format(inquiry, "\"%s%%\"", words_of_number(inquiry, bare, is_share ? 100 : 1).bytes);
  facts.other = mix.usual.cell;
  facts.rule = words_of_number(inquiry, value_of(inquiry, mix, mix.usual), is_share ? 1 : 100);
  inquiry_stop(inquiry, location_of(inquiry, mix), facts,
               "%s; the percentage could stand for %s or for %s beside it", both,
               words_of_number(inquiry, value_of(inquiry, mix, mix.usual), 1).bytes,
               words_of_number(inquiry, value_of(inquiry, mix, mix.usual), 100).bytes);
}

void check_mixed_percent(Inquiry *inquiry) { find_mixes(inquiry, FORM_BARE, FORM_PERCENT, report_percent); }

static void report_currencies(Inquiry *inquiry, Mix mix, Facts facts, const char *both) {
  facts.cell = mix.odd.cell;
  facts.value = words_of_number(inquiry, value_of(inquiry, mix, mix.odd), 1);
  inquiry_stop(
      inquiry, location_of(inquiry, mix), facts,
      "%s; podium converts no currency, so say what this is worth in the other, or that both count alike",
      both);
}

void check_mixed_currencies(Inquiry *inquiry) {
  find_mixes(inquiry, FORM_OTHER_CURRENCY, FORM_CURRENCY, report_currencies);
}

/* Whether a criterion takes the column's numbers as they stand, and not through `elapsed`. With `as_times`,
 * they must be what the lowest time is sought in. */
static bool is_ranked_as_written(Inquiry *inquiry, Mix mix, bool as_times) {
  const Plan *plan = inquiry->plan;
  const bool *decides = inquiry_reached_from(inquiry, 0, plan->criterion_count);
  for (size_t id = 0; decides && id < plan->node_count; id++) {
    const Node *node = plan->nodes[id];
    for (size_t i = 0; decides[id] && i <= node->inputs.count && !node_takes_column(node); i++) {
      const Node *read = i < node->inputs.count          ? node->inputs.items[i]
                         : node == plan->outputs[0].node ? node
                                                         : NULL;
      if (read && node_reads_numbers(read) && read->sheet == mix.sheet && read->column == mix.column &&
          (!as_times || is_timed_by(inquiry, read)))
        return true;
    }
  }
  return false;
}

static void report_gaps(Inquiry *inquiry, Mix mix, Facts facts, const char *both) {
  if (inquiry->diagnostics->error_count > 0 ||
      column_names_an_adjustment(inquiry_heading(inquiry, mix.sheet, mix.column)) ||
      (inquiry->plan->sheets[mix.sheet].columns[mix.column].has_gaps &&
       !is_ranked_as_written(inquiry, mix, false)))
    return;
  facts.name = inquiry_find_heading(inquiry, column_names_a_round);
  if (facts.name.size == 0) facts.rule = words_of_column(inquiry, mix.sheet, mix.column);
  inquiry_stop(inquiry, location_of(inquiry, mix), facts,
               "%s; the first could be a gap behind the winner, or a time of its own", both);
}

/* In other columns of plain numbers, +3 beside 3 is a goal difference or a score over par. */
static void report_gaps_in_seconds(Inquiry *inquiry, Mix mix, Facts facts, const char *both) {
  if (is_ranked_as_written(inquiry, mix, true)) report_gaps(inquiry, mix, facts, both);
}

void check_time_gaps(Inquiry *inquiry) {
  find_mixes(inquiry, FORM_PLUS, FORM_FULL_TIME, report_gaps);
  find_mixes(inquiry, FORM_TIME_GAP, FORM_FULL_TIME, report_gaps);
  find_mixes(inquiry, FORM_TIME_GAP, FORM_NO_PLUS, report_gaps);
  find_mixes(inquiry, FORM_PLUS, FORM_NO_PLUS, report_gaps_in_seconds);
}

static void report_zones(Inquiry *inquiry, Mix mix, Facts facts, const char *both) {
  inquiry_stop(inquiry, location_of(inquiry, mix), facts,
               "%s; the first could be in that zone too, or in UTC; give it a zone", both);
}

void check_time_zones(Inquiry *inquiry) {
  find_mixes(inquiry, FORM_LOCAL_MOMENT, FORM_ZONED_MOMENT, report_zones);
}

void check_no_places(Inquiry *inquiry) {
  const Plan *plan = inquiry->plan;
  for (size_t contest = 0; contest < inquiry->entries->contest_count; contest++)
    if (inquiry->standings->ranking.contests[contest].placed_end >
        inquiry->standings->ranking.contests[contest].start)
      return;
  const bool *decides = inquiry_reached_from(inquiry, 0, 1);
  for (size_t id = 0; decides && id < plan->node_count; id++) {
    const Node *read = plan->nodes[id];
    if (!decides[id] || !node_reads_numbers(read) ||
        inquiry->log->columns[read->sheet][read->column].forms.has_number)
      continue;
    Example text = inquiry_needed_forms(inquiry, read->sheet, read->column)->examples[FORM_TEXT];
    if (text.line == 0) continue;
    Facts facts = plan_column_facts(plan, read->sheet, read->column);
    facts.cell = text.cell;
    facts.value = first_number_in(&inquiry->arena, text.cell, MARK_OPEN);
    if (facts.value.size == 0) facts.value = text_of("1");
    inquiry_stop(inquiry, context_cell_location(inquiry->context, read->sheet, read->column, text.line),
                 facts,
                 "number() finds no number in %s, only text such as %s, so nobody has a place; say what each "
                 "text is worth",
                 excerpt(words_of_column(inquiry, read->sheet, read->column)).text, quoted(text.cell).text);
    return;
  }
}
