#include "read/workbook/xml.h"

#include "base/text/display.h"
#include "number/read/scan.h"

enum { CHUNK_BYTES = 64 << 10, NESTING_LIMIT = 200, SEPARATOR = ' ' };

static const char *local_name(const char *name) {
  const char *separator = strrchr(name, SEPARATOR);
  return separator ? separator + 1 : name;
}

static bool damaged(const Xml *xml, const char *reason) {
  return zip_damaged(xml->zip, "%s cannot be read (%s)", excerpt(text_of(xml->part)).text, reason);
}

static void stop_unless(Xml *xml, bool ok) {
  if (ok) return;
  xml->failed = true;
  (void)XML_StopParser(xml->parser, XML_FALSE);
}

static void on_start(void *context, const char *name, const char **attributes) {
  Xml *xml = context;
  xml->unreported = 0;
  if (xml->failed) return;
  if (++xml->depth > NESTING_LIMIT)
    stop_unless(xml, damaged(xml, "it is nested more than 200 deep, the limit"));
  else if (xml->skipped_depth == 0)
    stop_unless(xml, xml->handlers->start(xml, (XmlElement){local_name(name), attributes}));
}

static void on_end(void *context, const char *name) {
  Xml *xml = context;
  if (xml->failed) return;
  if (xml->skipped_depth == 0 && xml->handlers->end)
    stop_unless(xml, xml->handlers->end(xml, local_name(name)));
  if (xml->depth-- == xml->skipped_depth) xml->skipped_depth = 0;
}

static void on_text(void *context, const char *bytes, int size) {
  Xml *xml = context;
  xml->unreported = 0;
  if (xml->failed || !xml->capture || xml->skipped_depth > 0) return;
  buffer_add(xml->capture, (Text){bytes, (size_t)size});
  stop_unless(xml, xml_check_room(xml, xml->capture, 0));
}

static void on_doctype(void *xml, const char *name, const char *system, const char *public, int has_subset) {
  (void)name;
  (void)system;
  (void)public;
  (void)has_subset;
  stop_unless(xml, damaged(xml, "it has a DOCTYPE, which no spreadsheet writes"));
}

bool xml_open(Xml *xml, Zip *zip, const char *part, const XmlHandlers *handlers, void *context) {
  *xml = (Xml){.context = context, .zip = zip, .part = part, .handlers = handlers};
  xml->parser = XML_ParserCreateNS(NULL, SEPARATOR);
  if (!xml->parser) return false;
  XML_SetUserData(xml->parser, xml);
  XML_SetElementHandler(xml->parser, on_start, on_end);
  XML_SetCharacterDataHandler(xml->parser, on_text);
  XML_SetStartDoctypeDeclHandler(xml->parser, on_doctype);
  return zip_start(zip, part);
}

static bool parse_chunk(Xml *xml, enum XML_Status *status) {
  if (xml->unreported > ROW_BYTES_LIMIT) return damaged(xml, "it has a tag larger than 16 MiB, the limit");
  /* expat reads a tag that was cut again from its start, so chunks grow with the tag. */
  size_t room = size_max(CHUNK_BYTES, xml->unreported);
  size_t got = 0;
  char *into = XML_GetBuffer(xml->parser, (int)room);
  if (!into || !zip_read(xml->zip, into, room, &got)) return false;
  xml->unreported += got;
  *status = XML_ParseBuffer(xml->parser, (int)got, got == 0);
  return true;
}

bool xml_run(Xml *xml) {
  while (!xml->ended) {
    enum XML_Status status = XML_STATUS_OK;
    if (xml->paused)
      status = XML_ResumeParser(xml->parser);
    else if (!parse_chunk(xml, &status))
      return false;
    if (status == XML_STATUS_ERROR) {
      enum XML_Error error = XML_GetErrorCode(xml->parser);
      return !xml->failed && error != XML_ERROR_NO_MEMORY && damaged(xml, XML_ErrorString(error));
    }
    xml->paused = status == XML_STATUS_SUSPENDED;
    if (xml->paused) break;
    XML_ParsingStatus progress;
    XML_GetParsingStatus(xml->parser, &progress);
    xml->ended = progress.parsing == XML_FINISHED || progress.finalBuffer;
  }
  return true;
}

void xml_close(Xml *xml) {
  if (xml->parser) XML_ParserFree(xml->parser);
  *xml = (Xml){0};
}

bool xml_read(Zip *zip, const char *part, const XmlHandlers *handlers, void *context) {
  Xml xml;
  bool ok = xml_open(&xml, zip, part, handlers, context) && xml_run(&xml);
  xml_close(&xml);
  return ok;
}

void xml_pause(Xml *xml) { (void)XML_StopParser(xml->parser, XML_TRUE); }

bool xml_skip(Xml *xml) {
  xml->skipped_depth = xml->depth;
  return true;
}

void xml_leave(Xml *xml, size_t depth) {
  if (xml->depth >= depth) xml->skipped_depth = depth;
}

bool xml_check_room(const Xml *xml, const Buffer *text, size_t more) {
  return !text->failed && (text->size + more <= ROW_BYTES_LIMIT ||
                           zip_refuse(xml->zip, "a cell is larger than 16 MiB, the limit for a row"));
}

const char *xml_attribute(XmlElement element, const char *name) {
  size_t size = strlen(name);
  for (const char **attribute = element.attributes; *attribute; attribute += 2) {
    size_t whole = strlen(*attribute);
    if (whole < size || !xml_is(*attribute + whole - size, name)) continue;
    if (whole == size || (*attribute)[whole - size - 1] == SEPARATOR || strchr(name, SEPARATOR))
      return attribute[1];
  }
  return NULL;
}

bool xml_flag(XmlElement element, const char *name) {
  const char *value = xml_attribute(element, name);
  return xml_is(value, "1") || xml_is(value, "true");
}

bool xml_count(const Xml *xml, XmlElement element, const char *name, size_t *value) {
  const char *string = xml_attribute(element, name);
  if (!string || !string[0]) return true;
  Text rest = text_of(string);
  Text digits = take_digits(&rest);
  *value = (size_t)digits_value(digits);
  return (digits.size > 0 && rest.size == 0) || damaged(xml, "a count in it is not a whole number");
}
