/* The words of headings and cells that a proposal goes by. Every text here has been folded. */
#ifndef PODIUM_PROPOSE_WORDS_H
#define PODIUM_PROPOSE_WORDS_H

#include "base/text/text.h"

/* What a heading may say of its column. One heading may be of several sorts. */
typedef enum {
  HEADING_RECORD,    /* What a form keeps for itself, and a person's details. */
  HEADING_LABEL,     /* A number that is no mark. */
  HEADING_AMBIGUOUS, /* A label or a time, unless it stands among marks, as Heat does at a chilli contest. */
  HEADING_BIB,       /* The number of an entry. */
  HEADING_TAG,       /* A number that could stand for an entry. */
  HEADING_PLACE,
  HEADING_COMMENT,
  HEADING_STATUS,
  HEADING_JUDGE,
  HEADING_VOTER,
  HEADING_EMAIL,
  HEADING_NAME, /* The word alone: the sender in a form, and elsewhere the entry. */
  HEADING_FIRST_NAME,
  HEADING_LAST_NAME,
  HEADING_ENTRY,
  HEADING_WORK,  /* An entry that is judged, and does not play. */
  HEADING_GROUP, /* A team or a club, which is the entry only if no person is. */
  HEADING_CHOICE,
  HEADING_VOTE, /* A choice of who is to win, and not of whom to mark. */
  HEADING_WEIGHT,
  HEADING_DIVISION, /* Categories that are ranked apart. */
  HEADING_TRACK,    /* Categories that have a prize each. */
  HEADING_COURSE,   /* Races whose times cannot be compared. */
  HEADING_PART,     /* One of the parts of a contest, which add up. */
  HEADING_ATTEMPT,  /* One of several tries, of which the best counts. */
  HEADING_TRY,      /* The same, as one of several columns. */
  HEADING_DISTANCE, /* A try in which the furthest wins. */
  HEADING_SUBTOTAL,
  HEADING_TOTAL,
  HEADING_SCORE,
  HEADING_PENALTY,
  HEADING_BONUS,
  HEADING_LOWEST, /* It shows that the lowest number wins. */
  HEADING_GRADE,  /* A year at school, unless it is the only mark. */
  HEADING_LAPS,
  HEADING_NET_TIME,
  HEADING_TIME,
  HEADING_START,
  HEADING_FINISH,
  HEADING_SPLIT, /* A time that is not a result. */
  HEADING_SIDE,
  HEADING_AWAY,
  HEADING_CHESS,
  HEADING_WINNER,
  HEADING_LOSER,
  HEADING_GOALS,
  HEADING_DIFFERENCE,
  HEADING_GOALS_FOR,
  HEADING_GOLD,
  HEADING_SILVER,
  HEADING_BRONZE,
  HEADING_TWIST,   /* It changes the result in a way that the sheet does not say, as a joker does. */
  HEADING_RUN,     /* Its plain numbers may be seconds. */
  HEADING_SECONDS, /* They are. */
  HEADING_ASIDE,   /* It counts or orders something, which may have no bearing on the marks beside it. */
  HEADING_MEASURE, /* A weight or a size. */
  HEADING_FAULTS,
  HEADING_RANKING, /* Its numbers may be places or marks. */
  HEADING_HALF,    /* The score at half time. */
  HEADING_SET,     /* With a number, one part of a match. */
  HEADING_ROUND,   /* One round among others, such as "Picture round". */
  HEADING_DERIVED, /* Of a tab: it is worked out from the others, or is their model. */
  HEADING_PHASE,   /* Of a tab: it does not simply add to the others. */
} Heading;

bool heading_is(Text folded, Heading sort);

bool heading_has_a_digit(Text folded);

/* Whether it is like "April", "12 Apr" or "12/04". */
bool heading_is_a_date(Text folded);

/* Whether it is like "R1 Pos" or "Race 2 place". */
bool heading_is_a_rounds_place(Text folded);

/* Whether it is like "Jump 2" or "1. Versuch". */
bool heading_numbers_a_try(Text folded);

/* Whether it is like J1 or "Judge 2". */
bool heading_numbers_a_judge(Text folded);

/* Whether it is a question to be answered with yes or no. */
bool heading_asks_whether(Text folded);

/* The word for what is ranked, such as "team" in "Which team are you scoring?". It may be empty. */
Text heading_noun(Text folded);

/* "Yes", "Not sure", "Accept" and the like. */
bool word_is_stock(Text key);

/* DNF, "withdrawn" and the like. */
bool word_is_unplaced(Text key);

/* P-P, "postponed" and the like. */
bool word_is_unplayed(Text key);
bool word_is_a_draw(Text key);

/* X and the like, for a try that has no result. */
bool word_is_a_foul(Text key);

/* 4 for "Good (4)" and "4 stars", and -1 for a text of another form. */
int word_figure(Text key);

/* 2 for "2nd", "second choice" and "Preference 2", and -1 for a text that gives no rank. */
int word_rank(Text key);

/* Scales of words, such as the one from "Poor" to "Excellent". Their steps count from 1. */
enum { SCALE_COUNT = 13, NO_SCALE = SCALE_COUNT };

/* 0 where the scale lacks the word. */
int scale_step(size_t scale, Text key);

/* The usual word for a step; empty past the last. */
Text scale_word(size_t scale, int step);

size_t count_bytes(Text text, char byte);

#endif
