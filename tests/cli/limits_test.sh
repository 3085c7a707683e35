#!/usr/bin/env bash
# Past each limit comes a refusal that names it, and just short of it a result, under a cap on memory and on
# processor time. The caps are far above what is needed, and far below what a runaway would take.
set -uo pipefail
podium=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 1
failures=$scratch/failures

# A sanitizer reserves terabytes of addresses, and is slower.
kilobytes=$((512 << 10)) seconds=10
if grep -qa __asan_init "$podium"; then kilobytes=unlimited seconds=60; fi

# expect STATUS WORDS ARGUMENT...: `podium winner` exits with that status, and says those words.
expect() {
  local said status
  said=$(ulimit -v $kilobytes -t $seconds && "$podium" winner --threads 2 "${@:3}" 2>&1)
  status=$?
  [[ $status == "$1" && $said == *"$2"* ]] && return
  echo "line ${BASH_LINENO[0]}: wanted $1 and \"$2\", got $status and: ${said:0:400}" | tee -a "$failures"
}

# repeat COUNT TEXT
repeat() { yes -- "$2" | head -n "$1" | tr -d '\n'; }
endless() { printf %b "$1" && yes -- "$2" | tr -d '\n'; }
# count_to COUNT TEXT: a line for each number, with it in place of each # and the one before for each @.
count_to() {
  awk -v n="$1" -v text="$2" 'BEGIN {
    size = split(text, letters, "")
    for (i = 1; i <= n; i++) {
      for (k = 1; k <= size; k++) printf "%s", letters[k] == "#" ? i : letters[k] == "@" ? i - 1 : letters[k]
      print ""
    }
  }'
}
joined() { count_to "$@" | tr -d '\n'; }

printf 'name,x\nAda,3\nBen,2\n' >two.csv
{ echo name,x && count_to 50000 'e#,#'; } >many.csv
head -n 3001 many.csv >some.csv

# ---- Rows ----
expect 1 'limit of 16 MiB' --by x < <(endless '' x)
expect 1 'limit of 16 MiB' --by x < <(endless 'name,x\nAda,1\n' x | gzip -1)
expect 1 'limit of 16 MiB' --by x < <(endless 'name,x\n"' $'x\r' | gzip -1)
expect 1 'limit of 16 MiB' --by x < <(endless 'name,x\nAda,1\n' ,)
expect 1 'limit of 16 MiB' --by x < <(endless '\xff\xfe' x)
# A zstd frame, then blocks that each repeat one letter 131,072 times.
expect 1 'limit of 16 MiB' --by x < <(printf '\x28\xb5\x2f\xfd\x00\x58' && while printf '\x02\x00\x10x'; do :; done)
expect 1 '16 MiB' -r olympic < <(endless '1\n1 2 3 ' x)
expect 1 '16 MiB' -r chocolate < <(endless '1\n' x)
expect 1 '16 MiB' --by x < <(endless '[{"name":"' x)
expect 0 Ada --by x < <(printf 'name,x,note\nAda,1,' && head -c 16777000 /dev/zero | tr '\0' x)
expect 1 '16,384 columns' --by x < <(echo "name,x$(joined 16383 ',c#')" && echo Ada,1)
expect 0 Ada --by x < <(echo "name,x$(joined 16382 ',c#')" && echo Ada,1)

# ---- JSON ----
expect 1 '200 deep' --by x < <(endless '' '{"a":')
expect 1 '200 deep' --by x < <(endless '{"a":' '[')
expect 1 '16,384 different keys' --by x < <(count_to 16385 '{"#":1}')
expect 0 Ada --by x < <(echo "{\"name\":\"Ada\",\"x\":1,$(repeat 199 '"a":{')$(repeat 200 '}')")

# Whichever allocation fails, the parser's included, the result is a message.
{ printf '[{"name":"Ada","x":1,"note":"' && head -c 3000000 /dev/zero | tr "\0" x && echo '"}]'; } >long.json
for ((cap = 46000; cap <= 76000; cap += 1000)); do
  [[ $kilobytes == unlimited ]] && break
  (ulimit -v $cap && exec "$podium" winner --threads 1 --by x long.json) >said 2>&1
  status=$?
  # Under the lowest caps, the libraries cannot be loaded.
  [[ $status =~ ^(0|4|127)$ ]] || echo "under $cap KiB, got $status and: $(<said)" | tee -a "$failures"
done

# ---- zstd ----
# frame WINDOW: two.csv as one raw block, in a frame with that byte for the size of its window.
frame() { printf '\x28\xb5\x2f\xfd\x00%b\x99\x00\x00' "$1" && cat two.csv; }
expect 0 Ada --by x < <(frame '\x90')
expect 1 'more than 2 GiB, the limit' --by x < <(frame '\xb0')

# ---- Workbooks ----
# integer BYTES VALUE
integer() { for ((i = 0; i < $1; i++)); do printf %b "\\x$(printf %x $((($2 >> 8 * i) & 255)))"; done; }
# ods [SIZE]: a workbook with the rows on standard input, which claims to unpack to SIZE. Past its header of 10
# bytes, gzip gives what a zip needs: the deflated bytes, their checksum and their size.
ods() {
  local urn=urn:oasis:names:tc:opendocument:xmlns packed
  {
    printf '<o:document-content xmlns:o="%s:office:1.0" xmlns:t="%s:table:1.0">' $urn $urn
    printf '<o:body><o:spreadsheet><t:table t:name="A">' && cat
    printf '</t:table></o:spreadsheet></o:body></o:document-content>'
  } | gzip -1 | tail -c +11 >part
  packed=$(($(wc -c <part) - 8))
  {
    printf '\24\0\0\0\10\0\0\0\0\0' && tail -c 8 part | head -c 4 && integer 4 $packed
    if (($# > 0)); then integer 4 "$1"; else tail -c 4 part; fi
    integer 4 11
  } >description
  printf 'PK\3\4' && cat description && printf content.xml && head -c $packed part
  printf 'PK\1\2\24\3' && cat description && integer 14 0 && printf content.xml
  printf 'PK\5\6\0\0\0\0\1\0\1\0' && integer 4 57 && integer 4 $((packed + 41)) && integer 2 0
}
# block ROWS COLUMNS TEXT
block() {
  printf '<t:table-row t:number-rows-repeated="%s"><t:table-cell t:number-columns-repeated="%s" ' "$1" "$2"
  printf 'o:value-type="string" o:string-value="%s"/></t:table-row>' "$3"
}
counted=(--no-header --entry A --by 'count()')
expect 0 Ada "${counted[@]}" < <(block 1048576 1 Ada | ods)
expect 1 '1,048,576 rows' "${counted[@]}" < <(block 1048577 1 Ada | ods)
expect 1 '16,384 columns' "${counted[@]}" < <(block 1 16385 Ada | ods)
expect 1 '16 MiB' "${counted[@]}" < <(block 1 16384 "$(repeat 1025 x)" | ods)
expect 1 '2 GiB' "${counted[@]}" < <(block 1048576 16384 Ada | ods)
expect 1 '2 GiB' "${counted[@]}" < <(block 1 1 Ada | ods $(((2 << 30) + 1)))
expect 1 '200 deep' "${counted[@]}" < <(repeat 100000 '<a>' | ods)

# ---- Numbers in cells ----
expect 0 Ada --by x < <(printf 'name,x\nAda,1e400\nBen,1e-400\nCy,%s\n' "$(repeat 100 9)")
for cell in 1e401 1e-401 1e99999999999999999999 "$(repeat 101 9)"; do
  expect 1 '100 digits, and an exponent of ±400' --by 'sum(x)' < <(echo name,x && yes "Ada,$cell")
done
expect 1 '100 digits' --by 'sum(x)' -e 'exclude if count() = 1' < <(echo name,x && yes Ada,1e401)
expect 1 '100 digits' --by 'sum(x)' < <(yes '{"name":"Ada","x":1e401}')
expect 1 '100 digits' --by x < <(printf 'name,x\nAda,' && head -c 10000000 /dev/zero | tr '\0' 9)

# ---- Computed numbers ----
long='limit of 100,000 digits'
expect 0 Ada --by 'x * 10 ^ 99999' two.csv
expect 1 "$long" --by 'x * 10 ^ 99999 * 10' two.csv
for by in '9 ^ 9 ^ 9 + x' 'x ^ 1000000000000' 'x ^ -21000 / x ^ 21000' '7 ^ (x * 90000)' 'round(1 / x, 1000000000)'; do
  expect 1 "$long" --by "$by" many.csv
  expect 1 "$long" --by "sum($by)" many.csv
done
count_to 40 'let a# = a@ * a@' >squares.podium
for start in 7 x 'x + 1 / 3' 'sum(x)'; do
  expect 1 "$long" -r squares.podium -e "let a0 = $start" --by a40 many.csv
done
for more in 'entry name' 'entry name per row' once 'exclude if x = 7' 'then place(a40)' 'where a40 > 0' 'check a40 > 0'; do
  expect 1 "$long" -r squares.podium -e 'let a0 = x' --by 'sum(a40)' -e "$more" many.csv
done
expect 1 "$long" -r squares.podium -e 'let a0 = x' --by a40 -e 'exclude if x = 7' many.csv
# What is not needed is not held to the limit.
expect 0 e3000 --by 'if(x > 0, x, x ^ 1000000000)' some.csv
expect 0 e3000 --by 'sum(if(x = 1, 0, x), 2 ^ (x * 1000000) where x = 0)' some.csv
expect 0 e2999 --by 'sum(x + 2 ^ if(x = 3000, 1000000, 0))' -e 'exclude if x = 3000' some.csv

# ---- Head-to-head ----
chain=(-e 'entry team = home vs away' --by 'sum(1 vs 0)' -e 'then among tied repeat sum(1 vs 0)')
expect 0 t0 "${chain[@]}" <(echo home,away && count_to 500 't@,t#')
(
  [[ $kilobytes == unlimited ]] || kilobytes=$((1 << 20))
  expect 1 'limit of 2,000,000 entries and matches' "${chain[@]}" <(echo home,away && count_to 20000 't@,t#')
)

# ---- Rules ----
expect 2 'limit of 1 MiB' -r /dev/zero two.csv
expect 2 'limit of 1 MiB' -r <(count_to 200000 'show #') two.csv
for opening in '(' - 'not ' 'abs(' 'x ^ '; do
  expect 2 'limit of 200 deep' -r <(echo "rank by $(repeat 100000 "$opening")x") two.csv
done
expect 0 Ada --by "$(repeat 150 '(')x$(repeat 150 ')')" two.csv
expect 2 'limit of 200 deep' -r <(count_to 30000 'let a# = a@ + a@') -e 'let a0 = x' --by a30000 many.csv
expect 2 'limit of 200 deep' -r <(count_to 30000 'let a@ = a# + a#') -e 'let a30000 = x' --by a0 many.csv
expect 0 e3000 -r <(count_to 90 'let a# = a@ + a@') -e 'let a0 = x' --by a90 some.csv
expect 2 'limit of 10,000 criteria' -r <(echo 'rank by x' && count_to 10001 'then x + #') two.csv
expect 2 'limit of 1,000 lookups' -r <(count_to 1001 'lookup t# = "two.csv" on name') --by x two.csv
expect 2 'limit of 16,384 columns' -r <(echo "rank by x$(joined 16385 ' + c#')") two.csv

{ echo "name$(joined 16000 ',c#')" && echo "Ada$(repeat 16000 ,2)" && echo "Ben$(repeat 16000 ,1)"; } >wide.csv
expect 2 'limit of 1,000,000 steps' -r <(count_to 1000 'show sum(c#..c16000)') --by c1 wide.csv

# ---- Rules of nearly 1 MiB ----
expect 0 Ada -r <(echo "rank by sum(x$(repeat 520000 +x))") two.csv
expect 0 Ada -r <(echo "rank by x$(repeat 520000 +x)") two.csv
expect 0 e3000 -r <(echo "rank by x$(repeat 25000 +x)") some.csv
expect 0 Ada -r <(echo "let s = x$(repeat 999 '+x/3')") -e 'check s = 334 * x' --by s two.csv
expect 1 'divides by zero' -r <(echo "rank by x/0$(repeat 999 '*x')") two.csv
expect 0 Ada -r <(count_to 30000 'let a# = x + #' && echo "rank by 0$(joined 30000 ' + a#')") two.csv
expect 0 Ada -r <(echo "rank by 0$(joined 55000 ' + sum(x * #)')") two.csv
expect 0 Ada -r <(count_to 35000 'treat "t#" as # in x') --by x two.csv
expect 0 Ada -r <(count_to 45000 'check x > -#') --by x two.csv
expect 0 Ada -r <(count_to 50000 'show x + #') --by x two.csv
expect 0 Ada -r <(echo "where x in (0$(joined 120000 ', #'))") --by x two.csv
expect 0 Ada -r <(count_to 16000 'let a# = sum(c#) per c#' && count_to 16000 'show sum(a#)') --by c1 wide.csv
expect 0 Ada -r <(count_to 9999 'then x ^ 200 + #') -e 'rank by x' two.csv
expect 0 Ada -r <(echo "rank by c1$(joined 16000 ' + c#')") wide.csv
expect 0 Ada -e 'check c1..c16000 > 0' --by 'mean(trim(c1..c16000, 1))' wide.csv

[[ ! -e $failures ]]
