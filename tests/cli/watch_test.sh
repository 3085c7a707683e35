#!/usr/bin/env bash
# --watch, as files are saved in each way that programs save them. Every step waits for a condition.
set -euo pipefail
podium=$(realpath "$1")
scratch=$(mktemp -d)
watcher=''
trap '[[ -z $watcher ]] || kill "$watcher"; rm -rf "$scratch"' EXIT
cd "$scratch"

# await COMMAND...: waits until it succeeds.
await() {
  local deadline=$((SECONDS + 60))
  until "$@" 2>/dev/null; do
    ((SECONDS < deadline)) || { echo "line ${BASH_LINENO[0]}: waited in vain for: $*" && tail out err && exit 1; }
    sleep 0.05
  done
}
holds() { [[ $(xargs <"$1") == "$2" ]]; }
has_ended() { ! kill -0 "$watcher"; }
# Without job control, bash would have it ignore SIGINT.
start() {
  set -m
  "$podium" "$@" --watch >out 2>err &
  watcher=$!
  set +m
}
await_clean_end() {
  await has_ended
  wait "$watcher"
  watcher=''
}
stop() { kill "-$1" "$watcher" && await_clean_end; }
# lead NAME: a sheet in which that entry wins.
lead() { printf 'name,x\n%s,9\nZed,1\n' "$1"; }

# ---- Each save gives one result, and a fault gives none ----
lead Ada >s.csv
echo 'rank by x' >r.podium
start winner -r r.podium s.csv
await holds out Ada
lead Ben >s.csv
await holds out 'Ada Ben'
lead Cy >new.csv && mv new.csv s.csv
await holds out 'Ada Ben Cy'
rm s.csv
await grep -q 's.csv: cannot open' err
lead Di >s.csv
await holds out 'Ada Ben Cy Di'
echo 'rank by y' >r.podium
await grep -q 'no column "y"' err

# ---- A lookup that only the changed rules name ----
printf 'lookup extra = "extra.csv" on name\nrank by x + extra.bonus\n' >r.podium
await grep -q 'extra.csv: cannot open' err
printf 'name,bonus\nDi,0\nZed,20\n' >extra.csv
await holds out 'Ada Ben Cy Di Zed'
printf 'name,bonus\nDi,0\nZed,0\n' >extra.csv
await holds out 'Ada Ben Cy Di Zed Di'
stop INT

# ---- A writer that pauses at a row's end ----
# A second watcher, of another file, shows that there has been time enough to rank.
if [[ $(uname) == Linux ]]; then
  lead Ada >s.csv
  start winner --by x s.csv
  await holds out Ada
  exec 3>s.csv
  lead Half >&3
  lead Ada >other.csv
  "$podium" winner --by x other.csv --watch 3>&- | { read -r && lead Ben >other.csv && read -r && lead Cy >other.csv && read -r; }
  echo Whole,10 >&3
  exec 3>&-
  await holds out 'Ada Whole'
  stop TERM
fi

# ---- A folder, and an output that replaces the earlier standings ----
mkdir sheets
printf 'name,x\nAda,2\nBen,1\n' >sheets/1.csv
"$podium" rank --by 'sum(x) as "x"' sheets -o table.csv
start rank --by 'sum(x) as "x"' sheets --since table.csv -o table.csv
await holds table.csv 'place,name,x,was,move 1,Ada,2,1,0 2,Ben,1,2,0'
printf 'name,x\nBen,5\n' >sheets/2.csv
await holds table.csv 'place,name,x,was,move 1,Ben,6,2,1 2,Ada,2,1,-1'
printf 'name,x\nBen,five\n' >sheets/2.csv
await grep -q five err
holds table.csv 'place,name,x,was,move 1,Ben,6,2,1 2,Ada,2,1,-1'
printf 'name,x\nBen,7\n' >sheets/2.csv
await holds table.csv 'place,name,x,was,move 1,Ben,8,2,1 2,Ada,2,1,-1'
await grep -q 'table.csv is up to date again' err
stop TERM
[[ -z $(find . -name '.podium-*') ]]

# ---- The reader of a pipe leaves while nothing changes ----
mkfifo pipe
"$podium" winner --by x sheets/1.csv --watch >pipe &
watcher=$!
[[ $(head -n 1 pipe) == Ada ]]
await_clean_end
