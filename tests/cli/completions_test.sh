#!/usr/bin/env bash
# The completions and the manual offer exactly the options that the help lists.
set -euo pipefail
export LC_ALL=C
PATH=$(dirname "$1"):$PATH
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
status=0

options_in() { grep -oE -- '--[a-z][a-z-]*' | sort -u; }
options_of() { podium "$@" --help | grep -E '^  (-., |    )--' | cut -c 7-26 | options_in; }

# same WHAT WANTED ACTUAL
same() {
  [[ -n $2 ]] && diff -u --label wanted --label "$1" <(echo "$2") <(echo "$3") || status=1
}

# Each of these prints what its shell offers for the last of the words.
offered_by_bash() {
  # shellcheck source=completions/podium.bash
  source completions/podium.bash
  COMP_WORDS=(podium "$@") COMP_CWORD=$#
  _podium podium "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  printf '%s\n' "${COMPREPLY[@]}" | sort -u
}

offered_by_fish() {
  # shellcheck disable=SC2016 # fish expands it.
  HOME=$home fish -c 'source completions/podium.fish; complete -C $argv[1]' "podium $*" | cut -f 1 | sort -u
}

offered() {
  if [[ $shell == bash ]]; then offered_by_bash "$@"; else offered_by_fish "$@"; fi
}

for shell in bash fish; do
  for command in winner rank explain audit feedback certificates rules serve; do
    same "$shell: $command" "$(options_of "$command")" "$(offered "$command" --)"
  done
  same "$shell: commands" $'rank\nrules' "$(offered r)"
  same "$shell: commands after a switch" $'rank\nrules' "$(offered -q r)"
  same "$shell: built-in rules" olympic "$(offered rank -r oly)"
  same "$shell: formats" $'json\njsonl' "$(offered rank --to js)"
  same "$shell: formats of audit" json "$(offered audit --to js)"
done

zsh -n completions/podium.zsh
same zsh "$(options_of)" "$(options_in <completions/podium.zsh)"
same docs/command.md "$(options_of)" "$(grep -E '^[|] .-' docs/command.md | options_in)"
exit "$status"
