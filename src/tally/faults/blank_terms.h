/* A blank in a sum of terms makes the whole sum blank, and so discards the terms beside it. */
#ifndef PODIUM_TALLY_FAULTS_BLANK_TERMS_H
#define PODIUM_TALLY_FAULTS_BLANK_TERMS_H

#include "tally/faults/faults.h"

typedef struct {
  const Node *read;  /* Of the blank cell. NULL where no term is discarded. */
  const Node *terms; /* What it makes blank. */
  bool is_subtracted;
} BlankTerm;

/* Finds the blank cell, if any, that discards other terms of the unit's value. */
BlankTerm blank_term_find(const Frame *frame, const Node *value, size_t unit);

/* Its message is the caller's to free, and NULL where memory has run out. */
Diagnostic blank_term_describe(Frame *frame, BlankTerm term, size_t unit);

#endif
