#include "tally/faults/forms.h"

/* Each pair is one currency. */
static const char *const CURRENCY_NAMES[][2] = {
    {"EUR", "€"}, {"GBP", "£"}, {"USD", "$"}, {"US$", "$"}, {"kr.", "kr"}};

static Text usual_sign(Text sign) {
  for (size_t i = 0; i < COUNT_OF(CURRENCY_NAMES); i++)
    if (text_is_word(sign, CURRENCY_NAMES[i][0])) return text_of(CURRENCY_NAMES[i][1]);
  return sign;
}

static bool comes_before(const Example *seen, const Example *known) {
  return seen->line != 0 && (known->line == 0 || seen->line < known->line ||
                             (seen->line == known->line && text_compare(seen->cell, known->cell) < 0));
}

static Example keep(WarningLog *log, Example seen) {
  return (Example){seen.line, log_keep(log, seen.cell), log_keep(log, seen.sign)};
}

static void offer(WarningLog *log, Forms *forms, Form form, Example seen) {
  if (comes_before(&seen, &forms->examples[form])) forms->examples[form] = keep(log, seen);
}

/* Keeps the first cell with a currency, and the first with a different one. */
static void offer_currency(WarningLog *log, Forms *forms, Example seen) {
  Example *first = &forms->examples[FORM_CURRENCY];
  bool differs = !text_equal(seen.sign, first->sign);
  if (!comes_before(&seen, first)) {
    if (differs) offer(log, forms, FORM_OTHER_CURRENCY, seen);
    return;
  }
  if (differs) forms->examples[FORM_OTHER_CURRENCY] = *first;
  *first = keep(log, seen);
}

void forms_note(WarningLog *log, const Node *read, Cell cell, Line line, Typed typed) {
  Forms *forms = &log->columns[read->sheet][read->column].forms;
  Example seen = {line, cell_text(cell), usual_sign(typed.currency)};
  if (typed.verdict != TYPED_NUMBER) {
    offer(log, forms, FORM_TEXT, seen);
    return;
  }
  forms->has_number = true;
  if (column_is_treated_to(node_column(log->context->plan, read), cell)) return;
  int sign = number_sign(typed.value);
  if (typed.has_plus) offer(log, forms, typed.is_time ? FORM_TIME_GAP : FORM_PLUS, seen);
  /* Nothing is the same in any unit, so a 0 mixes with anything. */
  if (sign == 0 && typed.is_time) offer(log, forms, FORM_ZERO_TIME, seen);
  if (sign == 0) return;
  if (!typed.has_plus && sign > 0) offer(log, forms, typed.is_time ? FORM_FULL_TIME : FORM_NO_PLUS, seen);
  if (typed.currency.size > 0) offer_currency(log, forms, seen);
  /* A program writes 80% as 0.8. */
  bool is_share = cell.kind == CELL_PLAIN && number_compare(typed.value, number_whole(1)) <= 0;
  if (typed.is_percent || !is_share) offer(log, forms, typed.is_percent ? FORM_PERCENT : FORM_BARE, seen);
}

/* A moment with no zone is taken as UTC, so it mixes with one that says UTC. */
void forms_note_moment(WarningLog *log, const Node *read, Cell cell, Line line) {
  const char *time = memchr(cell.bytes, ':', cell.size);
  const char *end = cell.bytes + cell.size;
  if (!time || ascii_lower(end[-1]) == 'z') return;
  const char *zone = time;
  while (zone < end && *zone != '+' && *zone != '-') zone++;
  bool is_utc = zone < end;
  for (const char *digit = zone; digit < end; digit++) is_utc &= *digit < '1' || *digit > '9';
  if (!is_utc)
    offer(log, &log->columns[read->sheet][read->column].forms,
          zone < end ? FORM_ZONED_MOMENT : FORM_LOCAL_MOMENT,
          (Example){.line = line, .cell = cell_text(cell)});
}

void forms_merge(WarningLog *log, Forms *forms, const Forms *other) {
  forms->has_number |= other->has_number;
  for (Form form = 0; form < FORM_COUNT; form++) {
    if (form == FORM_CURRENCY || form == FORM_OTHER_CURRENCY)
      offer_currency(log, forms, other->examples[form]);
    else
      offer(log, forms, form, other->examples[form]);
  }
}
