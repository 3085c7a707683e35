/* Values as bytes that read the same on any machine. A whole number takes seven bits to a byte, the lowest
 * first, and a text has its size in front.
 *
 * A reader that meets what cannot be right marks the damage and gives 0 or nothing from then on, so a loop
 * checks once. */
#ifndef PODIUM_BASE_WIRE_H
#define PODIUM_BASE_WIRE_H

#include "base/arena.h"
#include "base/buffer.h"

void wire_put(Buffer *out, uint64_t value);
void wire_put_text(Buffer *out, Text text);

/* Puts what `inner` holds as a text, and frees it. */
void wire_put_buffer(Buffer *out, Buffer *inner);

/* A reader that had no memory for something has lost its place, and what it meets then is no damage. */
typedef enum { WIRE_SOUND, WIRE_DAMAGED, WIRE_OUT_OF_MEMORY } WireState;

typedef struct {
  Text rest;
  WireState *state; /* The readers of one whole share it. */
} Wire;

static inline bool wire_is_sound(const Wire *wire) { return *wire->state == WIRE_SOUND; }
static inline bool wire_has_more(const Wire *wire) { return wire->rest.size > 0 && wire_is_sound(wire); }

/* Marks the damage unless it holds. Says whether all is well so far. */
bool wire_expect(Wire *wire, bool holds);

/* Likewise for a lack of memory in the arena. */
bool wire_goes_on(Wire *wire, const Arena *arena);

uint64_t wire_take(Wire *wire, uint64_t most);

static inline bool wire_take_flag(Wire *wire) { return wire_take(wire, 1); }

/* The number of some items that follow, each of which takes a byte at least. */
size_t wire_take_count(Wire *wire);

/* These point into the reader's bytes. */
Text wire_take_bytes(Wire *wire, uint64_t size);
Text wire_take_text(Wire *wire);

#endif
