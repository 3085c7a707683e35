#include "read/choice.h"

#include "base/text/display.h"
#include "read/table/summary_labels.h"
#include "rules/syntax/quoting.h"

enum { SHEETS_LISTED = 20, SHEETS_IN_A_CURE = 5 };

typedef struct {
  Choice *choice;
  Arena *arena;
  const Candidate *candidates;
  size_t count;
  const SheetRequest *request;
} Chooser;

bool choice_needs_contents(const SheetOptions *options) {
  for (size_t i = 0; i < options->sheet_count; i++)
    if (sheet_name_is_all(options->sheets[i])) return true;
  return options->sheet_count == 0;
}

/* A sheet that is chosen twice is read once. */
static void take(Choice *choice, size_t candidate) {
  for (size_t i = 0; i < choice->count; i++)
    if (choice->items[i] == candidate) return;
  choice->items[choice->count++] = candidate;
}

/* Lists the chosen sheets, or all where `chosen` is NULL. */
static void print_names(Buffer *out, const Chooser *chooser, const Choice *chosen) {
  size_t count = chosen ? chosen->count : chooser->count;
  size_t listed = size_min(count, SHEETS_LISTED);
  for (size_t i = 0; i < listed; i++) {
    const Candidate *candidate = &chooser->candidates[chosen ? chosen->items[i] : i];
    buffer_add_joiner(out, i, listed + (listed < count));
    buffer_format(out, "%s%s", quoted(candidate->name).text, candidate->is_hidden ? " (hidden)" : "");
  }
  if (listed < count) buffer_format(out, " and %zu more", count - listed);
}

/* Records `message`, which it frees, with the list of sheets after it. */
static bool refuse(const Chooser *chooser, podium_status status, Buffer *message) {
  buffer_add_string(message, chooser->count == 1 ? "; the only sheet is " : "; the sheets are ");
  print_names(message, chooser, NULL);
  const char *text = buffer_string(message);
  if (!message->failed)
    diagnostics_fail_as(chooser->request->diagnostics, "no-such-sheet", status,
                        input_location(chooser->request->input, 0, 0), "%s", text);
  buffer_free(message);
  return false;
}

static bool take_named(const Chooser *chooser, Text name) {
  Text *texts = arena_array(chooser->arena, chooser->count, sizeof(Text));
  if (!texts) return false;
  for (size_t i = 0; i < chooser->count; i++) texts[i] = chooser->candidates[i].name;
  Names names;
  Names wanted;
  if (!names_init(&names, chooser->arena, texts, chooser->count) ||
      !names_init(&wanted, chooser->arena, &name, 1))
    return false;
  NameMatch match = names_find(&names, &wanted, 0);
  /* Names are matched trimmed, but "Marks " can stand beside "Marks". */
  for (size_t i = chooser->count; i-- > 0;)
    if (text_equal(texts[i], name)) match = (NameMatch){NAME_FOUND, .index = i};
  if (match.verdict == NAME_FOUND) {
    take(chooser->choice, match.index);
    return true;
  }
  Nearest nearest = {.wanted = name};
  for (size_t i = 0; i < chooser->count; i++) nearest_offer(&nearest, texts[i]);
  Buffer message = {0};
  buffer_format(&message, "there is no sheet %s", quoted(name).text);
  if (nearest_is_close(&nearest)) buffer_format(&message, " (did you mean %s?)", quoted(nearest.best).text);
  return refuse(chooser, PODIUM_BAD_REQUEST, &message);
}

static void take_fitting(const Chooser *chooser) {
  for (size_t i = 0; i < chooser->count; i++)
    if (chooser->candidates[i].fits) take(chooser->choice, i);
}

static bool take_nearest(const Chooser *chooser) {
  size_t best = 0;
  for (size_t i = 0; i < chooser->count; i++)
    if (chooser->candidates[i].merit > chooser->candidates[best].merit) best = i;
  take(chooser->choice, best);
  if (chooser->candidates[best].merit > 0) return true;
  Buffer message = {0};
  buffer_add_string(&message, "no visible sheet has any data");
  return refuse(chooser, PODIUM_BAD_DATA, &message);
}

static bool sums_up_others(const Chooser *chooser, size_t candidate) {
  Buffer scratch = {0};
  Text name = chooser->candidates[candidate].name;
  bool is_summary = summary_label(name, &scratch).kind == LABEL_TOTAL || text_is_word(name, "summary");
  chooser->arena->failed |= scratch.failed;
  buffer_free(&scratch);
  return is_summary;
}

/* The sheets that could count together. One that is called Total would count the others twice. */
static void quote_parts(const Chooser *chooser, Buffer *out) {
  const Choice *fitting = chooser->choice;
  size_t parts = 0;
  for (size_t i = 0; i < fitting->count; i++) parts += !sums_up_others(chooser, fitting->items[i]);
  if (parts == fitting->count && parts > SHEETS_IN_A_CURE) {
    quote_text(out, text_of("*"));
    return;
  }
  for (size_t i = 0; parts > 1 && i < fitting->count; i++) {
    if (sums_up_others(chooser, fitting->items[i])) continue;
    if (out->size > 0) buffer_add_string(out, ", ");
    quote_text(out, chooser->candidates[fitting->items[i]].name);
  }
}

static bool stop_for_several(const Chooser *chooser) {
  const Choice *fitting = chooser->choice;
  const Input *input = chooser->request->input;
  bool is_lookup = input->lookup.size > 0;
  Buffer names = {0};
  Buffer all = {0};
  print_names(&names, chooser, fitting);
  if (!is_lookup) quote_parts(chooser, &all);
  Facts facts = {.value = buffer_text(&all),
                 .cell = chooser->candidates[fitting->items[0]].name,
                 .other = chooser->candidates[fitting->items[1]].name,
                 .lookup = input->lookup};
  const char *listed = buffer_string(&names);
  if (!names.failed && !all.failed)
    doubt_stop(chooser->request->diagnostics, input->allowed, DOUBT_SEVERAL_SHEETS,
               input_location(input, 0, 0), facts,
               "the sheets %s each have the columns that the rules use; say %s", listed,
               is_lookup ? "which one is meant" : "whether they count together, or which one does");
  buffer_free(&names);
  buffer_free(&all);
  return false;
}

bool choice_make(Choice *choice, Arena *arena, const Candidate *candidates, size_t count,
                 const SheetRequest *request) {
  const SheetOptions *options = request->options;
  Chooser chooser = {choice, arena, candidates, count, request};
  *choice = (Choice){.items = arena_array(arena, count, sizeof(size_t))};
  if (!choice->items) return false;
  for (size_t i = 0; i < options->sheet_count; i++) {
    if (sheet_name_is_all(options->sheets[i]))
      take_fitting(&chooser);
    else if (!take_named(&chooser, options->sheets[i]))
      return false;
  }
  if (options->sheet_count == 0) take_fitting(&chooser);
  if (choice->count == 0) return take_nearest(&chooser);
  if (request->wants_any_sheet) choice->count = 1;
  return options->sheet_count > 0 || choice->count == 1 || stop_for_several(&chooser);
}
