/* Numbers as bytes. One that is inexact stays so, and one that is bounded is sent as it was made. */
#ifndef PODIUM_NUMBER_NUMBER_WIRE_H
#define PODIUM_NUMBER_NUMBER_WIRE_H

#include "base/wire.h"
#include "number/numbers.h"

void number_put(Buffer *out, Number number);

/* Blank after damage, and where the arena fails. */
Number number_take_from(Wire *wire, Arena *arena);

/* The same for some of a column. What several of them were made of is sent once. */
void numbers_put(Buffer *out, const Numbers *numbers, size_t from, size_t count);
bool numbers_take_from(Wire *wire, Arena *arena, size_t count, Numbers *numbers);

#endif
