/* In xlsx a time, a date or a percentage is a plain number, and only its cell's number format tells. */
#include "read/workbook/xlsx.h"

enum { FORMATS_KNOWN = 1 << 16 };

/* Formats that go by number alone (ECMA-376 part 1, 18.8.30). A few of the East Asian ones are dates in one
 * country and times in another; as dates they serve both, since a date of less than a day is read as a time.
 */
static const struct {
  size_t first, last;
  ShownAs shown;
} BUILT_IN[] = {
    {9, 10, SHOWN_AS_PERCENT},   {14, 17, SHOWN_AS_DATE}, {18, 21, SHOWN_AS_TIME},
    {22, 22, SHOWN_AS_DATE},     {27, 31, SHOWN_AS_DATE}, {32, 33, SHOWN_AS_TIME},
    {34, 36, SHOWN_AS_DATE},     {45, 45, SHOWN_AS_TIME}, {46, 46, SHOWN_AS_DURATION},
    {47, 47, SHOWN_AS_TIME},     {50, 58, SHOWN_AS_DATE}, {71, 74, SHOWN_AS_DATE},
    {75, 76, SHOWN_AS_TIME},     {77, 77, SHOWN_AS_DATE}, {78, 78, SHOWN_AS_TIME},
    {79, 79, SHOWN_AS_DURATION}, {80, 80, SHOWN_AS_TIME}, {81, 81, SHOWN_AS_DATE},
};

typedef struct {
  Xlsx *xlsx;
  Buffer formats; /* A ShownAs for each format's number. */
} Styles;

/* What one section of a format code has in it. */
typedef struct {
  bool clock, calendar;
  bool day, early_m; /* An m before any h or s: a month, unless seconds follow and there is no day. */
} Fields;

/* The length of the literal text, colour, condition or locale that the code begins with, or 0. */
static size_t literal_length(const char *code) {
  if (strchr("\\_*", code[0])) return code[1] ? 2 : 1;
  if (code[0] != '"' && code[0] != '[') return 0;
  const char *end = strchr(code + 1, code[0] == '"' ? '"' : ']');
  return end ? (size_t)(end - code) + 1 : strlen(code);
}

static bool is_elapsed_time(const char *code) {
  size_t letters = code[0] == '[' ? strspn(code + 1, "hHmMsS") : 0;
  return letters > 0 && code[letters + 1] == ']';
}

static bool has_percent_sign(const char *code) {
  while (*code && *code != ';' && *code != '%') code += size_max(literal_length(code), 1);
  return *code == '%';
}

static ShownAs classify_section(const char *code) {
  Fields has = {0};
  for (size_t length = 0; *code && *code != ';'; code += length) {
    if (is_elapsed_time(code)) return SHOWN_AS_DURATION;
    length = literal_length(code);
    if (length > 0) continue;
    char letter = ascii_lower(*code);
    while (ascii_lower(code[length]) == letter) length++;
    /* After figures, as in 0.00 m, a letter is a unit. */
    bool begins_figures = strchr("0#?@", letter) || text_is_word((Text){code, strnlen(code, 7)}, "general");
    if (begins_figures && !(has.clock || has.calendar || has.day || has.early_m))
      return has_percent_sign(code) ? SHOWN_AS_PERCENT : SHOWN_AS_NUMBER;
    has.clock |= letter == 'h' || letter == 's';
    has.calendar |= letter == 'y' || ((letter == 'm' || letter == 'd') && length >= 3);
    has.day |= letter == 'd';
    has.early_m |= letter == 'm' && !has.clock;
  }
  if (has.calendar || (has.day && has.early_m)) return SHOWN_AS_DATE;
  if (has.clock) return SHOWN_AS_TIME;
  return has.day || has.early_m ? SHOWN_AS_DATE : SHOWN_AS_NUMBER;
}

/* Sections serve different values, and one may just hide a zero, as in [=0]"";mm:ss. So the first that shows
 * a time or a date speaks for all. */
static ShownAs classify(const char *code) {
  ShownAs shown = classify_section(code);
  for (; shown == SHOWN_AS_NUMBER && *code; code += size_max(literal_length(code), 1))
    if (*code == ';') shown = classify_section(code + 1);
  return shown;
}

static bool set_format(Styles *styles, size_t number, ShownAs shown) {
  Buffer *formats = &styles->formats;
  if (number >= formats->size) buffer_repeat(formats, SHOWN_AS_NUMBER, number + 1 - formats->size);
  if (!formats->failed) formats->bytes[number] = (char)shown;
  return !formats->failed;
}

static bool styles_start(Xml *xml, XmlElement element) {
  Styles *styles = xml->context;
  if (xml->depth < 3)
    return xml->depth == 1 || xml_is(element.name, "numFmts") || xml_is(element.name, "cellXfs") ||
           xml_skip(xml);
  size_t number = 0;
  if (!xml_count(xml, element, "numFmtId", &number)) return false;
  if (number >= FORMATS_KNOWN) return zip_damaged(xml->zip, "a style has the number format %zu", number);
  const char *code = xml_attribute(element, "formatCode");
  if (code && !set_format(styles, number, classify(code))) return false;
  if (xml_is(element.name, "xf"))
    buffer_add_byte(&styles->xlsx->styles,
                    (char)(number < styles->formats.size ? styles->formats.bytes[number] : SHOWN_AS_NUMBER));
  return !styles->xlsx->styles.failed && xml_skip(xml);
}

bool xlsx_read_styles(Xlsx *xlsx, const char *part) {
  static const XmlHandlers HANDLERS = {.start = styles_start};
  Styles styles = {.xlsx = xlsx};
  bool ok = true;
  for (size_t i = 0; i < COUNT_OF(BUILT_IN); i++)
    for (size_t number = BUILT_IN[i].first; number <= BUILT_IN[i].last; number++)
      ok = ok && set_format(&styles, number, BUILT_IN[i].shown);
  ok = ok && xml_read(xlsx->book->zip, part, &HANDLERS, &styles);
  buffer_free(&styles.formats);
  return ok;
}
