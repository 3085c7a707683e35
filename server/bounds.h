/* The server's limits. docs/server.md states each of them. */
#ifndef PODIUM_SERVER_BOUNDS_H
#define PODIUM_SERVER_BOUNDS_H

#include <stdint.h>
#include <time.h>

enum {
  FILE_BYTES = 256 << 20,
  STORED_BYTES = 1024 << 20,
  ARRIVING_BYTES = 512 << 20, /* Of the files that are on their way in. */
  REQUEST_BYTES = 2 << 20,
  JUDGE_STEP_BYTES = 256 << 10,
  HEADER_BYTES = 24 << 10, /* With the rest of the memory that libmicrohttpd keeps for a connection. */

  MOST_CONNECTIONS = 4608,
  IDLE_FROM_AN_ADDRESS = 1000, /* Connections for which the server is neither at work nor waiting. */
  MOST_WATCHERS = 3000,
  MOST_AT_WORK = 256,
  IDLE_SECONDS = 15,
  WATCH_SECONDS = 20,
  SLOWEST_BYTES_A_SECOND = 32 << 10,

  CHECK_MILLISECONDS = 5000,
  BOARD_MILLISECONDS = 10000,
  CALLS_IN_A_LANE = 16,
  TALLY_SECONDS = 60,
  TALLY_MEBIBYTES = 2048,
};

/* The clock by which they are kept. It never goes back. */
static inline uint64_t now_in_milliseconds(void) {
  struct timespec now = {0};
  (void)clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

#endif
