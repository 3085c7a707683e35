#!/usr/bin/env bash
# What worked with podium 1.0 works the same today. tests/data/1.0 has that release's files, and what it printed.
set -euo pipefail
podium=$(realpath "$1")
build=$(dirname "$podium")
old=tests/data/1.0
status=0

# ---- Its examples give the same bytes, and no warning ----
for standings in "$old"/standings/*.{csv,json}; do
  name=$(basename "${standings%.*}")
  rules=$old/examples/$name.podium
  [[ -f $rules ]] || rules=$name
  sheet=$(compgen -G "$old/examples/$name.*" | grep -v '\.podium$')
  "$podium" rank -r "$rules" --to "${standings##*.}" "$sheet" 2>&1 | diff -u "$standings" - || status=1
done

# ---- A program that was built against its header runs with today's shared library ----
"$build/tests/embed_1_0" | diff -u "$old/standings/embed.txt" - || status=1

# ---- Each of its functions is there, under the same version of the symbol ----
functions=$(cc -E -P "$old/podium.h" | tr -d '\n' | tr ';' '\n' | grep visibility | grep -oE 'podium_\w+\(' | tr -d '(')
exported=$(nm -D --defined-only "$build/libpodium.so.1")
for function in $functions; do
  grep -qE " $function@@?PODIUM_1$" <<<"$exported" || { echo "$function is gone" && status=1; }
done

# ---- With the same types and constants, as C refuses a second declaration that differs ----
{
  echo '#include <podium.h>'
  sed -E '/^#/d; /^extern "C"/d; /^}/d; /^typedef enum/d; s/^  (PODIUM_\w+) = ([0-9]+),/_Static_assert(\1 == \2, "\1");/' \
    "$old/podium.h"
} | cc -std=c17 -fsyntax-only -Werror -Iinclude -xc - || status=1
exit "$status"
