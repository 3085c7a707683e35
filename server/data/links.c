#include "data/links.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const ROLE_NAMES[ROLE_COUNT] = {"stranger", "organiser", "judge", "entrant", "board"};

/* A search goes by the digest, so the time that it takes tells nothing of any key. */
typedef struct {
  unsigned char digest[crypto_generichash_BYTES];
  Holder holder;
} Link;

static Link link_with(const char *key) {
  Link link = {0};
  crypto_generichash(link.digest, sizeof link.digest, (const unsigned char *)key, strlen(key), NULL, 0);
  return link;
}

static int compare_links(const void *a, const void *b) {
  return memcmp(((const Link *)a)->digest, ((const Link *)b)->digest, crypto_generichash_BYTES);
}

/* A judge or an entry that has been removed keeps its key, which works again if that is undone. */
static Bytes read_links(Sql *sql) {
  Bytes known = {0};
  sqlite3_stmt *rows = sql_begin(
      sql, "SELECT key, role, event, holder FROM link WHERE role IN ('organiser', 'board') OR EXISTS ("
           "  SELECT 1 FROM change WHERE event = link.event AND kind = iif(role = 'judge', 'judge', 'entry')"
           "  AND record = holder AND until = 9223372036854775807 AND value NOT NULL)");
  while (sql_next(sql, rows)) {
    Link link = link_with(sql_text(sql, rows, 0));
    for (Role role = 0; role < ROLE_COUNT; role++)
      if (strcmp(sql_text(sql, rows, 1), ROLE_NAMES[role]) == 0) link.holder.role = role;
    snprintf(link.holder.event, sizeof link.holder.event, "%s", sql_text(sql, rows, 2));
    snprintf(link.holder.id, sizeof link.holder.id, "%s", sql_text(sql, rows, 3));
    if (!bytes_write(&known, (const char *)&link, sizeof link)) sql->failure = SQLITE_NOMEM;
  }
  if (known.bytes) qsort(known.bytes, known.size / sizeof(Link), sizeof(Link), compare_links);
  return known;
}

/* They are read before the commit, so that no failure can leave a revoked link working. */
bool links_commit(Links *links, DataFile *file, Sql *sql) {
  Bytes known = read_links(sql);
  bool ok = data_file_commit(file, sql, true);
  pthread_mutex_lock(&links->lock);
  bytes_free(ok ? &links->known : &known);
  if (ok) links->known = known;
  pthread_mutex_unlock(&links->lock);
  return ok;
}

static bool make_organiser_link(Links *links, DataFile *file, Key *key, bool revokes) {
  Sql sql = {0};
  data_file_begin_writing(file, &sql);
  if (revokes) sql_run(&sql, "DELETE FROM link WHERE role = 'organiser'");
  sql_run(&sql, "INSERT OR IGNORE INTO link (key, role) VALUES (new_key(), 'organiser')");
  for (sqlite3_stmt *rows = sql_begin(&sql, "SELECT key FROM link WHERE role = 'organiser'");
       sql_next(&sql, rows);)
    snprintf(key->digits, sizeof key->digits, "%s", sql_text(&sql, rows, 0));
  bool ok = links_commit(links, file, &sql);
  data_file_end_writing(file);
  return ok;
}

bool links_open(Links *links, DataFile *file, Key *key) {
  return make_organiser_link(links, file, key, false);
}

bool links_renew_organiser(Links *links, DataFile *file, Key *key) {
  return make_organiser_link(links, file, key, true);
}

Holder links_find(Links *links, const char *key) {
  if (!key || !is_id(key)) return (Holder){0};
  Link wanted = link_with(key);
  pthread_mutex_lock(&links->lock);
  const Link *found =
      bsearch(&wanted, links->known.bytes, links->known.size / sizeof(Link), sizeof(Link), compare_links);
  Holder holder = found ? found->holder : (Holder){0};
  pthread_mutex_unlock(&links->lock);
  return holder;
}
