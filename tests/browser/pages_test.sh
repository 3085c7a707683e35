#!/usr/bin/env bash
# Loads the web pages in headless Chromium, where checks.js looks at their DOM and layout.
set -euo pipefail
PATH=$(dirname "$1"):$PATH
browser=${CHROMIUM:-$(command -v chromium || command -v chromium-browser || echo chromium)}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp tests/browser/checks.js "$scratch"
cd "$scratch"

cat >marks.csv <<'END'
class,name,judge,mark,style
<i>Open</i>,<script>alert(1)</script>,<img src=x>,9,2
<i>Open</i>,<script>alert(1)</script>,</svg>,7,2
<i>Open</i>,שלום עולם,<img src=x>,8,2
<i>Open</i>,שלום עולם,</svg>,8,2
<i>Open</i>,"""><b>&amp;",<img src=x>,9,1
<i>Open</i>,"""><b>&amp;",</svg>,7,1
<i>Open</i>,Averyveryveryveryveryveryveryveryveryveryveryveryveryveryveryverylongname,<img src=x>,5,1
<i>Open</i>,Averyveryveryveryveryveryveryveryveryveryveryveryveryveryveryverylongname,</svg>,3.25,1
<i>Open</i>,Absent,</svg>,,1
Juniors,Ana,</svg>,4,1
Juniors,Bo,</svg>,-2,1
END
cat >marks.podium <<'END'
title   "</title><script>x</script>"
contest class
entry   name
judge   judge
rank by sum(mark) as "<total>"   # </pre>
then    sum(style) as "style"
END
podium rank -q -r marks.podium marks.csv -o public.html
podium rank -q -r marks.podium marks.csv --details -o results.html
podium audit -q -r marks.podium marks.csv -o audit.html

# Entry i gets three marks, from judges whose harshness is their number modulo 5.
awk 'BEGIN { print "name,judge,mark"
  for (i = 1; i <= 2001; i++) for (k = 0; k < 3; k++) { j = (i * 7 + k * 31) % 200; print "e" i ",j" j "," i + j % 5 } }' >many.csv
podium rank -q --entry name --by 'mean(mark)' many.csv --details -o many.html
podium audit -q --entry name --judge judge --by 'mean(mark)' many.csv -o many-audit.html

# A wide table with long headings and texts, for screens of several widths.
awk 'BEGIN { print "name,school,remark,Originality,Presentation,Feasibility,Documentation,Teamwork,Impact"
  for (i = 1; i <= 12; i++) print "Team " i ",Wolfeschlegelsteinhausen Memorial Academy " i ",<img src=x>," i ",1.25,1000.5,4,5," i % 3 }' >wide.csv
long=$(printf 'Maximiliana Wolfeschlegelsteinhausen %.0s' {1..8})
printf '%s,%s,,20,1,1,1,1,1\n' "$long" School "$(printf 'W%.0s' {1..60})" School "$(printf '東京%.0s' {1..30})" School >>wide.csv
cat >wide.podium <<END
title    "$long"
entry    name
rank by  sum(Originality..Impact) / 7 as "score"
show     Originality..Impact, school
prize    "$long" pays 300, 200, 100
prize    "Best <b>impact</b>" by Impact pays 50
comments remark
END
podium rank -q -r wide.podium wide.csv -o wide.html
podium feedback -q -r wide.podium wide.csv -o feedback
podium certificates -q -r wide.podium wide.csv --all -o certificates.html

cat >frames.html <<END
<!DOCTYPE html><meta charset="utf-8">
<body data-scores="$(sha256sum <marks.csv | cut -c -64)" data-rules="$(sha256sum <marks.podium | cut -c -64)">
<iframe id="results" src="results.html" width="1200"></iframe><iframe id="phone" src="results.html" width="360"></iframe>
<iframe id="public" src="public.html" width="360"></iframe><iframe id="audit" src="audit.html" width="360"></iframe>
<iframe id="many" src="many.html"></iframe><iframe id="many-audit" src="many-audit.html"></iframe>
$(for width in 320 480 700 1000 1400 1920; do echo "<iframe class=wide src=wide.html width=$width></iframe>"; done)
<iframe id="feedback" src="feedback/team-1.html" width="320"></iframe><iframe id="index" src="feedback/index.html" width="320"></iframe>
<iframe id="certificates" src="certificates.html" width="1100"></iframe>
<script src="checks.js"></script>
END

flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update
  --disable-sync '--host-resolver-rules=MAP * ~NOTFOUND' --allow-file-access-from-files "--user-data-dir=$scratch/profile")
# Chromium does not start as root with its sandbox.
if ((EUID == 0)); then flags+=(--no-sandbox); fi
timeout 120 "$browser" "${flags[@]}" --dump-dom "file://$scratch/frames.html" >dom 2>log || { cat log; exit 1; }
grep -E '^(ok|FAILED|finished)' dom || cat log
grep -q '^finished' dom && ! grep -q '^FAILED' dom
