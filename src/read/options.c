/* The options that overrule what is detected. */
#include "base/display.h"
#include "read/decode.h"
#include "read/format.h"
#include "read/scan.h"
#include "read/sheet.h"

typedef struct {
  SheetOptions *options;
  Arena *arena;
  Diagnostics *diagnostics;
  const char *option;
  Text value; /* It ends in NUL. */
} Setting;

static const struct {
  const char *word;
  char character;
} CHARACTER_NAMES[] = {{"tab", '\t'}, {"\\t", '\t'},  {"comma", ','}, {"semicolon", ';'}, {"bar", '|'},
                       {"pipe", '|'}, {"space", ' '}, {"point", '.'}, {"dot", '.'}};

static bool refuse(const Setting *setting, const char *expected) {
  return diagnostics_fail(setting->diagnostics, PODIUM_BAD_REQUEST, (Location){0}, "--%s takes %s, not %s",
                          setting->option, expected, quoted(setting->value).text);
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
  return setting->value.size > 0 ? keep(setting, &setting->options->sheet)
                                 : refuse(setting, "a sheet's name");
}

static bool set_separator(const Setting *setting) {
  char separator = character_of(setting->value);
  if (!separator_is_allowed(separator)) return refuse(setting, "one punctuation mark, such as ';', or tab");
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

static bool set_no_header(const Setting *setting) {
  setting->options->no_header = text_is_word(setting->value, "yes");
  return setting->options->no_header || text_is_word(setting->value, "no") || refuse(setting, "yes or no");
}

static const struct {
  const char *name;
  bool (*set)(const Setting *setting);
} OPTIONS[] = {{"from", set_format},        {"sheet", set_sheet},       {"separator", set_separator},
               {"decimal", set_decimal},    {"encoding", set_encoding}, {"header-row", set_header_row},
               {"no-header", set_no_header}};

bool sheet_option_set(SheetOptions *options, Arena *arena, Diagnostics *diagnostics, const char *option,
                      const char *value, bool *known) {
  Setting setting = {options, arena, diagnostics, option, text_of(value ? value : "")};
  for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) {
    *known = strcmp(option, OPTIONS[i].name) == 0;
    if (*known) return OPTIONS[i].set(&setting);
  }
  return true;
}
