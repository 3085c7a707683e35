#include "event/guards.h"

#include "event/records.h"

#include <reply.h>
#include <string.h>

typedef struct {
  unsigned status;
  const char *code, *advice;
} Refusal;

static const Refusal NOT_FOUND = {MHD_HTTP_NOT_FOUND, "not-found", "it may have been deleted"};
static const Refusal NOT_YOURS = {MHD_HTTP_CONFLICT, "not-yours", "ask the organiser"};
static const Refusal CLOSED = {MHD_HTTP_CONFLICT, "judging-closed", "show your marks to the organiser"};
static const Refusal CONFLICT = {MHD_HTTP_CONFLICT, "conflict", "look at it as it is now"};
static const Refusal TWICE = {MHD_HTTP_CONFLICT, "twice", "change that one instead"};
static const Refusal HAS_CARDS = {MHD_HTTP_CONFLICT, "has-cards", ""};
static const Refusal BAD_MARK = {STATUS_FAILURE, "bad-mark", "correct it, and send it again"};
static const Refusal BAD_STEP = {STATUS_FAILURE, "bad-step", ""};

/* A row of its query is an objection: a message, and for a bad mark perhaps a field's id. */
typedef struct {
  const char *kinds; /* It is for steps that change one of these; NULL for all. */
  const Refusal *refusal;
  const char *query;
} Guard;

/* clang-format off */
#define GUARD(kinds, refusal, query) {kinds, &(refusal), WITH_RECORDS query}

#define AND_NEW_CARDS ", new AS (SELECT * FROM fresh WHERE kind = 'card' AND value NOT NULL) "
#define AND_ME ", me AS MATERIALIZED (SELECT value FROM judge WHERE id = :who) "
#define VERSIONS_OF(kind, id) "change WHERE event = :event AND kind = " kind " AND record = " id
#define IS_NO_UNDOING ":text->>'undoes' = ''"

/* A card may have waited on a phone since before the form needed this field. It is then kept, and is due again,
 * like one that came in time. */
#define MAY_NOT_HAVE_BEEN_ASKED \
  "EXISTS (SELECT 1 FROM (SELECT value FROM " VERSIONS_OF("'setup'", ":event") \
  "    AND until > (SELECT min(step) FROM " VERSIONS_OF("'judge'", ":who") ")) AS form" \
  "  WHERE NOT EXISTS (SELECT 1 FROM json_each(form.value, '$.fields') AS asked" \
  "    WHERE asked.value->>'id' = field->>'id' AND asked.value->>'isRequired'))"

/* Whose a card is comes first, so that no other refusal tells of someone else's. */
static const Guard JUDGE_GUARDS[] = {
    GUARD(NULL, NOT_YOURS,
          "SELECT 'this link can only send cards of its own, one at a time'"
          "  WHERE (SELECT count(*) FROM fresh) != 1 OR NOT " IS_NO_UNDOING " OR EXISTS (SELECT 1 FROM fresh"
          "    WHERE kind != 'card' OR judge != :who OR :who IS NOT coalesce((SELECT judge FROM "
                   VERSIONS_OF("'card'", "fresh.id") " AND +step < :at AND value NOT NULL ORDER BY until DESC), judge))"),
    GUARD(NULL, CLOSED, "SELECT 'judging has closed' WHERE NOT " IS_JUDGING_OPEN),
    GUARD(NULL, NOT_YOURS, AND_ME
          "SELECT 'the organiser has set your marks aside' WHERE (SELECT value->>'isSetAside' FROM me) IS NOT 0"),
    /* A phone that was out of reach may send a card for an entry that has since gone to someone else. */
    GUARD(NULL, NOT_YOURS, AND_ME AND_NEW_CARDS
          "SELECT 'that entry is not yours to mark' FROM new, me WHERE " SETUP("kind") " = 'card'"
          "  AND (new.entry IN (SELECT value FROM json_each(me.value, '$.conflicts'))"
          "    OR NOT (me.value->>'entries' ISNULL"
          "      OR EXISTS (SELECT 1 FROM " VERSIONS_OF("'card'", "new.id") " AND until = :at AND +entry = new.entry)"
          "      OR EXISTS (SELECT 1 FROM (SELECT value FROM " VERSIONS_OF("'judge'", ":who") ") AS version,"
          "        json_each(version.value, '$.entries') AS listed WHERE listed.value = new.entry)))"),
};

static const Guard GUARDS[] = {
    GUARD(NULL, BAD_STEP,
          "SELECT 'a step changes one record at least, and none twice'"
          "  WHERE NOT EXISTS (SELECT 1 FROM fresh) OR EXISTS (SELECT 1 FROM fresh GROUP BY kind, id HAVING count(*) > 1)"),
    GUARD("setup", BAD_STEP, "SELECT 'an event needs its setup' FROM fresh WHERE kind = 'setup' AND value ISNULL"),
    GUARD("setup rules judging board feedback", BAD_STEP,
          "SELECT 'the ' || kind || ' must have the event''s id' FROM fresh"
          "  WHERE kind NOT IN ('entry', 'judge', 'card', 'link') AND id != :event"),
    GUARD(NULL, NOT_FOUND, "SELECT 'there is no such event' WHERE NOT EXISTS (SELECT 1 FROM setup)"),
    GUARD(NULL, CONFLICT, AND_SENT
          "SELECT 'someone else has changed it in the meantime' FROM sent WHERE base != coalesce((SELECT id FROM step"
          "  WHERE number = (SELECT step FROM " VERSIONS_OF("sent.kind", "sent.id") " AND until = :at)), '')"),
    GUARD("link", BAD_STEP,
          "SELECT 'there is no such link to revoke' FROM fresh WHERE kind = 'link'"
          "  AND (value ISNULL OR NOT EXISTS (SELECT 1 FROM link WHERE event = :event AND holder = fresh.id))"),
    GUARD("board", BAD_STEP,
          "SELECT 'the board lacks what it is to show' FROM board WHERE CASE value->>'shows'"
          "  WHEN 'frozen' THEN (value->>'at' BETWEEN 0 AND :at) IS NOT 1 WHEN 'reveal' THEN value->>'slide' ISNULL END"),

    GUARD("setup", BAD_STEP,
          "SELECT field.value->>'label' || ' needs a range and a step above 0, or its choices'"
          "  FROM setup, json_each(setup.value, '$.fields') AS field WHERE 1 IS NOT CASE field.value->>'type'"
          "    WHEN 'number' THEN field.value->>'min' <= field.value->>'max' AND field.value->>'step' > 0"
          "    WHEN 'choice' THEN json_array_length(field.value, '$.choices') > 0 ELSE 1 END"),
    GUARD("setup", BAD_STEP,
          ", item AS (SELECT list.key AS list, item.value->>'id' AS id,"
          "    coalesce(item.value->>'label', item.value->>'name') AS label"
          "  FROM setup, json_each(setup.value) AS list, json_each(setup.value, list.fullkey) AS item"
          "  WHERE list.type = 'array'),"
          "heading AS (SELECT list, label FROM item"
          "  UNION ALL SELECT 'fields', value FROM json_each(CASE " SETUP("kind")
          "    WHEN 'match' THEN json_array('Date', 'Home', 'Away')"
          "    ELSE json_array(" SETUP("entryLabel") ", iif(" SETUP("kind") " = 'card', 'Judge', 'Round')) END)"
          "  UNION ALL VALUES ('details', " SETUP("entryLabel") "),"
          "    ('details', " SETUP("contestLabel") "), ('fields', " SETUP("contestLabel") "))"
          "SELECT 'two things are called ' || label FROM heading GROUP BY list, fold(label) HAVING count(*) > 1 "
          "UNION ALL SELECT 'two of the ' || list || ' have one id' FROM item GROUP BY list, id HAVING count(*) > 1"),
    GUARD("setup", HAS_CARDS,
          "SELECT 'the kind of an event cannot change once it has marks' WHERE EXISTS (SELECT 1 FROM card) AND "
             SETUP("kind") " != (SELECT value->>'kind' FROM " VERSIONS_OF("'setup'", ":event") " AND until = :at)"),

    GUARD("entry judge", BAD_STEP,
          "SELECT 'an event can have 2,000 entries at most' WHERE (SELECT count(*) FROM entry) > 2000 "
          "UNION ALL SELECT 'an event can have 1,000 judges at most' WHERE (SELECT count(*) FROM judge) > 1000 "
          "UNION ALL SELECT 'that id is in use' FROM fresh CROSS JOIN link ON event = :event AND holder = fresh.id"
          "  WHERE kind IN ('entry', 'judge') AND role != iif(kind = 'judge', 'judge', 'entrant')"),
    GUARD("entry judge setup", TWICE,
          "SELECT 'there is an entry called ' || (value->>'name') || ' already' FROM entry"
          "  GROUP BY fold(value->>'name'), iif(" SETUP("contestLabel") " = '', '', fold(value->>'contest'))"
          "  HAVING count(*) > 1 "
          "UNION ALL SELECT 'someone is called ' || (value->>'name') || ' already' FROM judge"
          "  GROUP BY fold(value->>'name') HAVING count(*) > 1"),
    /* In a roster of one column, such a row would be taken for the header again. */
    GUARD("entry setup", TWICE,
          "SELECT (value->>'name') || ' is what all entries are called, so one needs another name' FROM entry"
          "  WHERE fold(value->>'name') = fold(" SETUP("entryLabel") ")"),
    GUARD("entry judge", HAS_CARDS,
          "SELECT iif(kind = 'judge', 'a judge who has given marks can be set aside, but not removed',"
          "    'an entry that has marks can be withdrawn, but not removed')"
          "  FROM fresh WHERE value ISNULL AND kind IN ('entry', 'judge')"
          "  AND id IN (SELECT judge FROM card UNION SELECT entry FROM card UNION SELECT opponent FROM card)"),

    GUARD("card", BAD_STEP,
          "SELECT 'an event can have 100,000 cards at most' WHERE (SELECT count(*) FROM change"
          "  WHERE event = :event AND kind = 'card' AND until > :at) > 100000 "
          "UNION ALL SELECT 'a link can send 20,000 times at most' WHERE :who != ''"
          "  AND (SELECT count(*) FROM step WHERE author = :who) > 20000"),
    GUARD("card", BAD_MARK, AND_NEW_CARDS
          "SELECT * FROM (SELECT CASE"
          "  WHEN home.id ISNULL OR (new.opponent != '' AND away.id ISNULL) THEN 'that entry is no longer in the event'"
          "  WHEN (new.judge != '' OR event_kind = 'card') AND NOT EXISTS (SELECT 1 FROM judge WHERE id = new.judge)"
          "    THEN 'the card needs a judge of this event'"
          "  WHEN event_kind != 'match' AND (new.opponent != '' OR new.value->>'isRepeat')"
          "    THEN 'only a match has an opponent, or a repeat'"
          "  WHEN event_kind = 'card' THEN iif(new.round = '', NULL, 'this event has no rounds')"
          "  WHEN event_kind = 'round' THEN iif(NOT " IS_NO_UNDOING " OR new.round IN (SELECT value->>'id'"
          "    FROM json_each(" SETUP("rounds") ")), NULL, 'that round is no longer in the event')"
          "  WHEN new.opponent IN ('', new.entry) THEN 'a match needs two different sides'"
          "  WHEN " SETUP("contestLabel") " != '' AND home.value->>'contest' != away.value->>'contest'"
          "    THEN 'the two sides must have the same ' || " SETUP("contestLabel")
          "  WHEN new.round NOT GLOB '[0-9][0-9][0-9][0-9]-*' OR new.round IS NOT date(new.round, '+0 days')"
          "    THEN 'a match needs its date'"
          "  END AS message FROM (SELECT " SETUP("kind") " AS event_kind), new"
          "  LEFT JOIN entry AS home ON home.id = new.entry LEFT JOIN entry AS away ON away.id = new.opponent)"
          "WHERE message NOT NULL"),
    GUARD("card", TWICE, AND_NEW_CARDS
          "SELECT CASE " SETUP("kind") " WHEN 'card' THEN 'this judge has a card for that entry already'"
          "    WHEN 'round' THEN 'that entry has a score for that round already'"
          "    ELSE 'those two sides have a match on that day already' END"
          "  FROM new CROSS JOIN card AS other ON other.entry IN (new.entry, new.opponent)"
          "  WHERE other.id != new.id AND other.round = new.round AND other.opponent IN (new.entry, new.opponent)"
          "    AND (other.judge = new.judge OR " SETUP("kind") " != 'card')"
          "    AND NOT new.value->>'isRepeat' AND NOT other.value->>'isRepeat'"),
    GUARD("card", BAD_MARK, AND_NEW_CARDS
          ", cell AS MATERIALIZED (SELECT field.value AS field, field.value->>'label' AS label,"
          "    coalesce(new.value->>('$.cells.' || (field.value->>'id')), '') AS text"
          "  FROM new, json_each(" SETUP("fields") ") AS field"
          "  WHERE NOT new.value->>'isAbstention' AND " IS_NO_UNDOING "),"
          "marked AS (SELECT *, CAST(text AS REAL) AS number FROM cell)"
          "SELECT * FROM (SELECT CASE"
          "  WHEN trim(text) = '' THEN iif(field->>'isRequired' AND NOT " MAY_NOT_HAVE_BEEN_ASKED ","
          "    label || ' is needed', NULL)"
          "  WHEN field->>'type' = 'text' THEN NULL"
          "  WHEN field->>'type' = 'choice' THEN iif(text IN (SELECT value FROM json_each(field, '$.choices')),"
          "    NULL, label || ' must be one of its choices')"
          "  WHEN text GLOB '*[^0-9.-]*' OR NOT json_valid(text) OR length(replace(ltrim(text, '-'), '.', '')) > 15"
          "    THEN label || ' must be a number of up to 15 digits'"
          "  WHEN number NOT BETWEEN field->>'min' AND field->>'max'"
          "    THEN label || ' must be from ' || (field->>'min') || ' to ' || (field->>'max')"
          "  WHEN format('%.15g', round(number / (field->>'step')) * (field->>'step') + 0) != format('%.15g', number + 0)"
          "    THEN label || ' must go in steps of ' || (field->>'step')"
          "  END AS message, field->>'id' FROM marked) WHERE message NOT NULL"),
};
/* clang-format on */

static Response refuse(const Refusal *refusal, const char *message, const char *field) {
  podium_diagnostic diagnostic = diagnostic_saying(refusal->code, message, refusal->advice);
  diagnostic.facts = &(podium_fact){"field", field};
  diagnostic.fact_count = *field ? 1 : 0;
  return response_of_diagnostic(refusal->status, &diagnostic);
}

Response refuse_mark(const char *message, const char *field) { return refuse(&BAD_MARK, message, field); }

/* `changed` has kinds with commas between them. No kind's name is a part of another's. */
static bool applies(const Guard *guard, const char *changed) {
  for (const char *at = changed; guard->kinds && *at; at += strspn(at, ",")) {
    size_t size = strcspn(at, ",");
    if (memmem(guard->kinds, strlen(guard->kinds), at, size)) return true;
    at += size;
  }
  return !guard->kinds;
}

static Response first_objection(Sql *sql, const Guard *guards, size_t count, const char *changed) {
  Response response = {0};
  for (const Guard *guard = guards; guard < guards + count && response.status == 0; guard++) {
    if (!applies(guard, changed)) continue;
    for (sqlite3_stmt *rows = sql_begin(sql, guard->query); sql_next(sql, rows);)
      if (response.status == 0)
        response = refuse(guard->refusal, sql_text(sql, rows, 0),
                          sqlite3_column_count(rows) > 1 ? sql_text(sql, rows, 1) : "");
  }
  return response;
}

Response guards_check(Sql *sql) {
  Bytes changed = {0};
  Response response = {0};
  sql_write(sql, "SELECT DISTINCT kind FROM change WHERE step = :at", &changed);
  if (changed.bytes && *sql->who)
    response = first_objection(sql, JUDGE_GUARDS, sizeof JUDGE_GUARDS / sizeof *JUDGE_GUARDS, changed.bytes);
  if (changed.bytes && response.status == 0)
    response = first_objection(sql, GUARDS, sizeof GUARDS / sizeof *GUARDS, changed.bytes);
  bytes_free(&changed);
  return response;
}
