/* Every doubt that podium can have about a sheet or about rules, and every warning. This file is a list with
 * no include guard: define DOUBT, and include it. Each row is
 *
 *   DOUBT(NAME, code, status, allowance, check, cure, …)
 *
 * The code never changes. The status is that of a stop; a row with PODIUM_OK only ever warns. The allowance
 * says whether `allow CODE` accepts it, which is then its last cure. The check is a function of src/doubts/
 * that looks at the finished standings. It is NULL where the doubt is raised by the code that meets it.
 *
 * A cure is a statement with slots, which are filled from the Facts of doubts.h. One whose facts are missing
 * is not offered. The first cure should keep the data. */

/* clang-format off */

/* ---- Reading a file ---- */

DOUBT(SEVERAL_SHEETS, "several-sheets", PODIUM_BAD_REQUEST, TWO_READINGS, NULL,
      "read sheet {value}{for}", "read sheet {cell}{for}", "read sheet {other}{for}")
DOUBT(UNSAVED_FORMULAS, "unsaved-formulas", PODIUM_BAD_DATA, CAN_ALLOW, NULL, NULL)
DOUBT(HIDDEN_ROWS, "hidden-rows", PODIUM_OK, CAN_ALLOW, NULL, NULL)
DOUBT(MERGED_NUMBER, "merged-number", PODIUM_BAD_DATA, CAN_ALLOW, NULL, NULL)
DOUBT(WINDOWS_1252, "windows-1252", PODIUM_BAD_DATA, CAN_ALLOW, NULL, "read encoding {cell}{for}")
DOUBT(HEADER_GUESSED, "header-guessed", PODIUM_BAD_DATA, CAN_ALLOW, NULL,
      "read {rule}{for}", "read header-row {value}{for}")
DOUBT(ROWS_ABOVE_HEADER, "rows-above-header", PODIUM_BAD_DATA, CAN_ALLOW, NULL, "read header-row {value}{for}")
DOUBT(SEPARATOR, "separator", PODIUM_BAD_DATA, TWO_READINGS, NULL,
      "read separator {cell}{for}", "read separator {other}{for}")
DOUBT(SHORT_LAST_ROW, "short-last-row", PODIUM_BAD_DATA, CAN_ALLOW, NULL, NULL)
DOUBT(OTHER_KEYS, "other-keys", PODIUM_BAD_DATA, CAN_ALLOW, NULL, NULL)
DOUBT(ROWS_IN_QUOTES, "rows-in-quotes", PODIUM_BAD_DATA, CAN_ALLOW, NULL, NULL)
DOUBT(SHIFTED_CELLS, "shifted-cells", PODIUM_BAD_DATA, CAN_ALLOW, NULL, NULL)
DOUBT(COUNT_TOO_HIGH, "count-too-high", PODIUM_BAD_DATA, CAN_ALLOW, NULL, NULL)

/* ---- Rows that are no entries ---- */

DOUBT(DEFAULT_ENTRY, "default-entry", PODIUM_BAD_REQUEST, TWO_READINGS, check_default_entry,
      "entry {rule}", "entry {name}", "entry {column}")
DOUBT(ENTRY_IS_SCORE, "entry-is-score", PODIUM_OK, CAN_ALLOW, check_entry_is_score, "entry {column}")
DOUBT(TOTALS_ROW, "totals-row", PODIUM_BAD_DATA, CAN_ALLOW, check_totals_rows,
      "where {column} != {cell}", "where {name} != blank", "read {value}")
DOUBT(SEVERAL_TABLES, "several-tables", PODIUM_BAD_DATA, CAN_ALLOW, NULL, "where {column} != {cell}")
DOUBT(NAMELESS_ROWS, "nameless-rows", PODIUM_OK, CAN_ALLOW, check_nameless_rows, NULL)
DOUBT(NO_ROWS, "no-rows", PODIUM_OK, CAN_ALLOW, check_entries_without_rows, NULL)
DOUBT(SEVERAL_ROWS, "several-rows", PODIUM_BAD_DATA, CAN_ALLOW, check_several_rows,
      "judge {name}", "once per {column}", "once keep last", "entry {rule} per row")

/* ---- Cells ---- */

DOUBT(NOT_A_NUMBER, "not-a-number", PODIUM_BAD_DATA, NO_READING, NULL, "let {name} = part({name}, 1)",
      "treat {cell} as {value}{in}", "treat {cell} as {rule}{in}", "treat {other} as blank{in}")
DOUBT(DECIMAL_MARK, "decimal-mark", PODIUM_BAD_DATA, TWO_READINGS, check_guessed_marks,
      "read decimal {cell}{for}", "read decimal {other}{for}")
DOUBT(MIXED_PERCENT, "mixed-percent", PODIUM_BAD_DATA, CAN_ALLOW, check_mixed_percent,
      "treat {cell} as {value}{in}", "treat {other} as {rule}{in}")
DOUBT(MIXED_CURRENCIES, "mixed-currencies", PODIUM_BAD_DATA, CAN_ALLOW, check_mixed_currencies,
      "treat {cell} as {value}{in}")
DOUBT(NO_PLACES, "no-places", PODIUM_BAD_DATA, CAN_ALLOW, check_no_places, "treat {cell} as {value}{in}")
DOUBT(NEVER_EQUAL, "never-equal", PODIUM_BAD_DATA, CAN_ALLOW, check_never_equal,
      "treat {cell} as {other}{in}", "let {rule} = if({rule} = {cell}, {other}, {rule})")

/* ---- Times ---- */

DOUBT(TIME_GAPS, "time-gaps", PODIUM_BAD_DATA, CAN_ALLOW, check_time_gaps,
      "let {column} = elapsed({column} per {name})", "let {column} = elapsed({rule})")
DOUBT(TIME_UNITS, "time-units", PODIUM_BAD_DATA, CAN_ALLOW, check_time_units,
      "treat {cell} as {other}{in}", "let {rule} = {rule} * 60")
DOUBT(TIME_ZONES, "time-zones", PODIUM_BAD_DATA, CAN_ALLOW, check_time_zones, NULL)
DOUBT(ZERO_TIME, "zero-time", PODIUM_BAD_DATA, CAN_ALLOW, check_zero_times,
      "let {name} = if({name} < {value}, {name} + {other}, {name})", "treat {cell} as blank{in}",
      "exclude if {rule} as \"no time\"")

/* ---- Blanks and missing values ---- */

DOUBT(BLANK_CELLS, "blank-cells", PODIUM_OK, CAN_ALLOW, check_blank_cells,
      "allow blank in {column}", "treat blank as {value}{in}")
DOUBT(NO_MATCH, "no-match", PODIUM_OK, CAN_ALLOW, check_unmatched_rows,
      "allow blank in {column}", "let {column} = default({column}, 0)")
DOUBT(BLANK_TERM, "blank-term", PODIUM_BAD_DATA, CAN_ALLOW, check_blank_adjustments,
      "treat blank as 0{in}", "let {rule} = default({rule}, 0)", "where {column} != blank")
DOUBT(BLANK_CONTEST, "blank-contest", PODIUM_BAD_DATA, CAN_ALLOW, check_blank_contests,
      "treat blank as {cell}{in}", "where {rule} != blank")
DOUBT(BLANK_KEY, "blank-key", PODIUM_BAD_DATA, CAN_ALLOW, check_blank_keys,
      "treat blank as {cell}{in}", "allow blank in {column}")
DOUBT(UNEQUAL_COUNTS, "unequal-counts", PODIUM_BAD_DATA, CAN_ALLOW, check_unequal_counts,
      "exclude if {value} as \"incomplete\"", "exclude if {rule} as \"incomplete\"")
DOUBT(TOO_FEW_TO_TRIM, "too-few-to-trim", PODIUM_BAD_DATA, CAN_ALLOW, NULL,
      "exclude if {value} as \"too few marks\"", "exclude if {rule} as \"too few marks\"")

/* ---- Keys ---- */

DOUBT(SPELLINGS, "spellings", PODIUM_OK, CAN_ALLOW, check_spellings, "treat {cell} as {other}", "names exact")
DOUBT(SIMILAR_KEYS, "similar-keys", PODIUM_BAD_DATA, CAN_ALLOW, check_similar_keys,
      "treat {cell} as {other}{in}", "names exact", "treat {value} as {rule}")
DOUBT(MANGLED_KEY, "mangled-key", PODIUM_BAD_DATA, CAN_ALLOW, check_mangled_keys, NULL)
DOUBT(NEAR_MATCH, "near-match", PODIUM_BAD_DATA, CAN_ALLOW, check_near_matches, "treat {cell} as {other}{in}")

/* ---- Matches ---- */

DOUBT(SELF_MATCH, "self-match", PODIUM_BAD_DATA, CAN_ALLOW, check_self_matches, "where {rule}")
DOUBT(BYE, "bye", PODIUM_BAD_DATA, CAN_ALLOW, check_byes, "exclude if {rule} as \"bye\"")
DOUBT(UNPLAYED, "unplayed", PODIUM_BAD_DATA, CAN_ALLOW, check_unplayed_matches, "treat blank as 0 in {rule}")

/* ---- Rules. Where a cure is a whole {rule}, it takes the place of the statement that it mends. ---- */

DOUBT(OWN_SUMMARY, "own-summary", PODIUM_BAD_REQUEST, CAN_ALLOW, check_own_summary, "{rule}")
DOUBT(TOTALS_COLUMN, "totals-column", PODIUM_BAD_REQUEST, CAN_ALLOW, check_totals_columns, "{rule}")
DOUBT(OTHER_CONTEST, "other-contest", PODIUM_BAD_DATA, CAN_ALLOW, NULL, "{rule}")
DOUBT(UNRANKED, "unranked", PODIUM_BAD_DATA, TWO_READINGS, NULL, "unranked last", "unranked ignored")
DOUBT(NO_WINNER, "no-winner", PODIUM_OK, CAN_ALLOW, check_prizes_without_winners, NULL)
DOUBT(TIE_REFUSED, "tie-refused", PODIUM_TIE_REFUSED, NO_READING, NULL, "then {rule}")
