/* The functions that rules/doubt_table.h names. Each is called unless the rules allow its doubt. */
#ifndef PODIUM_DOUBTS_CHECKS_H
#define PODIUM_DOUBTS_CHECKS_H

#include "doubts/inquiry.h"

/* A lack of memory is left in the inquiry, to be found afterwards. */
typedef void DoubtCheck(Inquiry *inquiry);

/* entries.c */
DoubtCheck check_default_entry, check_entry_is_score, check_totals_rows, check_nameless_rows,
    check_entries_without_rows, check_several_rows, check_own_summary;

/* mixed_forms.c */
DoubtCheck check_mixed_percent, check_mixed_currencies, check_no_places, check_time_gaps, check_time_zones;

/* Each of these has a file of its own. */
DoubtCheck check_guessed_marks, check_never_equal, check_time_units, check_zero_times, check_unequal_counts,
    check_near_matches, check_split_entries, check_totals_columns;

/* blanks.c */
DoubtCheck check_blank_cells, check_unmatched_rows, check_blank_adjustments, check_blank_contests,
    check_blank_keys;

/* keys.c */
DoubtCheck check_spellings, check_similar_keys, check_mangled_keys;

/* matches.c */
DoubtCheck check_self_matches, check_byes, check_unplayed_matches;

/* zero_times.c: whether the first criterion is the `lowest` of these times, alone or with other races or
 * legs. A penalty is neither. */
bool is_timed_by(Inquiry *inquiry, const Node *read);

/* prizes.c */
DoubtCheck check_prizes_without_winners;

#endif
