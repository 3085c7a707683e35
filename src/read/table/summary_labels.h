/* What rows that sum others up are called, in the main languages. */
#ifndef PODIUM_READ_TABLE_SUMMARY_LABELS_H
#define PODIUM_READ_TABLE_SUMMARY_LABELS_H

#include "base/buffer.h"

typedef enum {
  LABEL_NONE,
  LABEL_TOTAL,
  LABEL_MEAN,
  LABEL_STATISTIC, /* Such as a median, which is not checked. */
  LABEL_SETTING,   /* Such as each hole's par, or each question's weight. */
  LABEL_MAXIMUM,   /* The marks that can be had, or the most that anyone got. */
} LabelKind;

typedef struct {
  LabelKind kind;
  bool is_common;     /* Ordinary entries are called that too: Media, Max. */
  bool is_never_name; /* Subtotal. */
  bool is_last_word;  /* As in "Owls total", and not in "Total Recall". */
  Text qualifier;     /* Its other words, such as "junior" in "Junior total". Empty for an exact label. */
} SummaryLabel;

/* A quick look, which rules out numbers and long texts. */
bool may_be_summary_label(Text cell);

/* The qualifier lies in `scratch`, which is overwritten. */
SummaryLabel summary_label(Text cell, Buffer *scratch);

/* A bit for each word that makes a label. With it, most names are ruled out at once. */
enum { LABEL_SIEVE_BITS = 1 << 13 };
typedef struct {
  uint8_t bits[LABEL_SIEVE_BITS / 8];
} LabelSieve;

LabelSieve label_sieve_new(void);

/* The same as summary_label, for a caller that asks about many cells. */
SummaryLabel summary_label_sifted(const LabelSieve *sieve, Text cell, Buffer *scratch);

/* Whether the qualifier means everyone, or everyone in one part: "Class average", "Round 1 total". */
bool summary_qualifier_is_general(Text qualifier);

#endif
