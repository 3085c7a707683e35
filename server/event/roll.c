#include "event/roll.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Roll roll_read(Sql *sql, sqlite3_stmt *rows) {
  Bytes members = {0};
  while (sql_next(sql, rows)) {
    Member member = {.name = strdup(sql_text(sql, rows, 1)), .contest = strdup(sql_text(sql, rows, 2))};
    snprintf(member.id, sizeof member.id, "%s", sql_text(sql, rows, 0));
    if (member.name && member.contest && bytes_write(&members, (const char *)&member, sizeof member))
      continue;
    free(member.name);
    free(member.contest);
    sql->failure = SQLITE_NOMEM;
  }
  return (Roll){(Member *)members.bytes, members.size / sizeof(Member)};
}

void roll_free(Roll *roll) {
  for (size_t i = 0; i < roll->count; i++) {
    free(roll->members[i].name);
    free(roll->members[i].contest);
  }
  free(roll->members);
}

static int compare_ids(const void *id, const void *member) {
  return strcmp(id, ((const Member *)member)->id);
}

Member *roll_find(const Roll *roll, const char *id) {
  return roll->count > 0 ? bsearch(id, roll->members, roll->count, sizeof(Member), compare_ids) : NULL;
}
