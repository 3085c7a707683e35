/* What a step must not do to an event. It is written to the log first, and taken back if a guard objects. */
#ifndef PODIUM_SERVER_GUARDS_H
#define PODIUM_SERVER_GUARDS_H

#include "data/sql.h"
#include "http/response.h"

/* clang-format off */
/* Follows WITH_RECORDS, and adds the changes of the step whose JSON is :text. */
#define AND_SENT \
  ", sent AS MATERIALIZED (SELECT key AS position, value->>'kind' AS kind, value->>'id' AS id," \
  "  value->>'base' AS base, value->>'value' AS value FROM json_each(:text, '$.changes')) "
/* clang-format on */

/* The step is :at, its JSON :text, and its author :who. Gives the first refusal, or no response. */
Response guards_check(Sql *sql);

/* A refusal of a card, for the field with that id, or "". */
Response refuse_mark(const char *message, const char *field);

#endif
