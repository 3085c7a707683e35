#include "api/objects.h"
#include "read/options_in_rules.h"
#include "rules/builtin.h"

podium_rules *podium_rules_new(podium_error *error) {
  podium_rules *rules = memory_zeroed(1, sizeof *rules);
  if (rules && rules_init(&rules->rules)) return rules;
  podium_rules_free(rules);
  (void)error_no_memory(error);
  return NULL;
}

void podium_rules_free(podium_rules *rules) {
  if (rules) rules_free(&rules->rules);
  memory_free(rules);
}

static bool check_open(const podium_rules *rules, podium_error *error) {
  return (!rules->has_failed && !rules->rules.is_compiled) ||
         error_refuse(error, "these rules %s; make new ones",
                      rules->has_failed ? "have failed" : "are compiled already");
}

static bool conclude(podium_rules *rules, bool ok, Diagnostics *diagnostics, podium_error *error) {
  diagnostics->out_of_memory |= rules->rules.arena.failed;
  rules->has_failed = !ok || diagnostics_status(diagnostics) != PODIUM_OK;
  if (rules->has_failed) (void)error_from(error, diagnostics);
  diagnostics_free(diagnostics);
  return !rules->has_failed;
}

bool podium_rules_add(podium_rules *rules, const char *name, const char *text, size_t size,
                      podium_error *error) {
  Diagnostics diagnostics = {0};
  return check_open(rules, error) &&
         conclude(rules, rules_add(&rules->rules, name, (Text){text, size}, false, &diagnostics),
                  &diagnostics, error);
}

bool podium_rules_add_criterion(podium_rules *rules, const char *name, const char *criterion,
                                podium_error *error) {
  Diagnostics diagnostics = {0};
  return check_open(rules, error) &&
         conclude(rules, rules_add(&rules->rules, name, text_of(criterion), true, &diagnostics), &diagnostics,
                  error);
}

bool podium_rules_compile(podium_rules *rules, podium_error *error) {
  Diagnostics diagnostics = {0};
  return check_open(rules, error) && conclude(rules,
                                              rules_compile(&rules->rules, &diagnostics) &&
                                                  sheet_options_check_rules(&rules->rules, &diagnostics),
                                              &diagnostics, error);
}

const char *podium_builtin_name(size_t index) { return builtin_at(index) ? builtin_at(index)->name : NULL; }

const char *podium_builtin_text(const char *name) {
  for (size_t i = 0; builtin_at(i); i++)
    if (strcmp(builtin_at(i)->name, name) == 0) return builtin_at(i)->text;
  return NULL;
}
