#include "event/boards.h"

#include "bounds.h"

#include <stdlib.h>
#include <string.h>

/* One thread sends everything, so watchers are let go a few at a time, and a mark gets its turn between them.
 */
enum { REST_MILLISECONDS = 300, WATCHERS_AT_ONCE = 25, GAP_MILLISECONDS = 2 };
enum { FIRST_RETRY_MILLISECONDS = 1000, LAST_RETRY_MILLISECONDS = 64000 };

static void sleep_a_gap(void) { nanosleep(&(struct timespec){.tv_nsec = GAP_MILLISECONDS * 1000000}, NULL); }

static Board *board_of(Boards *boards, const char *event) {
  for (Board *board = boards->first; board; board = board->next)
    if (strcmp(board->event, event) == 0) return board;
  Board *board = calloc(1, sizeof *board);
  if (!board) return NULL;
  memcpy(board->event, event, sizeof board->event);
  board->next = boards->first;
  return boards->first = board;
}

static void put_out_of_date(Boards *boards, Board *board) {
  board->is_out_of_date = true;
  pthread_cond_signal(&boards->has_work);
}

/* ---- Watchers ---- */

static Response answer_or_pause(Boards *boards, Board *board, const char *tag, bool is_packed,
                                Watcher *watcher) {
  uint64_t now = now_in_milliseconds();
  if (board->edition.plain && strcmp(board->edition.tag, tag) != 0)
    return edition_response(&board->edition, is_packed);
  if (watcher->due != 0 && watcher->due <= now)
    return response_of_body(MHD_HTTP_NO_CONTENT,
                            MHD_create_response_from_buffer(0, NULL, MHD_RESPMEM_PERSISTENT), 0, NULL);
  if (boards->watcher_count >= MOST_WATCHERS || !pause_begin(boards->pauses, watcher->connection))
    return response_busy();
  if (!board->edition.plain) put_out_of_date(boards, board);
  /* Those that came together do not all run out together. */
  if (watcher->due == 0) watcher->due = now + WATCH_SECONDS * 1000 - boards->watcher_count;
  watcher->next = board->watchers;
  board->watchers = watcher;
  boards->watcher_count++;
  return (Response){0};
}

Response boards_watch(Boards *boards, const char *event, const char *tag, bool is_packed, Watcher *watcher) {
  pthread_mutex_lock(&boards->lock);
  Board *board = board_of(boards, event);
  Response response = board ? answer_or_pause(boards, board, tag, is_packed, watcher) : response_busy();
  pthread_mutex_unlock(&boards->lock);
  return response;
}

/* Moves those that are due to `taken`, the longest waiting first. */
static Watcher *take_watchers(Boards *boards, Board *board, uint64_t now, Watcher *taken) {
  for (Watcher **link = &board->watchers; *link;) {
    Watcher *watcher = *link;
    if (watcher->due > now) {
      link = &watcher->next;
      continue;
    }
    *link = watcher->next;
    watcher->next = taken;
    taken = watcher;
    boards->watcher_count--;
  }
  return taken;
}

static void let_go(Boards *boards, Watcher *watchers) {
  for (size_t count = 1; watchers; count++) {
    Watcher *next = watchers->next;
    pause_end(boards->pauses, watchers->connection);
    watchers = next;
    if (count % WATCHERS_AT_ONCE == 0) sleep_a_gap();
  }
}

void boards_end_waits(Boards *boards, uint64_t now) {
  Watcher *taken = NULL;
  pthread_mutex_lock(&boards->lock);
  for (Board *board = boards->first; board; board = board->next) {
    if (board->watchers && board->retry_at != 0 && board->retry_at <= now) put_out_of_date(boards, board);
    taken = take_watchers(boards, board, now, taken);
  }
  pthread_mutex_unlock(&boards->lock);
  let_go(boards, taken);
}

/* ---- Editions ---- */

void boards_note_change(Boards *boards, const char *event, bool withdraws) {
  pthread_mutex_lock(&boards->lock);
  Board *board = board_of(boards, event);
  if (board) put_out_of_date(boards, board);
  if (board && withdraws) edition_free(&board->edition);
  if (board && withdraws) board->is_withdrawn = true;
  pthread_mutex_unlock(&boards->lock);
}

static Board *longest_out_of_date(const Boards *boards) {
  Board *longest = NULL;
  for (Board *board = boards->first; board; board = board->next)
    if (board->is_out_of_date && (!longest || board->last_taken < longest->last_taken)) longest = board;
  return longest;
}

Board *boards_take(Boards *boards) {
  pthread_mutex_lock(&boards->lock);
  Board *board = NULL;
  while (!board && !boards->is_stopping) {
    board = longest_out_of_date(boards);
    if (!board) {
      pthread_cond_wait(&boards->has_work, &boards->lock);
    } else if (now_in_milliseconds() < board->last_taken + REST_MILLISECONDS) {
      board = NULL;
      pthread_mutex_unlock(&boards->lock);
      sleep_a_gap();
      pthread_mutex_lock(&boards->lock);
    }
  }
  if (board) {
    board->last_taken = now_in_milliseconds();
    board->is_out_of_date = board->is_withdrawn = false;
    board->retry_at = 0;
  }
  pthread_mutex_unlock(&boards->lock);
  return board;
}

static void plan_retry(Board *board) {
  if (board->retry_pause == 0)
    board->retry_pause = FIRST_RETRY_MILLISECONDS;
  else if (board->retry_pause < LAST_RETRY_MILLISECONDS)
    board->retry_pause *= 2;
  board->retry_at = now_in_milliseconds() + board->retry_pause;
}

void boards_give(Boards *boards, Board *board, Edition edition, bool was_lost) {
  pthread_mutex_lock(&boards->lock);
  if (was_lost)
    plan_retry(board);
  else
    board->retry_pause = 0;
  bool is_news = edition.plain && !board->is_withdrawn && strcmp(edition.tag, board->edition.tag) != 0;
  edition_free(is_news ? &board->edition : &edition);
  if (is_news) board->edition = edition;
  Watcher *taken = is_news ? take_watchers(boards, board, UINT64_MAX, NULL) : NULL;
  pthread_mutex_unlock(&boards->lock);
  let_go(boards, taken);
}

void boards_remove(Boards *boards, Board *board) {
  pthread_mutex_lock(&boards->lock);
  Board **link = &boards->first;
  while (*link != board) link = &(*link)->next;
  *link = board->next;
  Watcher *taken = take_watchers(boards, board, UINT64_MAX, NULL);
  pthread_mutex_unlock(&boards->lock);
  edition_free(&board->edition);
  free(board);
  let_go(boards, taken);
}

void boards_stop(Boards *boards) {
  pthread_mutex_lock(&boards->lock);
  boards->is_stopping = true;
  pthread_cond_signal(&boards->has_work);
  pthread_mutex_unlock(&boards->lock);
}

void boards_free(Boards *boards) {
  while (boards->first) boards_remove(boards, boards->first);
}
