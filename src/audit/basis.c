/* What an audit rests on: the parts that do not apply, and the fingerprints of what was read. */
#include "audit/auditor.h"

#include <sha2.h>

bool auditor_list_omissions(Auditor *auditor) {
  Audit *audit = auditor->audit;
  bool has_marks = auditor->measures.count > 0;
  const struct {
    bool applies;
    const char *code, *message;
  } parts[] = {
      {!auditor->plan->judge && !audit->judges_are_columns, "no-judge",
       "Nothing about judges was checked. If the sheet has them, name their column with `judge COLUMN`, or "
       "aggregate a column for each, as in mean(J1..J5)."},
      {!has_marks, "no-marks",
       "Numbers of marks, missing and outlying marks, and offsets were not checked. They need a first "
       "criterion that "
       "aggregates marks, such as mean(score)."},
      {has_marks && !auditor->by_mean, "no-total",
       "The entries were not ranked again by the mean. That needs a first criterion that is a total, such as "
       "sum(score)."},
  };
  audit->omissions = arena_array(&audit->arena, COUNT_OF(parts), sizeof(Omission));
  for (size_t i = 0; audit->omissions && i < COUNT_OF(parts); i++)
    if (parts[i].applies)
      audit->omissions[audit->omission_count++] = (Omission){parts[i].code, text_of(parts[i].message)};
  return audit->omissions;
}

bool auditor_list_fingerprints(Auditor *auditor) {
  Audit *audit = auditor->audit;
  const TallyContext *context = auditor->frame->context;
  const Rules *rules = auditor->plan->rules;
  audit->fingerprints =
      arena_zeroed(&audit->arena, context->input_count + rules->part_count, sizeof(Fingerprint));
  if (!audit->fingerprints) return false;
  for (size_t i = 0; i < context->input_count; i++) {
    size_t index = (i + rules->lookup_count) % context->input_count; /* The scores first. */
    if (context_repeats_file(context, context->inputs[index])) continue;
    Fingerprint *print = &audit->fingerprints[audit->fingerprint_count++];
    *print = (Fingerprint){.role = index < rules->lookup_count ? "lookup" : "scores",
                           .name = context->inputs[index]->name};
    memcpy(print->sha256, context->inputs[index]->sha256, sizeof print->sha256);
  }
  for (size_t i = 0; i < rules->part_count; i++) {
    Text saved = rules->parts[i]->saved;
    Fingerprint *print = &audit->fingerprints[audit->fingerprint_count++];
    *print = (Fingerprint){.role = "rules", .name = rules->parts[i]->name};
    (void)SHA256Data((const uint8_t *)saved.bytes, saved.size, print->sha256);
  }
  return true;
}
