#compdef podium

local curcontext=$curcontext state line
local -a general sheets written formats=(table csv tsv json jsonl markdown html xlsx)

_podium_built_in() {
  local -a names=(${${(f)"$(_call_program rules podium rules 2>/dev/null)"}%% *})
  _describe 'built-in rules' names
}

_podium_rules() {
  _alternative 'names:built-in rules:_podium_built_in' 'files:rules file:_files -g "*.podium"'
}

general=(
  '(-o --output)'{-o+,--output=}'[write to a file, whole or not at all]:file:_files'
  '(-q --quiet)'{-q,--quiet}'[show no warnings and no progress]'
  '(- *)'{-h,--help}'[show the help]'
  '(- *)--version[show the version]'
)
sheets=(
  '(-r --rules)'{-r+,--rules=}'[built-in rules, or a rules file]:rules:_podium_rules'
  '*'{-e+,--rule=}'[one more statement]:statement: '
  '*--by=[what to rank by]:criterion: '
  '*--entry=[what is ranked]:column: '
  '*--contest=[rank each value of this column by itself]:column: '
  '--judge=[who gave the marks]:column: '
  '--top=[only the first N]:number: '
  '*--table=[another file for a lookup or a roster]:NAME=FILE:{compset -P "*=" && _files}'
  '--from=[the format of the input]:format:(csv tsv json jsonl xlsx ods)'
  '*--sheet=[a sheet of a workbook, or * for all]:name: '
  '--separator=[the character between cells]:character: '
  '--decimal=[the decimal mark]:character:(. ,)'
  '--encoding=[the encoding of the input]:encoding:(utf-8 utf-16 windows-1252)'
  '(--no-header)--header-row=[the row that names the columns]:number: '
  '(--header-row)--no-header[no row names the columns]'
  '--keep-last-row[rank a last row named Total or the like]'
  '--strict[treat warnings as errors]'
  '--threads=[how many threads may work]:number: '
  '*:score sheet:_files'
)
written=(
  '--to=[the format of the output]:format:{compadd -a formats}'
  '--why[add the columns decided_by and why]'
  '--raw-text[CSV and TSV without the guard against formulas]'
)

_arguments -C $general '1:command:((
  winner\:"who won"
  rank\:"the standings"
  explain\:"why an entry placed where it did"
  audit\:"how far the result can be trusted"
  feedback\:"a page to send to each entry"
  certificates\:"a page to print for each prize"
  rules\:"list or print the built-in rules"
  serve\:"podium in a browser"))' '*::argument:->rest' && return
[[ $state == rest ]] || return

case $words[1] in
winner | rank)
  _arguments -s -S $general '--details[add marks, judges, warnings and the rules to the page]' \
    '--since=[add was and move, from these earlier standings]:file:_files' \
    '--watch[rank again whenever a sheet or the rules change]' $written $sheets
  ;;
explain)
  formats=(table json)
  _arguments -s -S $general '--vs=[compare with this entry]:entry: ' '1:entry: ' $written $sheets
  ;;
audit)
  formats=(table json html)
  _arguments -s -S $general $written $sheets
  ;;
feedback) _arguments -s -S $general $sheets ;;
certificates) _arguments -s -S $general '--all[one for each entry]' $sheets ;;
rules) _arguments -s -S $general '1:name:_podium_built_in' ;;
serve)
  _arguments -S '(- *)'{-h,--help}'[show the help]' '(- *)--version[show the version]' \
    '--port=[the port, or 0 for a free one]:number: ' \
    '--listen=[the address to listen on]:address:(127.0.0.1 0.0.0.0)' \
    '*--host=[a name to answer under, behind a proxy]:name: ' '--data=[where the links and the events are kept]:file:_files' \
    '--new-link[revoke the link, and print a new one]' '--time-limit=[the seconds that a tally may take]:number: ' \
    '--memory-limit=[the MiB that a tally may take]:number: '
  ;;
esac
