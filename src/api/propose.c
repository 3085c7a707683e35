/* Rules for a sheet: for a program that asks, and in the error for rules that have no criterion. */
#include "propose/propose.h"

#include "api/objects.h"
#include "propose/tabs.h"

/* What the caller is shown comes first, so a pointer to it is one to the whole. */
typedef struct {
  podium_proposal shown;
  Proposal proposal;
} Proposer;

bool advise_rules(Tally *tally, Sheet *sheet, Diagnostic *failure) {
  Proposal proposal;
  bool ok = propose(&proposal, sheet, tally->rules, KIND_ANY, (Tabs){0});
  Text rules = buffer_text(&proposal.rules);
  for (size_t from = 0, at = 0; ok && proposal.has_criterion && at < rules.size; at++) {
    if (rules.bytes[at] != '\n') continue;
    if (at > from) diagnostic_add_fact(failure, "statement", text_slice(rules, from, at));
    from = at + 1;
  }
  diagnostic_add_fact(failure, "file", text_of(sheet_input(sheet)->name));
  buffer_free(&proposal.rules);
  /* Faults in the rows can wait until there are rules. */
  ok = (ok || tally->diagnostics.failure.message) && !tally->diagnostics.out_of_memory;
  diagnostics_free(&tally->diagnostics);
  tally->diagnostics = (Diagnostics){0};
  return ok;
}

static bool find_kind(const char *name, ContestKind *kind, podium_error *error) {
  for (*kind = 0; *kind < KIND_ANY; (*kind)++)
    if (name && strcmp(name, KIND_NAMES[*kind]) == 0) return true;
  return !name ||
         error_refuse(error, "there is no such kind of contest; give panel, league, race, ballot, totals "
                             "or formula");
}

/* Opens that tab alone, whichever the rules name. The series is the caller's to free. */
static bool open_tab(Tally *inner, const podium_input *input, Text name, Series **series, Sheet **sheet) {
  SheetOptions *options = &inner->options.sheet;
  const char *tab = arena_string(&inner->arena, name.bytes, name.size);
  bool known = false;
  options->sheets = NULL;
  options->sheet_count = 0;
  *sheet = NULL;
  *series = series_new(input->source, input->name);
  return tab && *series &&
         sheet_option_set(options, &inner->arena, &inner->diagnostics, "sheet", tab, &known) &&
         tally_open_sheet(inner, *series, sheet);
}

/* A tab that cannot be read, such as an empty one, is left with no rows. */
static void survey_tab(Tally *inner, const podium_input *input, TabSurvey *tab) {
  Series *series = NULL;
  Sheet *sheet = NULL;
  if (open_tab(inner, input, tab->name, &series, &sheet) && sheet)
    (void)tab_survey(tab, &inner->arena, sheet);
  sheet_close(sheet);
  series_free(series);
  bool out_of_memory = inner->diagnostics.out_of_memory;
  diagnostics_free(&inner->diagnostics);
  inner->diagnostics = (Diagnostics){.out_of_memory = out_of_memory};
}

/* Where there are several tabs to choose among, opens the one to propose from in place of the first. A
 * descriptor cannot be read again. */
static bool find_tabs(Tally *inner, const podium_input *input, Tabs *tabs, Series **series, Sheet **sheet) {
  const SheetOptions given = inner->options.sheet;
  bool are_named = given.sheet_count > 0 && !sheet_name_is_all(given.sheets[0]);
  size_t in_workbook = 0;
  const SheetTab *listed = series_tabs(*series, &in_workbook);
  if (in_workbook < 2 || (!input->source.path && input->source.fd >= 0) ||
      (are_named && given.sheet_count == 1))
    return true;
  size_t most = are_named ? given.sheet_count : in_workbook;
  TabSurvey *all = arena_zeroed(&inner->arena, most, sizeof *all);
  size_t count = 0;
  for (size_t i = 0; all && i < most; i++) {
    if (!are_named && listed[i].is_hidden) continue;
    Text name = are_named ? given.sheets[i] : text_of(listed[i].name);
    all[count].name = (Text){arena_string(&inner->arena, name.bytes, name.size), name.size};
    if (!all[count].name.bytes) return false;
    survey_tab(inner, input, &all[count++]);
  }
  if (inner->arena.failed || inner->diagnostics.out_of_memory) return false;
  if (count == 0) return true;
  const TabSurvey *best = tabs_pick(tabs, &inner->arena, all, count, are_named);
  if (given.sheet_count > 0 || count == 1) tabs->count = 0;
  sheet_close(*sheet);
  series_free(*series);
  return open_tab(inner, input, best->name, series, sheet) && !inner->arena.failed;
}

static bool look(Proposer *proposer, Tally *inner, const podium_input *input, ContestKind kind) {
  Series *series = series_new(input->source, input->name);
  Sheet *sheet = NULL;
  Tabs tabs = {0};
  bool ok = series && tally_open_sheet(inner, series, &sheet) &&
            find_tabs(inner, input, &tabs, &series, &sheet) &&
            (sheet || diagnostics_fail_as(&inner->diagnostics, "nothing-to-rank", PODIUM_BAD_DATA,
                                          (Location){.file = input->name},
                                          "there are no rows of scores, so there is nothing to rank")) &&
            propose(&proposer->proposal, sheet, inner->rules, kind, tabs);
  sheet_close(sheet);
  series_free(series);
  if (ok) {
    Proposal *proposal = &proposer->proposal;
    proposer->shown = (podium_proposal){KIND_NAMES[proposal->kind], buffer_string(&proposal->rules)};
    ok = !proposal->rules.failed;
  }
  inner->diagnostics.out_of_memory |= !ok && !inner->diagnostics.failure.message;
  return ok;
}

podium_proposal *podium_tally_propose(podium_tally *tally, podium_input *input, const char *kind,
                                      podium_error *error) {
  Proposer *proposer = input ? memory_zeroed(1, sizeof *proposer) : NULL;
  ContestKind wanted = KIND_ANY;
  bool ok = proposer
                ? check_not_begun(tally, "rules must be proposed", error) && find_kind(kind, &wanted, error)
                : error_no_memory(error);
  if (proposer && ok) {
    Tally inner = tally_for_a_look(tally);
    tally_enter(tally);
    ok = tally_leave(tally, &inner, look(proposer, &inner, input, wanted), error);
    tally_free(&inner);
  }
  podium_input_free(input);
  podium_proposal *proposal = (podium_proposal *)proposer;
  if (ok) return proposal;
  podium_proposal_free(proposal);
  return NULL;
}

void podium_proposal_free(podium_proposal *proposal) {
  if (proposal) buffer_free(&((Proposer *)proposal)->proposal.rules);
  memory_free(proposal);
}
