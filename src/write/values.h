/* Printing the entries' values. */
#ifndef PODIUM_WRITE_VALUES_H
#define PODIUM_WRITE_VALUES_H

#include "rank/standings.h"

/* For numbers whose decimals never end. */
enum { PLACES_IN_FILES = 6, PLACES_IN_TABLES = 2 };

/* The places that a value gets where `places` are asked for. A small one gets more, so that it never looks
 * like 0. */
int value_places(Number number, int places);

void value_print(Buffer *out, Number number, PrintFormat format, int places);

/* With just so many places, whether its decimals end or not. It is a plain number or a time. */
void value_print_fixed(Buffer *out, Number number, PrintFormat format, int places);

/* A number, a text as it is, or a countback's values with spaces between. */
void score_print(Buffer *out, ScoreOf value, PrintFormat format, int places);

/* The fewest places, from `least` up, at which these two do not look the same, unless they are. */
int places_to_part(Number a, Number b, int least);

/* The same for all the values of a column that are at these indexes, from `*places` up. `is_fixed` says that
 * value_print_fixed will print them. */
bool places_for_column(const Numbers *numbers, const uint32_t *indexes, size_t count, size_t threads,
                       bool is_fixed, int *places);

#endif
