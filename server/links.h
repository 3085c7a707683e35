/* The secret links. Each has a key of 128 random bits and a role, and is kept in the data file. Any thread
 * may make these calls. */
#ifndef PODIUM_SERVER_LINKS_H
#define PODIUM_SERVER_LINKS_H

#include "data_file.h"

#include <pthread.h>

enum { KEY_BYTES = 16, KEY_DIGITS = 2 * KEY_BYTES };

/* Each is a bit, so that a route can name several. */
typedef enum { ROLE_STRANGER = 1, ROLE_ORGANISER = 2 } Role;

typedef struct {
  char digits[KEY_DIGITS + 1];
} Key;

typedef struct {
  DataFile *file;
  pthread_mutex_t lock;
  Key organiser;
} Links;

/* Reads the organiser's link, or makes one. */
bool links_open(Links *links, DataFile *file);

/* Revokes the organiser's link, and gives the new one once it is safe on disk. */
bool links_renew(Links *links, Key *key);

/* ROLE_STRANGER for a key that is no link's, or NULL. */
Role links_role(Links *links, const char *key);

#endif
