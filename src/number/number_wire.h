/* Numbers as bytes. One that is inexact stays so, and a long sum stays its terms. */
#ifndef PODIUM_NUMBER_NUMBER_WIRE_H
#define PODIUM_NUMBER_NUMBER_WIRE_H

#include "base/wire.h"
#include "number/number.h"

void number_put(Buffer *out, Number number);

/* Blank after damage, and where the arena fails. */
Number number_take_from(Wire *wire, Arena *arena);

#endif
