/* Rows below the first of a header that belong to it: the labels and ids of Qualtrics, the words of
 * SurveyMonkey's grid questions, or a rule of dashes. Each is known by what no row of data has. */
#ifndef PODIUM_READ_TABLE_FURTHER_HEADER_H
#define PODIUM_READ_TABLE_FURTHER_HEADER_H

#include "read/table/header.h"

/* How many of the rows after this one belong to it, were it the header. */
size_t further_header_count(const TopRows *top, size_t row);

/* The names that the header beginning at this row gives its columns. They lie in the rows or in the arena.
 * Where a column could go by several names, one that is wanted comes first; `wanted` may be NULL. */
bool further_header_names(const TopRows *top, size_t row, const Names *wanted, Arena *arena, Record *names);

#endif
