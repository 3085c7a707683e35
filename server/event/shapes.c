#include "event/shapes.h"

#include <stdio.h>
#include <string.h>
#include <unicode/ustring.h>
#include <workbench.h>

typedef enum {
  TEXT,
  NAME, /* Text that is not blank. */
  ID,
  ID_OR_NONE,
  WORD, /* One of the names of its `parts`. */
  FLAG,
  NUMBER,
  LIST,   /* Of what its one part says. */
  MAP,    /* Likewise, with ids for keys. */
  OBJECT, /* Its parts are its members. */
  RECORD, /* A change's value, whose shape goes by the change's kind. */
  OPAQUE, /* An object that the server only passes on. */
} Type;

typedef enum { REQUIRED, OPTIONAL, NULLABLE } Presence;

typedef struct Shape {
  const char *name;
  Type type;
  size_t most;               /* Characters or items. */
  const struct Shape *parts; /* Up to one with no name. */
  Presence presence;
} Shape;

enum { LABEL = 200, REMARK = 2000, RULES = 1000000, ENTRIES = 2000 };

/* clang-format off */
#define PARTS(...) ((const Shape[]){__VA_ARGS__, {0}})
#define ONE(called, kind) {.name = (called), .type = (kind)}
#define SIZED(called, kind, size) {.name = (called), .type = (kind), .most = (size)}
#define MAYBE(called, kind, size) {.name = (called), .type = (kind), .most = (size), .presence = OPTIONAL}
#define WORDS(called, ...) {.name = (called), .type = WORD, .parts = PARTS(__VA_ARGS__)}
#define IS(word) {.name = (word)}
#define MANY(called, kind, size, item) {.name = (called), .type = (kind), .most = (size), .parts = PARTS(item)}
#define MEMBERS(called, ...) {.name = (called), .type = OBJECT, .parts = PARTS(__VA_ARGS__)}

static const Shape *const RECORDS = PARTS(
    MEMBERS("setup",
        SIZED("title", NAME, LABEL), WORDS("kind", IS("card"), IS("round"), IS("match")),
        SIZED("entryLabel", NAME, LABEL), SIZED("contestLabel", TEXT, LABEL),
        MANY("fields", LIST, 50, MEMBERS("field",
            ONE("id", ID), SIZED("label", NAME, LABEL), ONE("isRequired", FLAG), MAYBE("hint", TEXT, REMARK),
            WORDS("type", IS("number"), IS("choice"), IS("text")),
            MAYBE("min", NUMBER, 0), MAYBE("max", NUMBER, 0), MAYBE("step", NUMBER, 0),
            {"choices", LIST, 200, PARTS(SIZED("choice", NAME, LABEL)), OPTIONAL})),
        MANY("rounds", LIST, 200, MEMBERS("round", ONE("id", ID), SIZED("name", NAME, LABEL))),
        MANY("details", LIST, 50,
             MEMBERS("detail", ONE("id", ID), SIZED("label", NAME, LABEL), ONE("isShown", FLAG)))),
    MEMBERS("entry",
        SIZED("name", NAME, LABEL), SIZED("contest", TEXT, LABEL),
        MANY("details", MAP, 200, SIZED("detail", TEXT, REMARK)), ONE("isWithdrawn", FLAG)),
    MEMBERS("judge",
        SIZED("name", NAME, LABEL), {"entries", LIST, ENTRIES, PARTS(ONE("entry", ID)), NULLABLE},
        MANY("conflicts", LIST, ENTRIES, ONE("entry", ID)), ONE("isSetAside", FLAG)),
    MEMBERS("card",
        ONE("judge", ID_OR_NONE), ONE("entry", ID), ONE("opponent", ID_OR_NONE), SIZED("round", TEXT, ID_DIGITS),
        MANY("cells", MAP, 200, SIZED("cell", TEXT, REMARK)), ONE("isAbstention", FLAG), ONE("isRepeat", FLAG)),
    MEMBERS("rules", SIZED("text", TEXT, RULES)),
    MEMBERS("judging", ONE("isOpen", FLAG)),
    MEMBERS("board",
        WORDS("shows", IS("nothing"), IS("live"), IS("frozen"), IS("reveal")),
        MAYBE("at", NUMBER, 0), MAYBE("slide", OPAQUE, 0), MAYBE("number", NUMBER, 0)),
    MEMBERS("feedback", ONE("isReleased", FLAG)),
    {.name = "link", .type = OBJECT, .parts = (const Shape[]){{0}}});

static const Shape STEP = MEMBERS("step",
    ONE("id", ID), SIZED("note", TEXT, REMARK), ONE("undoes", ID_OR_NONE),
    MANY("changes", LIST, 10000, MEMBERS("change",
        SIZED("kind", TEXT, LABEL), ONE("id", ID), ONE("base", ID_OR_NONE),
        {.name = "value", .type = RECORD, .presence = NULLABLE})));
/* clang-format on */

/* A value, as json_each gives it. */
typedef struct {
  const char *type, *text;
  const char *kind; /* Of the change that it is in. */
} Value;

typedef struct {
  Sql *sql;
  ShapeFault fault;
} Checker;

static bool refuse(Checker *checker, const char *name, const char *fault) {
  snprintf(checker->fault.text, sizeof checker->fault.text, "the step's \"%s\" %s", name, fault);
  return false;
}

static const Shape *part_named(const Shape *parts, const char *name) {
  for (; parts->name; parts++)
    if (strcmp(parts->name, name) == 0) return parts;
  return NULL;
}

static bool check_text(Checker *checker, const Shape *shape, const char *text) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(NULL, 0, NULL, text, -1, &status);
  if (status == U_INVALID_CHAR_FOUND) return refuse(checker, shape->name, "has a broken character");
  size_t count = 0;
  bool is_blank = true;
  for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
    count += (*at & 0xC0) != 0x80;
    is_blank = is_blank && *at <= ' ';
  }
  char fault[60];
  snprintf(fault, sizeof fault, "is past the limit of %zu characters", shape->most);
  if (count > shape->most) return refuse(checker, shape->name, fault);
  return shape->type == TEXT || !is_blank || refuse(checker, shape->name, "is blank");
}

static bool check_value(Checker *checker, const Shape *shape, Value value);

static bool check_member(Checker *checker, const Shape *shape, const char *key, Value value) {
  const Shape *part = shape->type == OBJECT ? part_named(shape->parts, key) : shape->parts;
  if (!part || (shape->type == MAP && !is_id(key)))
    return refuse(checker, shape->name, "has a member too many");
  return check_value(checker, part, value);
}

static bool check_parts(Checker *checker, const Shape *shape, Value value) {
  Sql *sql = checker->sql;
  const char *step = sql->text;
  sql->text = value.text;
  sqlite3_stmt *rows = sql_begin(sql, "SELECT key, type, value, :text->>'kind' FROM json_each(:text)");
  sql->text = step;
  bool ok = true;
  size_t count = 0;
  size_t required = 0;
  while (sql_next(sql, rows)) {
    const char *key = sql_text(sql, rows, 0);
    ok = ok && check_member(checker, shape, key,
                            (Value){sql_text(sql, rows, 1), sql_text(sql, rows, 2), sql_text(sql, rows, 3)});
    count += ok && (shape->type != OBJECT || part_named(shape->parts, key)->presence != OPTIONAL);
  }
  if (!ok) return false;
  char fault[60];
  snprintf(fault, sizeof fault, "is past the limit of %zu items", shape->most);
  if (shape->type != OBJECT) return count <= shape->most || refuse(checker, shape->name, fault);
  for (const Shape *part = shape->parts; part->name; part++) required += part->presence != OPTIONAL;
  return count == required || refuse(checker, shape->name, "lacks a member");
}

static bool check_value(Checker *checker, const Shape *shape, Value value) {
  if (shape->type == RECORD && !part_named(RECORDS, value.kind))
    return refuse(checker, "kind", "is not known");
  if (shape->presence == NULLABLE && strcmp(value.type, "null") == 0) return true;
  bool is_text = strcmp(value.type, "text") == 0;
  bool is_object = strcmp(value.type, "object") == 0;
  bool fits = false;
  switch (shape->type) {
  case TEXT:
  case NAME:
    if (is_text) return check_text(checker, shape, value.text);
    break;
  case LIST:
    if (strcmp(value.type, "array") == 0) return check_parts(checker, shape, value);
    break;
  case MAP:
  case OBJECT:
    if (is_object) return check_parts(checker, shape, value);
    break;
  case RECORD: return check_value(checker, part_named(RECORDS, value.kind), value);
  case ID: fits = is_text && is_id(value.text); break;
  case ID_OR_NONE: fits = is_text && (!*value.text || is_id(value.text)); break;
  case WORD: fits = is_text && part_named(shape->parts, value.text); break;
  case FLAG: fits = strcmp(value.type, "true") == 0 || strcmp(value.type, "false") == 0; break;
  case NUMBER: fits = strcmp(value.type, "integer") == 0 || strcmp(value.type, "real") == 0; break;
  case OPAQUE:
    if (is_object) return check_text(checker, &(Shape)SIZED(shape->name, TEXT, RULES), value.text);
    break;
  }
  return fits || refuse(checker, shape->name, "is of the wrong type");
}

/* SQLite and a browser differ on a NUL, on a key that comes twice, and on one that has an escape in it. */
ShapeFault shape_check_step(Sql *sql) {
  Checker checker = {.sql = sql};
  if (!sql_number(sql, "SELECT CASE WHEN json_valid(:text) THEN json_type(:text) = 'object'"
                       "  AND NOT instr(replace(:text, '\\\\', ''), '\\u0000')"
                       "  AND NOT EXISTS (SELECT 1 FROM json_tree(:text) GROUP BY parent, key"
                       "    HAVING count(*) > 1 OR instr(fullkey, '\\')) END"))
    return (ShapeFault){"the step is not JSON of the shape that the app sends"};
  (void)check_value(&checker, &STEP, (Value){"object", sql->text, ""});
  return checker.fault;
}
