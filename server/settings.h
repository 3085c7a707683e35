/* The server's command line. */
#ifndef PODIUM_SERVER_SETTINGS_H
#define PODIUM_SERVER_SETTINGS_H

#include "http/address.h"

#include <stddef.h>

enum { DEFAULT_PORT = 7636, MOST_HOSTS = 16 };

typedef struct {
  Address address;
  const char *data;                  /* NULL for the usual place. */
  const char *hosts[MOST_HOSTS + 1]; /* Up to a NULL. */
  bool wants_new_link;
  bool is_worker;            /* The server starts itself with this, once for each lane. */
  size_t seconds, mebibytes; /* Of one tally. */
} Settings;

bool settings_read(Settings *settings, int argc, char **argv);

#endif
