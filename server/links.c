#include "links.h"

#include <sodium.h>
#include <string.h>

static int take_key(void *context, int count, char **values, char **names) {
  (void)count;
  (void)names;
  Key *key = context;
  if (values[0] && strspn(values[0], "0123456789abcdef") == KEY_DIGITS)
    memcpy(key->digits, values[0], KEY_DIGITS);
  return 0;
}

bool links_open(Links *links, DataFile *file) {
  *links = (Links){.file = file, .lock = PTHREAD_MUTEX_INITIALIZER};
  if (sqlite3_exec(file->database, "SELECT key FROM link WHERE role = 'organiser'", take_key,
                   &links->organiser, NULL) != SQLITE_OK)
    return data_file_fail(file);
  return links->organiser.digits[0] || links_renew(links, &(Key){0});
}

bool links_renew(Links *links, Key *key) {
  unsigned char bytes[KEY_BYTES];
  randombytes_buf(bytes, sizeof bytes);
  sodium_bin2hex(key->digits, sizeof key->digits, bytes, sizeof bytes);
  char statements[200];
  sqlite3_snprintf(sizeof statements, statements,
                   "BEGIN; DELETE FROM link WHERE role = 'organiser';"
                   "INSERT INTO link (key, role) VALUES (%Q, 'organiser'); COMMIT",
                   key->digits);
  pthread_mutex_lock(&links->lock);
  bool ok = sqlite3_exec(links->file->database, statements, NULL, NULL, NULL) == SQLITE_OK ||
            data_file_fail(links->file);
  if (ok) links->organiser = *key;
  if (!ok) (void)sqlite3_exec(links->file->database, "ROLLBACK", NULL, NULL, NULL);
  pthread_mutex_unlock(&links->lock);
  return ok;
}

Role links_role(Links *links, const char *key) {
  if (!key || strlen(key) != KEY_DIGITS) return ROLE_STRANGER;
  pthread_mutex_lock(&links->lock);
  bool is_organiser = sodium_memcmp(key, links->organiser.digits, KEY_DIGITS) == 0;
  pthread_mutex_unlock(&links->lock);
  return is_organiser ? ROLE_ORGANISER : ROLE_STRANGER;
}
