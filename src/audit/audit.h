/* An audit: how far the standings can be trusted, as plain data. It changes no result.
 *
 * An `entry` is a number among the standings' entries, and a `judge` one among its contest's judges. All text
 * is users' text, not escaped in any way. */
#ifndef PODIUM_AUDIT_AUDIT_H
#define PODIUM_AUDIT_AUDIT_H

#include "write/document.h"

/* The leaders are those in the first three places. */
enum { LEADING_PLACES = 3, LEADERS_KEPT = 50 };

/* In the order in which they are reported. */
typedef enum {
  FINDING_REPEATED_ROWS,
  FINDING_JUDGED_TWICE,
  FINDING_MATCH_TWICE,
  FINDING_OLDER_ROW_KEPT,
  FINDING_SIMILAR_CONTESTS,
  FINDING_SIMILAR_ENTRIES,
  FINDING_NAMESAKES,
  FINDING_SIMILAR_JUDGES,
  FINDING_UNJUDGED_ENTRY,
  FINDING_UNMATCHED_LOOKUP,
  FINDING_MISSING_MARK,
  FINDING_UNNAMED_JUDGE,
  FINDING_OUTLYING_MARK,
  FINDING_UNEQUAL_MARKS,
  FINDING_TIE,
  FINDING_SEPARATE_PANELS,
  FINDING_DECISIVE_JUDGE,
  FINDING_CALIBRATION,
  FINDING_TIE_BREAK,
  FINDING_RERUN_FAILED,
  FINDING_RERUNS_SKIPPED,
  FINDING_CODES,
} FindingCode;

/* Its stable name, such as "decisive-judge". */
const char *finding_code_name(FindingCode code);

/* The prizes are the rules' own, or else the cut of `top`, or else the leading places. */
typedef enum { PRIZES_OF_RULES, PRIZES_OF_TOP, PRIZES_OF_PLACES } PrizeSource;

/* One prize of one contest. */
typedef struct {
  uint32_t number; /* Of the award, or of the place, from 0. */
  uint32_t field;  /* The award's, in the standings; NO_INDEX where they have no such field, or no awards. */
} PrizeId;

static inline int prize_ids_compare(PrizeId a, PrizeId b) {
  return a.number != b.number ? (a.number < b.number ? -1 : 1) : (a.field > b.field) - (a.field < b.field);
}

/* An entry that has a prize. Lists of them rise by prize, and then by position. */
typedef struct {
  PrizeId prize;
  uint32_t position; /* The entry's, in the standings. */
  Number amount;     /* Blank where the prize pays nothing. */
  Number share;      /* The amount before `of` multiplies it. */
} Holding;

typedef enum { CHANGE_GAINS, CHANGE_LOSES, CHANGE_AMOUNT } ChangeKind;

typedef struct {
  PrizeId prize;
  uint32_t entry;
  ChangeKind kind;
  Number before, after; /* Its amounts. */
} PrizeChange;

typedef struct {
  uint32_t entry;
  Number place;
  Number value; /* Of the first criterion; blank where that is text or a countback. */
} Leader;

typedef enum { OUTCOME_NOT_TRIED, OUTCOME_SAME, OUTCOME_CHANGED, OUTCOME_FAILED } OutcomeKind;

/* A contest, had something been otherwise. It has changed if a prize has. */
typedef struct {
  OutcomeKind kind;
  Leader *leaders;
  size_t leader_count;
  size_t more;          /* Leaders past LEADERS_KEPT, in a large tie. */
  PrizeChange *changes; /* By prize, and then by position. */
  size_t change_count;
  Text failure; /* The engine's message. */
} TrialOutcome;

typedef struct {
  FindingCode code;
  bool could_change_prize; /* Never so for closeness. */
  bool is_closeness; /* It says that a result is narrow. Otherwise it is a fault: something to put right. */
  uint32_t contest;  /* NO_INDEX for what concerns them all. */
  Text message;      /* Whole sentences. They do not name the contest. */
  Text prize;        /* The name of the one prize that it is about, if any. */
  const uint32_t *entries, *judges;
  const Line *lines;
  size_t entry_count, judge_count, line_count;
  TrialOutcome outcome; /* Of putting it right. */
} Finding;

typedef struct {
  uint32_t entry;
  uint32_t judge; /* NO_INDEX where it is not known. */
  uint32_t item;  /* What was marked: the entry, or one of its groups or rows, such as a dive. */
  uint32_t row;   /* Of the tally's frame. */
  const Node *node;
  Number value; /* Blank where the cell is. */
  bool is_outlying;
} Mark;

/* How one judge marked. Where `count` is 0, the rest is blank. */
typedef struct {
  size_t count;
  Number mean;
  Number spread; /* The sample standard deviation, to 6 places; blank for a single mark. */
  Number offset; /* As `calibrate` takes it off; blank where it could not be found. */
} JudgeStats;

/* A contest's marks for one expression that the first criterion aggregates. Most rules have one. */
typedef struct {
  Text label;
  PrintFormat format;
  Mark *marks; /* In order of `item`, then of input. An entry may have several from one judge. */
  size_t mark_count;
  JudgeStats *judge_stats; /* For each of the contest's judges; NULL where it has none. */
} Marking;

/* What puts one of the first places ahead of the next. */
typedef struct {
  size_t position;    /* In the standings. */
  uint32_t criterion; /* The one that parts it from the next position. */
  Number size;        /* Blank unless both values are numbers. */
} Margin;

typedef struct {
  ContestSpan span;    /* Its entries, in order, are at these positions of the standings. */
  TrialOutcome result; /* As it stands. */
  Holding *holdings;
  size_t holding_count;
  Margin *margins;
  size_t margin_count;
  Text *judges; /* Their names, as they first appear. */
  size_t judge_count;
  Marking *markings;
  size_t marking_count;
  size_t fewest_marks, most_marks; /* That a placed entry has in the first marking. */
  bool has_votes; /* The judges share out votes, so an entry that gets none from one lacks nothing. */
  TrialOutcome by_mean, calibrated;
  TrialOutcome *without; /* For each judge; NULL where none can be left out. */
} ContestAudit;

/* A part of the audit that does not apply to these rules. */
typedef struct {
  const char *code;
  Text message; /* Says what would enable it. */
} Omission;

typedef struct {
  const char *role; /* "scores", "lookup" or "rules". */
  const char *name;
  char sha256[SHA256_HEX_SIZE]; /* Empty for rows that were added one by one. */
} Fingerprint;

typedef struct {
  Arena arena;
  const Standings *standings;
  uint32_t *positions; /* Each entry's, in the standings. */
  ContestAudit *contests;
  size_t contest_count;
  PrizeSource prize_source;
  Finding *findings; /* The faults that could change a prize, the other faults, and then closeness. */
  size_t finding_count, prize_count, fault_count;
  bool judges_are_columns; /* As in mean(J1..J5). */
  bool rules_calibrate;    /* The offsets are those that the result was made with. */
  Omission *omissions;
  size_t omission_count;
  Fingerprint *fingerprints;
  size_t fingerprint_count;
} Audit;

/* The standings' tally must have kept its rows, and must outlast the audit. False only when memory has run
 * out. Whether it succeeds or not, call audit_free. */
bool audit_make(Audit *audit, const Standings *standings);

/* The same, where the trials together may do no more work than that of going through so many rows. */
bool audit_make_within(Audit *audit, const Standings *standings, uint64_t allowance);

void audit_free(Audit *audit);

/* The whole report is audit_describe_findings, audit_describe_contest for each contest, and then
 * audit_describe_basis. A page may put its drawings between them. Check document_ok afterwards. */
void audit_describe_findings(const Audit *audit, Document *document);
void audit_describe_contest(const Audit *audit, size_t contest, Document *document);
void audit_describe_basis(const Audit *audit, Document *document);

typedef bool AuditWriter(const Audit *audit, const Destination *destination);

AuditWriter audit_write_text, audit_write_json;

#endif
