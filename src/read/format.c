#include "read/format.h"

#include "read/json/json.h"

static bool is_zip(Text start) {
  return text_starts_with(start, "PK\x03\x04") || text_starts_with(start, "PK\x05\x06");
}

/* A heading may begin with a bracket too, as in "[Team]", so the character after it must fit as well. */
static bool begins_as_json(Text start) {
  start = text_trim(start);
  if (start.size == 0 || (start.bytes[0] != '[' && start.bytes[0] != '{')) return false;
  Text rest = text_trim(text_slice(start, 1, start.size));
  return rest.size == 0 ||
         (rest.bytes[0] != '\0' && strchr(start.bytes[0] == '[' ? "{[]\"" : "\"'}", rest.bytes[0]));
}

/* `is_whole` is false for a line that goes on past the bytes in hand. JSON within a cell of CSV has its
 * quotes doubled. */
static bool looks_like_object(Text line, bool is_whole) {
  if (!text_starts_with(line, "{") || (is_whole && line.bytes[line.size - 1] != '}')) return false;
  Text rest = text_trim(text_slice(line, 1, line.size));
  return text_starts_with(rest, "\"") && !text_starts_with(rest, "\"\"");
}

/* Such a file is JSON with a fault at its top, as where a program has logged a greeting first. */
static bool is_mostly_objects(Text start) {
  size_t lines = 0;
  size_t objects = 0;
  for (size_t from = 0, to = 0; from < start.size; from = ++to) {
    while (to < start.size && start.bytes[to] != '\n') to++;
    Text line = text_trim(text_slice(start, from, to));
    lines += line.size > 0;
    objects += looks_like_object(line, to < FORMAT_SNIFFED_BYTES);
  }
  return objects > 0 && 2 * objects >= lines;
}

static bool is_json(Text start) { return begins_as_json(start) || is_mostly_objects(start); }

static const InputFormat FORMATS[] = {
    {.name = "csv", .is_text = true},
    {.name = "tsv", .is_text = true, .separator = '\t'},
    {.name = "json", .recognises = is_json, .open = json_open, .is_text = true},
    {.name = "jsonl", .open = json_open, .is_text = true},
    {.name = "xlsx", .recognises = is_zip},
    {.name = "ods"},
};

static const char SAVE_AS[] = "save its table as CSV or .xlsx";
static const char UNPACK[] = "unpack it first, or compress it with gzip or zstd";

static const struct {
  const char *signature, *what, *cure;
} UNREADABLE[] = {
    {"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", "an old .xls workbook, or one locked with a password",
     "save it as .xlsx or CSV, without a password"},
    {"%PDF-", "a PDF", SAVE_AS},
    {"{\\rtf", "a rich text document", SAVE_AS},
    {"<?xml", "XML", SAVE_AS},
    {"<!DOCTYPE", "a web page", SAVE_AS},
    {"<html", "a web page", SAVE_AS},
    {"```json", "JSON in a Markdown fence", "remove the lines of backticks"},
    {"PAR1\x15", "a Parquet file",
     "rank it from Python, with podium.rank(\"FILE\", rules), or save its table as CSV or .xlsx"},
    {"SQLite format 3", "an SQLite database", SAVE_AS},
    {"\xFD\x37zXZ", "compressed with xz", UNPACK},
    {"BZh91AY&SY", "compressed with bzip2", UNPACK},
    {"7z\xBC\xAF\x27\x1C", "a 7-Zip archive", UNPACK},
    {"\x1F\x8B", "compressed twice", "unpack it once first"},
};

const InputFormat *format_named(const char *name) {
  for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
    if (text_is_word(text_of(name), FORMATS[i].name)) return &FORMATS[i];
  return NULL;
}

const InputFormat *format_recognise(Text start, bool is_text) {
  for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
    if (FORMATS[i].is_text == is_text && FORMATS[i].recognises && FORMATS[i].recognises(start))
      return &FORMATS[i];
  return NULL;
}

void format_print_names(Buffer *out) {
  for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
    buffer_add_joiner(out, i, COUNT_OF(FORMATS));
    buffer_add_string(out, FORMATS[i].name);
  }
}

bool format_check_signature(Text start, const Input *input, Diagnostics *diagnostics) {
  for (size_t i = 0; i < COUNT_OF(UNREADABLE); i++) {
    const char *signature = UNREADABLE[i].signature;
    if (text_is_word(text_slice(start, 0, size_min(start.size, strlen(signature))), signature))
      return diagnostics_fail_as(diagnostics, "unreadable-format", PODIUM_BAD_DATA,
                                 input_location(input, 0, 0), "this file is %s, which cannot be read; %s",
                                 UNREADABLE[i].what, UNREADABLE[i].cure);
  }
  return true;
}

/* An odd control character in a cell is the user's text. One byte in ten of a binary file is one. */
bool format_check_text(Text start, const Input *input, Diagnostics *diagnostics) {
  enum { FEWEST_CONTROLS = 8, BYTES_FOR_EACH = 20, ESCAPE = 0x1B };
  size_t controls = 0;
  bool on_first_line = true;
  bool header_has_nul = false;
  for (size_t i = 0; i < start.size; i++) {
    char c = start.bytes[i];
    on_first_line &= c != '\n' && c != '\r';
    header_has_nul |= on_first_line && c == '\0';
    controls += (unsigned char)c < ' ' && !ascii_is_space(c) && c != ESCAPE;
  }
  if (!header_has_nul && (controls < FEWEST_CONTROLS || controls * BYTES_FOR_EACH < start.size)) return true;
  return diagnostics_fail_as(
      diagnostics, "unreadable-format", PODIUM_BAD_DATA, input_location(input, 0, 0),
      "this is a binary file, not a score sheet; %s, or if it is text, name its encoding with %s", SAVE_AS,
      input_read_statement(input, "encoding NAME").text);
}
