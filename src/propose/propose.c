#include "propose/propose.h"

#include "rules/column_roles.h"
#include "rules/syntax/quoting.h"

const char *const KIND_NAMES[KIND_ANY] = {"panel", "league", "race", "ballot", "totals", "formula"};

bool propose(Proposal *proposal, Sheet *sheet, const Rules *rules, ContestKind kind) {
  (void)rules;
  (void)kind;
  const Names *names = sheet_header(sheet);
  *proposal = (Proposal){.kind = KIND_TOTALS};
  bool has_entry = false;
  for (size_t at = 0; at < names->count; at++) {
    bool is_numeric = sheet_column_is_numeric(sheet, at);
    if (column_names_a_sender(names->folded[at]) || (is_numeric ? proposal->has_criterion : has_entry))
      continue;
    buffer_add_string(&proposal->rules, is_numeric ? "rank by sum(" : "entry   ");
    quote_name(&proposal->rules, names->names[at]);
    buffer_add_string(&proposal->rules, is_numeric ? ") as \"total\"\n" : "\n");
    *(is_numeric ? &proposal->has_criterion : &has_entry) = true;
  }
  return !proposal->rules.failed;
}
