#include "read/json/json_members.h"

enum { FEWEST_SLOTS = 1 << 8, MOST_SLOTS = 1 << 16, SLOTS_FOR_EACH = 4, LONGEST_NAME = 256, MOST_PROBES = 8 };

static bool is_full(const JsonMembers *members) { return members->count * SLOTS_FOR_EACH >= members->mask; }

bool json_members_prepare(JsonMembers *members) {
  if (!is_full(members)) return true;
  size_t count = members->slots ? size_min(4 * (members->mask + 1), MOST_SLOTS) : FEWEST_SLOTS;
  json_members_free(members);
  members->slots = memory_zeroed(count, sizeof(JsonMember));
  if (members->slots) members->mask = count - 1;
  members->row.successor = members->uncached.successor = &members->uncached;
  return members->slots;
}

/* The slot that has the member, or else an empty one for it, or else NULL. */
static inline JsonMember *slot_for(const JsonMembers *members, const JsonMember *parent, Text name) {
  const uint64_t mixer = 0x9E3779B97F4A7C15U;
  Cell cell = {.bytes = name.bytes, .size = (uint32_t)name.size};
  uint64_t hash = parent == &members->row ? 0 : (uint64_t)(parent - members->slots) + 1;
  for (size_t at = 0; at < name.size; at += sizeof hash) {
    Cell part = {.bytes = name.bytes + at, .size = (uint32_t)size_min(name.size - at, sizeof hash)};
    hash = ((hash ^ hash >> 32) + cell_word(part, 0)) * mixer;
  }
  size_t home = (size_t)(hash >> 48 ^ hash >> 56);
  for (size_t i = 0; i < MOST_PROBES; i++) {
    JsonMember *slot = &members->slots[(home + i) & members->mask];
    if (!slot->parent ||
        (slot->parent == parent && cell_equal((Cell){.bytes = slot->bytes, .size = slot->size}, cell)))
      return slot;
  }
  return NULL;
}

JsonMember *json_members_find(const JsonMembers *members, const JsonMember *parent, Text name) {
  JsonMember *slot = parent != &members->uncached ? slot_for(members, parent, name) : NULL;
  return slot && slot->parent ? slot : NULL;
}

JsonMember *json_members_add(JsonMembers *members, const JsonMember *parent, Text name, int key) {
  bool fits = parent != &members->uncached && !is_full(members) && name.size <= LONGEST_NAME;
  JsonMember *slot = fits ? slot_for(members, parent, name) : NULL;
  const char *copy = slot ? arena_string(&members->names, name.bytes, name.size) : NULL;
  members->uncached.key = key;
  if (!copy) return &members->uncached;
  *slot = (JsonMember){.successor = &members->uncached,
                       .parent = parent,
                       .bytes = copy,
                       .size = (uint32_t)name.size,
                       .key = key};
  members->count++;
  return slot;
}

void json_members_free(JsonMembers *members) {
  memory_free(members->slots);
  arena_free(&members->names);
  *members = (JsonMembers){0};
}
