/* The members that the JSON of standings, explanations and audits have in common. */
#ifndef PODIUM_WRITE_JSON_MEMBERS_H
#define PODIUM_WRITE_JSON_MEMBERS_H

#include "rank/standings.h"
#include "write/json/emitter.h"

/* A report is an object that has "title" first and "warnings" last. */
void json_begin_report(Json *json, const Standings *standings);
void json_end_report(Json *json, const Diagnostics *diagnostics);

/* An array that is a member of the report itself. Its brackets start lines. */
void json_section(Json *json, const char *key);
void json_end_section(Json *json);

/* Objects of the columns that name a contest or an entry, by their labels. */
void json_contest(Json *json, const char *key, const Standings *standings, size_t contest);
void json_entry(Json *json, const char *key, const Standings *standings, uint32_t entry);

/* An object with "file" and "line". */
void json_line(Json *json, const char *key, const Standings *standings, Line line);

#endif
