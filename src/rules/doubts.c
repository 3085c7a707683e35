#include "rules/doubts.h"

#include "base/memory.h"
#include "base/text/display.h"
#include "rules/syntax/quoting.h"

#include <assert.h>

/* A cure that is longer than this is of no use to a person, and is not offered. */
enum { MOST_CURES = 4, LONGEST_CURE = 2000 };

typedef enum { CAN_ALLOW, TWO_READINGS, NO_READING } Allowance;

static const struct {
  const char *code;
  podium_status status;
  Allowance allowance;
  const char *cures[MOST_CURES];
} DOUBTS[] = {
#define DOUBT(name, code, status, allowance, check, ...) {code, status, allowance, {__VA_ARGS__}},
#include "rules/doubt_table.h"
#undef DOUBT
};

static_assert(DOUBT_COUNT <= 8 * sizeof(DoubtSet), "a DoubtSet has a bit for each doubt");

const char *doubt_code(Doubt doubt) { return DOUBTS[doubt].code; }

bool doubt_can_be_allowed(Doubt doubt) { return DOUBTS[doubt].allowance == CAN_ALLOW; }

static bool take_slot(const char **pattern, const char *slot) {
  bool is_there = text_starts_with(text_of(*pattern), slot);
  if (is_there) *pattern += strlen(slot);
  return is_there;
}

static bool add_fact(Buffer *out, Text fact, void (*add)(Buffer *out, Text fact)) {
  if (fact.size > 0) add(out, fact);
  return fact.size > 0;
}

static bool add_column(Buffer *out, const Facts *facts) {
  if (facts->in_lookup && add_fact(out, facts->lookup, quote_name)) buffer_add_byte(out, '.');
  return add_fact(out, facts->column, quote_name);
}

static bool add_clause(Buffer *out, const char *keyword, Text name) {
  if (name.size > 0) buffer_format(out, " %s ", keyword);
  (void)add_fact(out, name, quote_name);
  return true;
}

/* Fills the slot that `*pattern` begins with, and moves past it. False where its fact is missing. */
static bool fill_slot(const char **pattern, const Facts *facts, Buffer *out) {
  if (take_slot(pattern, "{cell}")) return add_fact(out, facts->cell, quote_text);
  if (take_slot(pattern, "{other}")) return add_fact(out, facts->other, quote_text);
  if (take_slot(pattern, "{column}")) return add_column(out, facts);
  if (take_slot(pattern, "{name}")) return add_fact(out, facts->name, quote_name);
  if (take_slot(pattern, "{value}")) return add_fact(out, facts->value, buffer_add);
  if (take_slot(pattern, "{rule}")) return add_fact(out, facts->rule, buffer_add);
  if (take_slot(pattern, "{for}")) return add_clause(out, "for", facts->lookup);
  if (take_slot(pattern, "{in}")) return add_clause(out, "in", facts->column);
  assert(false); /* A cure has only the slots that Facts lists. */
  return false;
}

/* A cure is pasted as it is shown, so one that would have to be shown otherwise is not offered. */
static bool can_be_shown(Text cure) {
  if (!cure.bytes) return false;
  Buffer shown = {0};
  display_add(&shown, cure);
  bool is_same = shown.failed || text_equal(buffer_text(&shown), cure);
  buffer_free(&shown);
  return is_same && cure.size <= LONGEST_CURE;
}

static bool add_cure(const char *pattern, const Facts *facts, Buffer *out) {
  size_t start = out->size;
  bool is_whole = !(facts->in_lookup && text_starts_with(text_of(pattern), "treat "));
  while (is_whole && *pattern) {
    if (*pattern == '{')
      is_whole = fill_slot(&pattern, facts, out);
    else
      buffer_add_byte(out, *pattern++);
  }
  if (out->failed) return false;
  is_whole = is_whole && can_be_shown(text_slice(buffer_text(out), start, out->size));
  if (is_whole) buffer_add_byte(out, '\0');
  if (!is_whole) out->size = start;
  return is_whole;
}

static Diagnostic describe(Doubt doubt, Location at, const Facts *facts, Buffer *message, bool offers_allow) {
  Diagnostic diagnostic = {
      .at = at, .code = DOUBTS[doubt].code, .lines = {at.line}, .line_count = at.line > 0};
  buffer_add_byte(message, '\0');
  for (size_t i = 0; i < MOST_CURES && DOUBTS[doubt].cures[i]; i++)
    diagnostic.cure_count += add_cure(DOUBTS[doubt].cures[i], facts, message);
  if (offers_allow && doubt_can_be_allowed(doubt))
    diagnostic.cure_count += add_cure("allow {value}", &(Facts){.value = text_of(diagnostic.code)}, message);
  diagnostic.message = message->bytes;
  return diagnostic;
}

Diagnostic doubt_describe(Doubt doubt, Location at, Facts facts, const char *message) {
  Buffer words = {0};
  buffer_add_string(&words, message);
  return describe(doubt, at, &facts, &words, true);
}

bool doubt_stop(Diagnostics *diagnostics, DoubtSet allowed, Doubt doubt, Location at, Facts facts,
                const char *format, ...) {
  podium_status status = DOUBTS[doubt].status;
  assert(status != PODIUM_OK);
  if (doubt_is_in(allowed, doubt)) return true;
  if (status == PODIUM_BAD_DATA && !diagnostics_admits(diagnostics, at)) return false;
  Buffer message = {0};
  va_list arguments;
  va_start(arguments, format);
  message_vformat(&message, format, arguments);
  va_end(arguments);
  Diagnostic stop = describe(doubt, at, &facts, &message, true);
  if (status == PODIUM_BAD_DATA)
    diagnostics_add_error(diagnostics, stop);
  else
    diagnostics_add_failure(diagnostics, status, stop);
  return false;
}

Diagnostic *doubt_warn(Diagnostics *diagnostics, Doubt doubt, Location at, Facts facts, const char *format,
                       ...) {
  Buffer message = {0};
  va_list arguments;
  va_start(arguments, format);
  message_vformat(&message, format, arguments);
  va_end(arguments);
  return diagnostics_add_warning(diagnostics, describe(doubt, at, &facts, &message, false));
}
