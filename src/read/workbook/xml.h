/* One XML part of a workbook, read as it is unpacked. Elements go by their local names, since programs differ
 * in their prefixes, and strict OOXML in its namespaces. A DOCTYPE is refused, so no entity is ever expanded.
 */
#ifndef PODIUM_READ_WORKBOOK_XML_H
#define PODIUM_READ_WORKBOOK_XML_H

#include "read/stream/zip.h"

#include <expat.h>

typedef struct {
  const char *name;
  const char **attributes;
} XmlElement;

typedef struct Xml Xml;

/* Each returns false after a failure. `end` may be NULL. */
typedef struct {
  bool (*start)(Xml *xml, XmlElement element);
  bool (*end)(Xml *xml, const char *name);
} XmlHandlers;

/* Handlers use the first four members. */
struct Xml {
  void *context;
  Zip *zip;
  size_t depth;    /* Of the element that starts or ends; the root's is 1. */
  Buffer *capture; /* While it is set, text is appended to it. */
  bool ended;
  const char *part;
  const XmlHandlers *handlers;
  XML_Parser parser;
  size_t skipped_depth;
  size_t unreported; /* Bytes since the parser last found anything. */
  bool failed, paused;
};

/* The name must outlast the reading, and `xml` must stay where it is. Close it whatever the result. */
bool xml_open(Xml *xml, Zip *zip, const char *part, const XmlHandlers *handlers, void *context);

/* Reads until a handler pauses, or the part has `ended`. */
bool xml_run(Xml *xml);

/* Accepts a zeroed Xml, and leaves one. */
void xml_close(Xml *xml);

/* All three, for handlers that never pause. */
bool xml_read(Zip *zip, const char *part, const XmlHandlers *handlers, void *context);

/* For an `end` handler. */
void xml_pause(Xml *xml);

/* For a `start` handler: passes over the element's content and its end. Returns true. */
bool xml_skip(Xml *xml);

/* While it is paused: passes over the rest of the open element at this depth, if there is one. */
void xml_leave(Xml *xml, size_t depth);

/* Fails if `more` bytes would make the text too long for a row. */
bool xml_check_room(const Xml *xml, const Buffer *text, size_t more);

static inline bool xml_is(const char *name, const char *wanted) {
  return name && name[0] == wanted[0] && strcmp(name, wanted) == 0;
}

/* The value, or NULL. `name` is local, or begins with the end of a namespace: "office:1.0 value". */
const char *xml_attribute(XmlElement element, const char *name);

/* Whether the attribute is "1" or "true". */
bool xml_flag(XmlElement element, const char *name);

/* A whole number that is not negative, or INT32_MAX if it is more. An attribute that is missing or empty
 * leaves `value` as it is, and one that is no such number is a failure. */
bool xml_count(const Xml *xml, XmlElement element, const char *name, size_t *value);

#endif
