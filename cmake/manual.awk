# Reshapes pages of docs/ into Markdown from which lowdown makes a good manual page.

function print_row(line,    cells, count, i, meaning) {
  gsub(/\\\|/, "\001", line)
  gsub(/^\| *| *\|$/, "", line)
  count = split(line, cells, / *\| */)
  for (i = 1; i <= count; i++) {
    gsub(/\001/, "|", cells[i])
    if (row == 1) headings[i] = cells[i]
    if (i == 1 || cells[i] == "") continue
    meaning = meaning (meaning == "" ? "" : "  \n    ") (i < count || count > 3 ? headings[i] ": " : "") cells[i]
  }
  # Options and statements speak for themselves; other terms need their headings.
  if (row == 1 && count == 2 && (cells[2] != "Meaning" || cells[1] ~ / /)) printf "*%s* - *%s*:\n\n", cells[1], tolower(cells[2])
  if (row > 2) printf "%s\n: %s\n\n", cells[1], meaning
}

# Outside a UTF-8 locale man drops these, and sum(…) would read as sum().
{ gsub(/…/, "..."); gsub(/─/, "-") }

NR == 1 { printf "# NAME\n\npodium - %s\n\n# DESCRIPTION\n", summary; next }

# Each further page is a section, so its own sections go down a level.
FNR == 1 { further = 1; printf "\n%s\n", toupper($0); next }

/^```.* file=/ { printf "*%s*:\n\n", substr($NF, 6) }
/^```/ { fenced = !fenced; print "```"; next }
fenced { print "    " $0; next }

BEGIN { manual["rules.md"] = "**podium**(5)"; manual["command.md"] = "**podium**(1)" }
BEGIN { manual["prizes.md"] = manual["ballots.md"] = manual["rules.md"] }

# A link to another page of docs/ cannot be followed from a terminal, so the page is named after its words.
{
  while (match($0, /\[[^]]*\]\([^):]*\)/)) {
    words = substr($0, RSTART + 1, RLENGTH - 1)
    page = words
    sub(/\].*/, "", words)
    sub(/.*\]\(/, "", page)
    sub(/[#)].*/, "", page)
    if (page != "") words = words (page in manual ? ", " manual[page] : " (*" page "*)")
    $0 = substr($0, 1, RSTART - 1) words substr($0, RSTART + RLENGTH)
  }
}

# Tables are cramped in 80 columns, so each becomes a list of terms.
/^\|/ { row++; print_row($0); next }
{ row = 0 }

further && /^##/ { sub(/^#+/, "##"); print; next }
/^## / { print toupper(substr($0, 2)); next }
/^###/ { print substr($0, 2); next }
{ print }

END { printf "\n# SEE ALSO\n\n%s\n\nThe other pages are installed in *share/doc/podium/docs*.\n", see_also }
