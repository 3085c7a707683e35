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
DOUBT(ROWS_IN_QUOTES, "rows-in-quotes", PODIUM_BAD_DATA, CAN_ALLOW, NULL, NULL)
DOUBT(SHIFTED_CELLS, "shifted-cells", PODIUM_BAD_DATA, CAN_ALLOW, NULL, NULL)
DOUBT(COUNT_TOO_HIGH, "count-too-high", PODIUM_BAD_DATA, CAN_ALLOW, NULL, NULL)
