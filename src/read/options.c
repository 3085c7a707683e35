#include "read/options.h"

#include "base/text/display.h"
#include "read/delimited/scan.h"
#include "read/format.h"
#include "read/options_in_rules.h"
#include "read/stream/decode.h"

typedef struct {
  SheetOptions *options;
  Arena *arena;
  Diagnostics *diagnostics;
  const char *option;
  Text value;               /* It ends in NUL. */
  const ReadOption *stated; /* Where the rules give it; otherwise NULL. */
} Setting;

static const struct {
  const char *word;
  char character;
} CHARACTER_NAMES[] = {{"tab", '\t'}, {"\\t", '\t'},  {"comma", ','}, {"semicolon", ';'}, {"bar", '|'},
                       {"pipe", '|'}, {"space", ' '}, {"point", '.'}, {"dot", '.'}};

/* A switch needs no value, and then has "yes". */
static bool is_bare(const ReadOption *stated) {
  return stated && span_text(stated->span).size == strlen(stated->option);
}

static bool refuse(const Setting *setting, const char *expected) {
  if (is_bare(setting->stated))
    return span_fail(setting->diagnostics, setting->stated->span, "%s needs a value after it: %s",
                     setting->option, expected);
  if (setting->stated)
    return span_fail(setting->diagnostics, setting->stated->span, "%s takes %s, not %s", setting->option,
                     expected, quoted(setting->value).text);
  return diagnostics_fail_as(setting->diagnostics, "bad-read-option", PODIUM_BAD_REQUEST, (Location){0},
                             "%s takes %s, not %s", setting->option, expected, quoted(setting->value).text);
}

static bool keep(const Setting *setting, const char **value) {
  *value = arena_string(setting->arena, setting->value.bytes, setting->value.size);
  return *value != NULL;
}

/* 0 where the value is neither one character nor the name of one. */
static char character_of(Text value) {
  if (value.size == 1) return value.bytes[0];
  for (size_t i = 0; i < COUNT_OF(CHARACTER_NAMES); i++)
    if (text_is_word(value, CHARACTER_NAMES[i].word)) return CHARACTER_NAMES[i].character;
  return '\0';
}

static bool set_format(const Setting *setting) {
  if (format_named(setting->value.bytes)) return keep(setting, &setting->options->format);
  Buffer expected = {0};
  buffer_add_string(&expected, "one of ");
  format_print_names(&expected);
  const char *names = buffer_string(&expected);
  if (!expected.failed) refuse(setting, names);
  buffer_free(&expected);
  return false;
}

static bool set_sheet(const Setting *setting) {
  SheetOptions *options = setting->options;
  if (setting->value.size == 0 || is_bare(setting->stated)) return refuse(setting, "a sheet's name");
  if (setting->stated && setting->stated->sheet > 0 &&
      (options->sheet_count > 0 || sheet_name_is_all(setting->value)))
    return span_fail(setting->diagnostics, setting->stated->span,
                     "a lookup is read from one sheet; name that one, or write a lookup for each");
  Text *name = arena_push(setting->arena, &options->sheets, &options->sheet_count, sizeof *name);
  if (name) name->size = setting->value.size;
  return name && keep(setting, &name->bytes);
}

static bool set_separator(const Setting *setting) {
  char separator = character_of(setting->value);
  if (!separator_is_allowed(separator))
    return refuse(setting, setting->stated ? "one punctuation mark, such as \";\", or tab"
                                           : "one punctuation mark, such as ';', or tab");
  setting->options->separator = separator;
  return true;
}

static bool set_decimal(const Setting *setting) {
  char mark = character_of(setting->value);
  if (mark != '.' && mark != ',') return refuse(setting, "a point (.) or a comma (,)");
  setting->options->decimal = mark == '.' ? MARK_POINT : MARK_COMMA;
  return true;
}

static bool set_encoding(const Setting *setting) {
  bool known = false;
  if (!decode_knows(setting->value.bytes, &known)) return false;
  return known ? keep(setting, &setting->options->encoding)
               : refuse(setting, "an encoding's name, such as utf-8, windows-1250 or shift_jis");
}

static bool set_header_row(const Setting *setting) {
  enum { MOST_DIGITS = 12 };
  Text value = setting->value;
  uint64_t row = 0;
  size_t at = 0;
  for (; at < size_min(value.size, MOST_DIGITS) && ascii_is_digit(value.bytes[at]); at++)
    row = row * 10 + (uint64_t)(value.bytes[at] - '0');
  if (at < value.size || row == 0) return refuse(setting, "a row's number, from 1");
  setting->options->header_row = row;
  return true;
}

static bool set_switch(const Setting *setting, bool *is_on) {
  *is_on = text_is_word(setting->value, "yes");
  return *is_on || text_is_word(setting->value, "no") || refuse(setting, "yes or no");
}

static bool set_no_header(const Setting *setting) {
  return set_switch(setting, &setting->options->no_header);
}

static bool set_keep_last_row(const Setting *setting) {
  return set_switch(setting, &setting->options->keeps_last_row);
}

static const struct {
  const char *name;
  bool (*set)(const Setting *setting);
} OPTIONS[] = {{"from", set_format},         {"sheet", set_sheet},
               {"separator", set_separator}, {"decimal", set_decimal},
               {"encoding", set_encoding},   {"header-row", set_header_row},
               {"no-header", set_no_header}, {"keep-last-row", set_keep_last_row}};

/* Its number, or COUNT_OF(OPTIONS). */
static size_t find_option(const char *name) {
  size_t found = 0;
  while (found < COUNT_OF(OPTIONS) && strcmp(name, OPTIONS[found].name) != 0) found++;
  return found;
}

bool sheet_option_set(SheetOptions *options, Arena *arena, Diagnostics *diagnostics, const char *option,
                      const char *value, bool *known) {
  size_t found = find_option(option);
  *known = found < COUNT_OF(OPTIONS);
  if (!*known) return true;
  options->given |= 1U << found;
  return OPTIONS[found].set(
      &(Setting){options, arena, diagnostics, option, text_of(value ? value : ""), NULL});
}

static bool refuse_option(const ReadOption *stated, Diagnostics *diagnostics) {
  Nearest nearest = {.wanted = text_of(stated->option)};
  Span span = {stated->span.part, stated->span.start, stated->span.start + (uint32_t)nearest.wanted.size};
  Buffer names = {0};
  for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) {
    nearest_offer(&nearest, text_of(OPTIONS[i].name));
    buffer_add_joiner(&names, i, COUNT_OF(OPTIONS));
    buffer_add_string(&names, OPTIONS[i].name);
  }
  const char *all = buffer_string(&names);
  if (nearest_is_close(&nearest))
    span_fail(diagnostics, span, "`read` has no option %s; did you mean %s?", quoted(nearest.wanted).text,
              nearest.best.bytes);
  else if (!names.failed)
    span_fail(diagnostics, span, "`read` has no option %s; it has %s", quoted(nearest.wanted).text, all);
  buffer_free(&names);
  return false;
}

/* Sheets add up within one part of the rules, and a later part replaces them. */
bool sheet_options_take_rules(SheetOptions *options, Arena *arena, Diagnostics *diagnostics,
                              const Rules *rules, size_t sheet) {
  Span latest[COUNT_OF(OPTIONS)] = {0};
  for (size_t i = 0; i < rules->read_option_count; i++) {
    const ReadOption *stated = &rules->read_options[i];
    if (stated->sheet != sheet) continue;
    size_t found = find_option(stated->option);
    if (found == COUNT_OF(OPTIONS)) return refuse_option(stated, diagnostics);
    if (options->given >> found & 1) continue;
    bool is_same_part = latest[found].part == stated->span.part;
    if (OPTIONS[found].set != set_sheet && is_same_part && latest[found].start == stated->span.start)
      return span_fail(diagnostics, stated->span, "%s takes one value; remove the others", stated->option);
    if (OPTIONS[found].set == set_sheet && !is_same_part) {
      options->sheets = NULL;
      options->sheet_count = 0;
    }
    latest[found] = stated->span;
    if (!OPTIONS[found].set(
            &(Setting){options, arena, diagnostics, stated->option, text_of(stated->value), stated}))
      return false;
  }
  return true;
}

bool sheet_options_check_rules(const Rules *rules, Diagnostics *diagnostics) {
  Arena arena = {0};
  bool ok = true;
  for (size_t sheet = 0; ok && sheet <= rules->lookup_count; sheet++)
    ok = sheet_options_take_rules(&(SheetOptions){0}, &arena, diagnostics, rules, sheet);
  arena_free(&arena);
  return ok;
}
