#!/usr/bin/env bash
# Every doubt of the table is in the manual.
set -euo pipefail

codes=$(sed -nE 's/^DOUBT\([A-Z0-9_]+, "([a-z0-9-]+)".*/\1/p' src/rules/doubt_table.h | sort)
# shellcheck disable=SC2016 # The backquotes are Markdown's.
documented=$(sed -nE 's/^\| `([a-z0-9-]+)` \|.*/\1/p' docs/doubts.md | sort -u)
[[ -n $codes ]]
diff <(echo "$codes") <(echo "$documented")
