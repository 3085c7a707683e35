/* What each event's board shows now, and who is waiting for it to change. A watcher names the edition that it
 * has, and is answered once there is another, so a slow one skips editions and holds up nobody.
 *
 * Any thread may make these calls, but only the publisher takes a board and gives it its edition. */
#ifndef PODIUM_SERVER_BOARDS_H
#define PODIUM_SERVER_BOARDS_H

#include "event/edition.h"
#include "http/pauses.h"

typedef struct Watcher {
  struct MHD_Connection *connection;
  uint64_t due; /* When it is told that nothing has changed; 0 until it has waited. */
  struct Watcher *next;
} Watcher;

typedef struct Board {
  char event[ID_DIGITS + 1];
  Edition edition;
  bool is_out_of_date;
  bool is_withdrawn; /* What it shows has been changed since the publisher took it. */
  uint64_t last_taken;
  uint64_t retry_at, retry_pause; /* Both are 0 unless its last tally gave no answer at all. */
  Watcher *watchers;
  struct Board *next;
} Board;

typedef struct {
  pthread_mutex_t lock;
  pthread_cond_t has_work;
  Pauses *pauses;
  Board *first;
  size_t watcher_count;
  bool is_stopping;
} Boards;

/* With no response, it has paused the watcher's connection, and is to be called again when that ends. */
Response boards_watch(Boards *boards, const char *event, const char *tag, bool is_packed, Watcher *watcher);

/* Ends the waits that are due by then, and has a lost tally tried again where someone is waiting for it. */
void boards_end_waits(Boards *boards, uint64_t now);

/* The event's log has grown. Where that `withdraws` what the board shows, nobody is sent it again. */
void boards_note_change(Boards *boards, const char *event, bool withdraws);

/* Waits for a board that is out of date. NULL once boards_stop has been called. */
Board *boards_take(Boards *boards);

/* Takes the edition, and tells the watchers. With none, the board stays as it was. Where a tally
 * `was_lost`, as to a time limit, another is tried after a pause that doubles each time. */
void boards_give(Boards *boards, Board *board, Edition edition, bool was_lost);

/* For an event that has been deleted. */
void boards_remove(Boards *boards, Board *board);

void boards_stop(Boards *boards);
void boards_free(Boards *boards);

#endif
