/* Finds the rows in chunks of JSON, and the key of each value in them.
 *
 * A JsonFile holds all that one chunk leaves to the next, so chunks are read into it one at a time and in
 * order. But a thread may first read its chunk on a guess: that it begins as the thread's last chunk ended,
 * and that it has no fault and no new key. If that proves right, the chunk need not be read again. */
#ifndef PODIUM_READ_JSON_JSON_READER_H
#define PODIUM_READ_JSON_JSON_READER_H

#include "read/json/json_cutter.h"
#include "read/json/json_lists.h"
#include "read/json/json_members.h"
#include "read/json/json_rows.h"
#include "read/json/json_scanner.h"

/* Where the reading stands. Between chunks that is never within a row. */
typedef struct {
  JsonScanner scanner;
  size_t list_depth;   /* Of the array that holds the rows, while it is open; otherwise 0. */
  size_t passed_depth; /* Of the array that is being passed over, or 0. */
  size_t outer_depth;  /* Of the object whose inner list is open, or 0. */
  size_t list_count;   /* So far, where some are chosen. */
  Text *headings;      /* Of the list's array rows. */
  size_t heading_count;
  uint64_t offset;     /* In the stream, of the text that is being read, or else of the next. */
  uint64_t row_offset; /* Where the row began, or between rows where the last one ended. */
} JsonPosition;

typedef struct {
  const SheetRequest *request;
  Diagnostics *diagnostics;
  Arena arena;
  JsonLists lists;
  JsonKeys keys;
  JsonPosition position;
  Buffer unread;     /* The start of a row or a token that the chunks so far have not finished. */
  size_t tried_size; /* What `unread` held after it was last parsed. */
  uint64_t first_line;
  uint64_t early_offset; /* Of the last row that began before the keys were settled. */
  JsonOpening opening;   /* Of the same row. */
  JsonRows around;       /* The fields that came before the inner list. */
} JsonFile;

/* An object that is open within a row, or the row itself. */
typedef struct {
  Text name;
  size_t path_size; /* With the dot that follows it. */
  const JsonMember *member;
} JsonLevel;

/* One thread's. Start it zeroed but for `file`. */
typedef struct {
  JsonFile *file;
  Buffer chunk;
  bool is_last; /* The chunk ends the file. */
  JsonRows rows;
  uint64_t line_base; /* To be added to the rows' lines. */

  JsonKeys *keys; /* The file's, or during a guess `known_keys`. */
  JsonKeys known_keys;
  JsonPosition known_position;
  JsonMembers members;
  JsonMember *latest;

  Text text;
  JsonPosition position;
  size_t row_depth; /* Of the row's own object or array; 0 between rows. */
  uint64_t row_line;
  size_t path_bytes; /* Spelling out nested keys counts toward the row's size. */
  bool is_header_row;
  size_t array_index; /* Of the next value in an array row. */
  JsonLevel levels[JSON_NESTING_LIMIT + 1];
  Buffer path, letters;
} JsonReader;

/* Adds the chunk's rows to `rows`. After a failure, that has those before it. Until the keys are settled,
 * rows outlast their chunk. */
bool json_read_chunk(JsonReader *reader);

/* Copies what a guess goes by from the file, whose keys must be settled. */
bool json_catch_up(JsonReader *reader);

/* Reads the chunk without touching the file. False where it met something that only the file can deal with.
 */
bool json_guess_chunk(JsonReader *reader);

/* If the guess was right, moves the file on past the chunk. */
bool json_accept_guess(JsonReader *reader);

void json_reader_free(JsonReader *reader);
void json_file_free(JsonFile *file);

#endif
