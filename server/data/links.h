/* The secret links. Each has a key of 128 random bits and a role, and is kept in the data file. Those that
 * work are also in memory, so that finding one never waits for the disk. Any thread may make these calls. */
#ifndef PODIUM_SERVER_LINKS_H
#define PODIUM_SERVER_LINKS_H

#include "data/data_file.h"

#include <workbench.h>

typedef enum { ROLE_STRANGER, ROLE_ORGANISER, ROLE_JUDGE, ROLE_ENTRANT, ROLE_BOARD, ROLE_COUNT } Role;

/* As the data file has them. */
extern const char *const ROLE_NAMES[ROLE_COUNT];

typedef struct {
  char digits[ID_DIGITS + 1];
} Key;

/* Whose a link is. The organiser and a stranger have no event and no id. */
typedef struct {
  Role role;
  char event[ID_DIGITS + 1], id[ID_DIGITS + 1];
} Holder;

typedef struct {
  pthread_mutex_t lock;
  Bytes known; /* Every link, in the order of the keys' digests. Only links.c knows their type. */
} Links;

/* Each gives the organiser's key, which the first makes if there is none. The second revokes the old one. */
bool links_open(Links *links, DataFile *file, Key *key);
bool links_renew_organiser(Links *links, DataFile *file, Key *key);

/* Commits a transaction that may have changed the links, as data_file_commit does. */
bool links_commit(Links *links, DataFile *file, Sql *sql);

/* A stranger for a key that is no link's, or NULL. */
Holder links_find(Links *links, const char *key);

#endif
