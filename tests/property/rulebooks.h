/* Rules that are drawn from a grammar, and sheets for them that have every kind of slip. */
#ifndef PODIUM_TESTS_RULEBOOKS_H
#define PODIUM_TESTS_RULEBOOKS_H

#include "running.h"

enum { SEED = 20260402 };

/* In a pattern, @ and a letter stand for any pattern of that letter. Past DEEPEST, only for its first few. */
enum { DEEPEST = 4, SIMPLE_PATTERNS = 3 };

static const char *const ROW_VALUES[] = {"a",
                                         "b",
                                         "2",
                                         "a",
                                         "b",
                                         "round",
                                         "row",
                                         "t.bonus",
                                         "in_row",
                                         "number(a)",
                                         "(@r + @r)",
                                         "(@r * @r)",
                                         "(@r / @r)",
                                         "if(@c, @r, @r)",
                                         "default(@r, @r)",
                                         "least(@r, @r)",
                                         "nth(round, a..b)",
                                         "part(a, 1)",
                                         "part(join(a, \"-\", b), 2)",
                                         "number(match(name, \"([0-9])$\"))",
                                         "mod(@r, @r)",
                                         "sqrt(@r)",
                                         "ln(1 + @r)",
                                         "exp(-round)",
                                         "(@r ^ 0.5)",
                                         "age(date(\"2000-02-29\"), date(join(\"202\", round, \"-02-28\")))",
                                         "(@c)"};
static const char *const CONDITIONS[] = {"a > 1",
                                         "a = b",
                                         "b != blank",
                                         "club = \"north\"",
                                         "@r < @r",
                                         "(@c and @c)",
                                         "(@c or @c)",
                                         "(not @c)",
                                         "a in (1, \"DNF\")",
                                         "contains(club, \"north\")",
                                         "match(club, \"th$\") != blank",
                                         "file() != sheet()",
                                         "month(round * 1e8) = \"1973-03\""};
static const char *const ARGUMENTS[] = {"a", "a..b", "b", "@r", "@r", "@r where @c", "a, b"};
static const char *const LISTS[] = {
    "@a", "@a", "@a", "largest(@l, 2)", "drop_smallest(@l, 1)", "trim(@l, 1)", "distinct(@l)"};
static const char *const ENTRY_VALUES[] = {"sum(@l)",
                                           "max(@l)",
                                           "count()",
                                           "mean(@l)",
                                           "median(@l)",
                                           "min(@l)",
                                           "count(@l)",
                                           "count(@c)",
                                           "first(@a)",
                                           "last(@a)",
                                           "last(@r by round)",
                                           "nth(2, smallest(@l, 3))",
                                           "(@e - @e)",
                                           "(@e / @e)",
                                           "if(@e > 2, @e, @e)",
                                           "default(@e, @e)",
                                           "place(@e)",
                                           "overall(max(sum(@l)))",
                                           "place(@e per last_club)",
                                           "lot(\"seed\")",
                                           "sum(by_round)",
                                           "mean(largest(by_club, 2))",
                                           "max(by_round - in_both)",
                                           "median(by_club)",
                                           "last(by_round)",
                                           "sum(place(by_round per round))",
                                           "overall(@g)",
                                           "sum(by_club / overall(@g per club))",
                                           "count(distinct(by_club))",
                                           "product(smallest(@l, 3))",
                                           "stdev(@l)",
                                           "sqrt(@e)",
                                           "overall(max(@a) in all contests)",
                                           "place(@e then lowest @e, \"dense\")",
                                           "place(countback(@l) then @e per last_club, \"last\")",
                                           "sum(place(by_round then count(@c) per round, \"average\"))",
                                           "sum(place(a then lowest @r per round))"};
static const char *const GROUP_VALUES[] = {"sum(@l)",
                                           "max(@l)",
                                           "count()",
                                           "mean(@l)",
                                           "median(@l)",
                                           "last(@a)",
                                           "count(distinct(@l))",
                                           "(sum(@l) / count(@c))"};
static const char *const CRITERIA[] = {"@e",
                                       "lowest @e",
                                       "@e",
                                       "lowest sum(@l)",
                                       "lowest countback(@l)",
                                       "countback(@r by round)",
                                       "alphabetical first(club)",
                                       "alphabetical name",
                                       "t.bonus"};
static const char *const OPENINGS[] = {"entry name",
                                       "entry name per row",
                                       "entry name",
                                       "contest heat\nentry name",
                                       "contest heat\nentry name per row",
                                       "entry name, club",
                                       "entry side = name vs club\nlet b = b vs a"};
static const char *const EXTRAS[] = {"",
                                     "",
                                     "",
                                     "where @c",
                                     "exclude if @e > 2",
                                     "check @c or round > 1",
                                     "show @e, last(club)",
                                     "top 2",
                                     "top 1",
                                     "treat \"DNF\" as blank",
                                     "treat blank as 0 in b",
                                     "allow blank in a..b",
                                     "list by @k",
                                     "then @k",
                                     "then @k",
                                     "names exact",
                                     "once per round, club",
                                     "once per round keep last",
                                     "once keep first",
                                     "check by_round != 2",
                                     "once per round keep last by @r",
                                     "once keep first by round",
                                     "stack a..b as column, mark\nshow sum(mark), last(column)",
                                     "split club on \"t\"",
                                     "display join(name, \" of \", last(club))",
                                     "decimals 1",
                                     "show @e as \"hidden\"\nhide \"hidden\"",
                                     "show @g per round",
                                     "show place(), place(where @e > 1 per last_club)",
                                     "comments club",
                                     "@p"};
static const char *const PRIZES[] = {"prize \"P\" @q pays 3, 2, 1",
                                     "prize \"P\" @q per last_club",
                                     "prize \"P\" @q where @e > 1",
                                     "prize \"P\" @q by @e then lowest @e pays 50% of @e",
                                     "prize \"P\" @q\nprize \"Q\" @q pays 7\none prize each\nshow paid()",
                                     "prize \"P\" @q\nprize \"Q\" where not won(\"P\") by @e\nshow won()"};
static const char *const QUOTAS[] = {
    "", "top 2", "top 40%", "all", "exactly 2", "spending count() up to 4", "spending @e up to 6 skipping"};
static const char *const BALLOTS[] = {"a", "lowest a", "@r", "lowest @r", "a, 2", "lowest b, round"};
static const char *const METHODS[] = {
    "entry name\njudge round\nunranked last\nrank by copeland(@b)",
    "entry name\njudge round\nunranked ignored\nrank by schulze(@b)",
    "contest heat\nentry name\njudge round\nrank by runoff(@b)\nthen alphabetical name",
    "entry side = name vs club\nlet b = b vs a\nunranked ignored\nrank by copeland(b)",
    "entry side = name vs club\nlet b = b vs a\nunranked last\nrank by schulze(lowest b, round)",
    "entry side\nstack a..b as side, vote\nrank by runoff(vote, round)\nthen alphabetical side",
    "entry side = name vs club\nlet r = if(@c, 1, 0.25)\nrank by elo(r vs (1 - r), 32)",
    "contest heat\nentry side = name vs club\nlet r = if(@c, 1, 0)\nrank by elo(r vs (1 - r) by round, 20)",
    "entry side = name vs club\nlet r = if(@c, 1, 0.25)\nrank by bradley_terry(r vs (1 - r))"};

static const struct {
  char letter;
  const char *const *patterns;
  size_t count;
} GRAMMAR[] = {{'r', ROW_VALUES, COUNT_OF(ROW_VALUES)},
               {'c', CONDITIONS, COUNT_OF(CONDITIONS)},
               {'a', ARGUMENTS, COUNT_OF(ARGUMENTS)},
               {'l', LISTS, COUNT_OF(LISTS)},
               {'e', ENTRY_VALUES, COUNT_OF(ENTRY_VALUES)},
               {'k', CRITERIA, COUNT_OF(CRITERIA)},
               {'o', OPENINGS, COUNT_OF(OPENINGS)},
               {'x', EXTRAS, COUNT_OF(EXTRAS)},
               {'g', GROUP_VALUES, COUNT_OF(GROUP_VALUES)},
               {'p', PRIZES, COUNT_OF(PRIZES)},
               {'q', QUOTAS, COUNT_OF(QUOTAS)},
               {'b', BALLOTS, COUNT_OF(BALLOTS)},
               {'m', METHODS, COUNT_OF(METHODS)}};

static const char TABLE[] = "name,bonus\nn0,1\nn1,\nN2,2\nn3,0\nn4,5\nn9,1\n";

typedef struct {
  Chance chance;
  Buffer rules, sheet, expected, actual;
} Trial;

static inline void expand(Trial *trial, const char *pattern, int depth) {
  for (; *pattern; pattern++) {
    if (*pattern != '@') {
      buffer_add_byte(&trial->rules, *pattern);
      continue;
    }
    size_t kind = 0;
    for (pattern++; GRAMMAR[kind].letter != *pattern;) kind++;
    size_t choices = depth >= DEEPEST ? SIMPLE_PATTERNS : GRAMMAR[kind].count;
    expand(trial, GRAMMAR[kind].patterns[below(&trial->chance, choices)], depth + 1);
  }
}

static inline Job draw_job(Trial *trial, const char *rules, size_t rows, size_t names) {
  static const char *const MARKS[] = {"1",   "2",  "3", "2.5", "0", "", "N/A", "1:02", "99999999999999999999",
                                      "DNF", "50%"};
  static const char *const CLUBS[] = {"West", "North", "north", "South", ""};
  Chance *chance = &trial->chance;
  trial->rules.size = trial->sheet.size = 0;
  expand(trial, rules, 0);
  expand(trial, "\nlet in_row = sum(a..b) per row\nlet last_club = last(club)", 0);
  expand(trial, "\nlet by_round = @g per round\nlet by_club = @g per club\nlet in_both = @g per round", 2);
  size_t marks = 4 + below(chance, COUNT_OF(MARKS) - 3);
  size_t clubs = 1 + below(chance, COUNT_OF(CLUBS));
  buffer_add_string(&trial->sheet, "heat,name,club,round,a,b\n");
  for (size_t i = 0; i < rows; i++) {
    buffer_format(&trial->sheet, "%c,", one_in(chance, 9) ? 'X' : "xy"[below(chance, 2)]);
    buffer_add_byte(&trial->sheet, one_in(chance, 12) ? 'N' : 'n');
    buffer_format(&trial->sheet, "%zu,", below(chance, names));
    buffer_format(&trial->sheet, "%s,", CLUBS[below(chance, clubs)]);
    buffer_format(&trial->sheet, "%zu,", 1 + below(chance, 3));
    buffer_format(&trial->sheet, "%s,", MARKS[below(chance, marks)]);
    buffer_format(&trial->sheet, "%s\n", MARKS[below(chance, marks)]);
  }
  return (Job){buffer_string(&trial->rules), buffer_string(&trial->sheet), .table = TABLE};
}

static inline bool collect(void *out, const char *bytes, size_t size) {
  buffer_add(out, (Text){bytes, size});
  return true;
}

static inline int set_up(void **state) {
  Trial *trial = test_calloc(1, sizeof *trial);
  trial->chance.state = SEED;
  *state = trial;
  return 0;
}

static inline int tear_down(void **state) {
  Trial *trial = *state;
  Buffer *buffers[] = {&trial->rules, &trial->sheet, &trial->expected, &trial->actual};
  for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
  test_free(trial);
  return 0;
}

#endif
