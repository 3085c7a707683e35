# shellcheck shell=bash
# Completes podium's commands and options. Where it offers nothing, bash offers file names.

_podium() {
  local current=$2 previous=$3 command='' words='' word
  local reading='--rules --rule --by --entry --contest --judge --top --table --from --sheet --separator --decimal
    --encoding --header-row --no-header --keep-last-row --strict --threads'
  local built_in
  built_in=$("$1" rules 2>/dev/null | cut -d ' ' -f 1)
  # bash splits --to=csv into three words.
  [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $current != = ]] || current=''
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case $word in winner | rank | explain | audit | feedback | certificates | rules | serve) command=${command:-$word} ;; esac
  done

  case $previous:$command in
  -r:* | --rules:*)
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(
      compgen -W "$built_in" -- "$current"
      compgen -f -X '!*.podium' -- "$current"
      compgen -d -- "$current"
    )
    return
    ;;
  --to:explain) words='table json' ;;
  --to:audit) words='table json html' ;;
  --to:*) words='table csv tsv json jsonl markdown html xlsx' ;;
  --from:*) words='csv tsv json jsonl xlsx ods' ;;
  --encoding:*) words='utf-8 utf-16 windows-1252' ;;
  --listen:*) words='127.0.0.1 0.0.0.0' ;;
  --decimal:*) words='. ,' ;;
  -e:* | --rule:* | --by:* | --entry:* | --contest:* | --judge:* | --top:* | --sheet:* | --separator:* | \
    --header-row:* | --threads:* | --vs:* | --port:* | --host:* | --time-limit:* | --memory-limit:*)
    compopt +o default 2>/dev/null || true
    ;;
  -o:* | --output:* | --table:* | --since:* | --data:*) ;;
  *)
    if [[ $command == serve ]]; then
      words='--port --listen --host --data --new-link --time-limit --memory-limit --help --version'
    elif [[ $current == -* ]]; then
      words='--output --quiet --help --version'
      [[ $command == rules ]] || words+=" $reading"
      [[ $command =~ ^(rules|feedback|certificates)$ ]] || words+=' --to --why --raw-text'
      [[ $command != certificates ]] || words+=' --all'
      [[ $command != winner && $command != rank ]] || words+=' --details --since --watch'
      [[ $command != explain ]] || words+=' --vs'
    elif [[ $previous:$command == rules:rules ]]; then
      words=$built_in
    elif [[ -z $command ]]; then
      words='winner rank explain audit feedback certificates rules serve'
    fi
    ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _podium podium
