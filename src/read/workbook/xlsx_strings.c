#include "read/workbook/xlsx.h"

#include <stdlib.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

enum { ESCAPE_BYTES = 7, NO_ESCAPE = 0x10000 };

/* The UTF-16 unit of an escape at `at`. */
static uint32_t escaped_unit(const Buffer *text, size_t at) {
  if (at + ESCAPE_BYTES > text->size) return NO_ESCAPE;
  const char *escape = text->bytes + at;
  if (escape[0] != '_' || escape[1] != 'x' || escape[ESCAPE_BYTES - 1] != '_' ||
      strspn(escape + 2, "0123456789ABCDEFabcdef") != 4)
    return NO_ESCAPE;
  return (uint32_t)strtoul(escape + 2, NULL, 16);
}

/* No character is longer than its escape, so the text is rewritten in place. */
void xlsx_unescape(Buffer *text) {
  size_t size = 0;
  for (size_t at = 0; at < text->size;) {
    uint32_t character = escaped_unit(text, at);
    if (character == NO_ESCAPE) {
      text->bytes[size++] = text->bytes[at++];
      continue;
    }
    at += ESCAPE_BYTES;
    if (U16_IS_LEAD(character) && U16_IS_TRAIL(escaped_unit(text, at))) {
      character = (uint32_t)U16_GET_SUPPLEMENTARY(character, escaped_unit(text, at));
      at += ESCAPE_BYTES;
    }
    uint32_t whole = U_IS_SURROGATE(character) ? 0xFFFD : character;
    U8_APPEND_UNSAFE((uint8_t *)text->bytes, size, whole);
  }
  text->size = size;
}

/* Runs (r) hold text; phonetic runs (rPh) hold a reading of it, which is not part of the string. */
bool xlsx_start_in_string(Xml *xml, XmlElement element, Buffer *into) {
  if (xml_is(element.name, "t")) xml->capture = into;
  return xml->capture || xml_is(element.name, "r") || xml_skip(xml);
}

static bool strings_start(Xml *xml, XmlElement element) {
  Xlsx *xlsx = xml->context;
  if (xml->depth > 2) return xlsx_start_in_string(xml, element, &xlsx->saved);
  xlsx->saved.size = 0;
  return xml->depth == 1 || xml_is(element.name, "si") || xml_skip(xml);
}

static bool strings_end(Xml *xml, const char *name) {
  (void)name;
  Xlsx *xlsx = xml->context;
  XlsxStrings *strings = &xlsx->strings;
  xml->capture = NULL;
  if (xml->depth != 2) return true;
  xlsx_unescape(&xlsx->saved);
  buffer_add_buffer(&strings->text, &xlsx->saved);
  if (strings->text.failed ||
      !memory_grow(&strings->ends, &strings->capacity, strings->count + 1, sizeof(uint32_t)))
    return false;
  strings->ends[strings->count++] = (uint32_t)strings->text.size;
  return strings->text.size <= WORKBOOK_BYTES_LIMIT || zip_too_large(xml->zip);
}

bool xlsx_read_strings(Xlsx *xlsx, const char *part) {
  static const XmlHandlers HANDLERS = {strings_start, strings_end};
  return xml_read(xlsx->book->zip, part, &HANDLERS, xlsx);
}
