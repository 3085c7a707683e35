#include "tally/late_keys.h"

#include "base/text/display.h"
#include "rules/plan/bind.h"

bool late_keys_expect(Names *expected, Arena *arena, const Plan *plan) {
  const PlanSheet *sheet = &plan->sheets[0];
  const Names *wanted = &plan->rules->wanted[0].names;
  Text *texts = arena_array(arena, sheet->column_count + wanted->count, sizeof *texts);
  if (!texts) return false;
  for (size_t i = 0; i < sheet->column_count; i++)
    texts[i] = sheet->header->names[sheet->columns[i].position];
  for (size_t i = 0; i < wanted->count; i++) texts[sheet->column_count + i] = wanted->names[i];
  return names_init(expected, arena, texts, sheet->column_count + wanted->count);
}

bool late_keys_check_ranges(const Plan *plan, const Sheet *sheet, Diagnostics *diagnostics) {
  for (size_t i = 0; i < plan->range_count; i++) {
    PlanRange range = plan->ranges[i];
    if (sheet_column_is_lacking(sheet, range.last))
      return span_fail(diagnostics, range.span,
                       "the first rows of %s have no key %s, so this range has no end; correct the name, or "
                       "list the columns one by one",
                       excerpt(text_of(sheet_input(sheet)->name)).text,
                       quoted(sheet_header(sheet)->names[range.last]).text);
  }
  return true;
}

/* Each key of these inputs, once. */
static bool unite_keys(Names *united, Arena *arena, Input *const *inputs, size_t input_count) {
  size_t count = 0;
  for (size_t i = 0; i < input_count; i++) count += inputs[i]->keys.count;
  Text *texts = arena_array(arena, count, sizeof *texts);
  if (!texts) return false;
  count = 0;
  for (size_t i = 0; i < input_count; i++)
    for (size_t k = 0; k < inputs[i]->keys.count; k++) texts[count++] = inputs[i]->keys.names[k];
  Names all;
  if (!names_init(&all, arena, texts, count)) return false;
  count = 0;
  for (size_t i = 0; i < all.count; i++) {
    size_t cursor = 0;
    size_t first = 0;
    if (names_next_alike(&all, all.folded[i], &cursor, &first) && first == i) texts[count++] = all.names[i];
  }
  return names_init(united, arena, texts, count);
}

static bool has_any_key(const Input *input, const Names *expected) {
  for (size_t i = 0; i < expected->count; i++)
    if (names_find(&input->keys, expected, i).verdict != NAME_MISSING) return true;
  return false;
}

/* Such a file would be read as blank rows, and be lost in silence. */
static bool check_other_keys(const Plan *plan, Input *const *inputs, size_t count, Diagnostics *diagnostics) {
  Arena arena = {0};
  Names expected;
  bool ok = late_keys_expect(&expected, &arena, plan);
  for (size_t i = 0; ok && i < count; i++)
    if (inputs[i]->keys.count > 0 && !has_any_key(inputs[i], &expected))
      (void)doubt_stop(diagnostics, inputs[i]->allowed, DOUBT_OTHER_KEYS, input_location(inputs[i], 0, 0),
                       (Facts){0},
                       "this file has the key %s, but none that the rules use, so nothing in it would count; "
                       "mend it, or leave it out",
                       quoted(inputs[i]->keys.names[0]).text);
  arena_free(&arena);
  return ok;
}

static bool check_lacking_keys(const Rules *rules, size_t sheet, Input *const *inputs, size_t count,
                               Diagnostics *diagnostics) {
  /* Any other input has had to show its columns. */
  for (size_t i = 0; i < count; i++)
    if (!inputs[i]->is_json) return true;
  Arena arena = {0};
  Names keys;
  SheetHeader header = {&keys, count == 1 ? input_location(inputs[0], 0, 0) : (Location){0}};
  bool ok = unite_keys(&keys, &arena, inputs, count) && bind_check_names(rules, sheet, header, diagnostics);
  arena_free(&arena);
  return ok;
}

bool late_keys_check(const TallyContext *context, size_t sheet, Diagnostics *diagnostics) {
  const Rules *rules = context->plan->rules;
  Input *const *inputs = context->inputs + (sheet > 0 ? sheet - 1 : rules->lookup_count);
  size_t count = sheet > 0 ? 1 : context->input_count - rules->lookup_count;
  return check_lacking_keys(rules, sheet, inputs, count, diagnostics) &&
         (count == 1 || check_other_keys(context->plan, inputs, count, diagnostics));
}
