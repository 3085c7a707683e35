/* One thread's cache from a member's name, under its parent, to its key. It spares spelling out the whole
 * path and searching for that. A zeroed JsonMembers has no room until it is prepared. */
#ifndef PODIUM_READ_JSON_JSON_MEMBERS_H
#define PODIUM_READ_JSON_JSON_MEMBERS_H

#include "base/cell.h"
#include "read/json/json_scanner.h"

typedef struct JsonMember JsonMember;

struct JsonMember {
  JsonHint hint;
  JsonMember *successor;    /* The one that came after it last time, and so is likely to again. */
  const JsonMember *parent; /* NULL in an empty slot. */
  const char *bytes;
  uint32_t size;
  int key; /* Or JSON_NONE, for one that does not matter. */
};

/* It must not move once it is prepared. */
typedef struct {
  JsonMember *slots;
  size_t mask, count;
  Arena names;
  JsonMember row;      /* The parent of a row's own members. */
  JsonMember uncached; /* It stands for any that there was no room for, and is the parent of none. */
} JsonMembers;

/* Starts afresh, with more room, if it is full. So it must come between rows. */
bool json_members_prepare(JsonMembers *members);

/* NULL where it lacks the member. The name must be padded, as a cell is. */
JsonMember *json_members_find(const JsonMembers *members, const JsonMember *parent, Text name);

/* Adds one that it lacks or, without room, gives `uncached` with that key. */
JsonMember *json_members_add(JsonMembers *members, const JsonMember *parent, Text name, int key);

void json_members_free(JsonMembers *members);

#endif
