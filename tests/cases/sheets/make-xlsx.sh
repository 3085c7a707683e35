#!/usr/bin/env bash
# make-xlsx.sh FILE TAB...: a workbook whose tabs have the rows of the files TAB.csv. A tab is hidden if its name
# begins with a dot, and has no part if there is no such file. A cell =0 is a formula that is saved as 0, and a line
# such as B2:B3 merges those cells. The workbook asks to be recalculated, and lists styles that it lacks.
set -euo pipefail
book=$PWD/$1
parts=$(mktemp -d)
trap 'rm -rf "$parts"' EXIT
mkdir -p "$parts/_rels" "$parts/xl/_rels"
relationship() { printf '<Relationship Id="%s" Type="t/%s" Target="%s"/>' "$@"; }

sheet() {
  awk -F, 'BEGIN { printf "<worksheet><sheetData>" }
    /^[A-Z][0-9]+:[A-Z][0-9]+$/ { merges = merges "<mergeCell ref=\"" $0 "\"/>"; next }
    {
      printf "<row>"
      for (i = 1; i <= NF; i++)
        if ($i ~ /^=/) printf "<c><f>1</f><v>%s</v></c>", substr($i, 2)
        else if ($i ~ /^[0-9.]*$/) printf "<c><v>%s</v></c>", $i
        else printf "<c t=\"inlineStr\"><is><t>%s</t></is></c>", $i
      printf "</row>"
    }
    END { printf "</sheetData><mergeCells>%s</mergeCells></worksheet>", merges }' "$1"
}

tabs='' links=$(relationship s styles styles.xml) count=0
for tab in "${@:2}"; do
  count=$((count + 1)) state=visible
  [[ $tab == .* ]] && state=hidden tab=${tab#.}
  tabs+="<sheet name='$tab' state='$state' id='$count'/>"
  links+=$(relationship $count worksheet $count.xml)
  [[ ! -e $tab.csv ]] || sheet "$tab.csv" >"$parts/xl/$count.xml"
done
cd "$parts"
echo "<Relationships>$(relationship w officeDocument xl/workbook.xml)</Relationships>" >_rels/.rels
echo "<Relationships>$links</Relationships>" >xl/_rels/workbook.xml.rels
echo "<workbook><sheets>$tabs</sheets><calcPr fullCalcOnLoad='1'/></workbook>" >xl/workbook.xml
rm -f "$book"
# As zip64, which some programs write whatever the size.
zip -q -r -fz "$book" .
