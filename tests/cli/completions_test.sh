#!/usr/bin/env bash
# The completions and the manual offer exactly the commands and the options that the help lists.
set -euo pipefail
export LC_ALL=C
PATH=$(dirname "$1"):$PATH
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
status=0

options_in() { grep -oE -- '--[a-z][a-z-]*' | sort -u; }
options_of() { podium "$@" --help | grep -E '^  (-., |    )--' | cut -c 7-26 | options_in; }
commands=$(podium --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p' | sort)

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

# zsh completes only on a terminal, so this prints what the script hands to `_arguments`: for the first word, or for
# those after a command.
handed_by_zsh() {
  zsh -fc '
    words=($1)
    _arguments() { [[ $1 == -C && -n $words ]] && state=rest || print -rl -- "$@"; [[ -z $words ]]; }
    complete() { source completions/podium.zsh; }
    complete' zsh "$@"
}

for shell in bash fish; do
  same "$shell: commands" "$commands" "$(offered '')"
  for command in $commands; do
    same "$shell: $command" "$(options_of "$command")" "$(offered "$command" --)"
  done
  same "$shell: commands that begin alike" $'rank\nrules' "$(offered r)"
  same "$shell: commands after a switch" $'rank\nrules' "$(offered -q r)"
  same "$shell: built-in rules" olympic "$(offered rank -r oly)"
  same "$shell: formats" $'json\njsonl' "$(offered rank --to js)"
  same "$shell: formats of audit" json "$(offered audit --to js)"
done

same 'zsh: commands' "$commands" "$(handed_by_zsh | sed -n 's/^  \([a-z]*\)\\:.*/\1/p' | sort)"
for command in $commands; do
  same "zsh: $command" "$(options_of "$command")" "$(handed_by_zsh "$command" | options_in)"
done

manual=$(MANWIDTH=200 man -l "$(dirname "$1")/podium.1")
same 'podium(1): commands' "$commands" "$(sed -n '/^COMMANDS/,/^OPTIONS/s/^   \([a-z]*\)$/\1/p' <<<"$manual" | sort)"
same 'podium(1): options' "$(options_of)" "$(grep -E '^ +(-., )?--[a-z-]+( [A-Z=]+( or [A-Z]+)?)?$' <<<"$manual" | options_in)"
exit "$status"
