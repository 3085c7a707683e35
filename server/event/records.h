/* The records of the event :event as the step :at left them, as tables that a query can name. Each has an
 * `id`, the `step` that set it, the order in which it was `first` set, and its `value`, whose members are in
 * web/src/event/protocol.ts. SQLite passes over the tables that a query does not use. */
#ifndef PODIUM_SERVER_RECORDS_H
#define PODIUM_SERVER_RECORDS_H

/* clang-format off */

/* The + keeps SQLite from looking through every change by its step. */
#define RECORDS_OF(kind, columns) \
  kind " AS NOT MATERIALIZED (SELECT record AS id, step, first, value" columns " FROM change" \
  "  WHERE event = :event AND kind = '" kind "' AND +step <= :at AND until > :at AND value NOT NULL),"

/* `fresh` has the changes of the step :at itself. */
#define WITH_RECORDS \
  "WITH " RECORDS_OF("setup", "") RECORDS_OF("rules", "") RECORDS_OF("judging", "") RECORDS_OF("board", "") \
  RECORDS_OF("feedback", "") RECORDS_OF("entry", "") RECORDS_OF("judge", "") \
  RECORDS_OF("card", ", judge, entry, opponent, round") \
  "fresh AS NOT MATERIALIZED (SELECT kind, record AS id, first, value, judge, entry, opponent, round" \
  "  FROM change INDEXED BY change_of_step WHERE step = :at) "

/* Values for a query that begins WITH_RECORDS. */
#define SETUP(member) "(SELECT value->>'" member "' FROM setup)"
#define IS_JUDGING_OPEN "coalesce((SELECT value->>'isOpen' FROM judging), 1)"
#define BOARD_SHOWS "coalesce((SELECT value->>'shows' FROM board), 'nothing')"

/* The number of the event's last step, or 0 where there is no such event. */
#define LAST_STEP "SELECT max(number) FROM step WHERE event = :event"

/* JSON's true or false for a condition. */
#define JSON_FLAG(condition) "json(iif(" condition ", 'true', 'false'))"

/* clang-format on */

#endif
