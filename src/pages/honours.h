/* Who has won what, in the order in which the pages announce it. */
#ifndef PODIUM_PAGES_HONOURS_H
#define PODIUM_PAGES_HONOURS_H

#include "write/grid.h"

/* One prize that one entry has won. */
typedef struct {
  const Award *award;
  uint32_t contest, field, entry;
  uint32_t turn; /* Among the winners in its field, from 0. */
  uint32_t rank; /* The same from 1, and alike for those that are level. 0 where the winners have no order. */
  bool is_joint;
} Honour;

/* By contest, then as the rules have the prizes, then by group, and then the best first. */
typedef struct {
  Honour *items;
  size_t count;
} Honours;

bool honours_list(Honours *honours, Arena *arena, const Standings *standings);

/* To find an entry's own, sort them first. */
void honours_sort_by_entry(Honours *honours);
Honours honours_of_entry(const Honours *sorted, uint32_t entry);

/* Takes those of the contest off the front of `rest`. */
Honours honours_take(Honours *rest, size_t contest);

/* The first after `at` that is of another prize or group. */
size_t honours_field_end(const Honours *honours, size_t at);

/* The first position that shares this one's place. */
size_t ranking_tie_start(const Ranking *ranking, ContestSpan span, size_t position);

/* The position after the last that stands on the contest's podium. */
size_t end_of_podium(const Standings *standings, ContestSpan span);

/* The prize's name, and after it the group's if it has one. */
void honour_add_name(Buffer *out, const Standings *standings, const Honour *honour);

/* "1" or "=2". Nothing where the winners have no order. */
void honour_print_rank(Buffer *out, const Honour *honour);

/* What it pays, to the places of the grid's column of amounts. Nothing where there is no such column. */
void honour_print_amount(Buffer *out, const Grid *grid, const Honour *honour);

#endif
