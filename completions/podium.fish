# Completes podium's commands and options.

set -l first -c podium -f -n __fish_use_subcommand
complete $first -a winner -d 'Who won'
complete $first -a rank -d 'The standings'
complete $first -a explain -d 'Why an entry placed where it did'
complete $first -a audit -d 'How far the result can be trusted'
complete $first -a rules -d 'List or print the built-in rules'

set -l built_in '(podium rules 2>/dev/null | string replace -r " +" \t)'
complete -c podium -n '__fish_seen_subcommand_from rules' -f -a $built_in

set -l sheets -c podium -n 'not __fish_seen_subcommand_from rules'
complete $sheets -s r -l rules -r -a $built_in -d 'Built-in rules, or a rules file'
complete $sheets -s e -l rule -x -d 'One more statement'
complete $sheets -l by -x -d 'What to rank by'
complete $sheets -l entry -x -d 'The column that is ranked'
complete $sheets -l contest -x -d 'Rank each value of this column by itself'
complete $sheets -l judge -x -d 'The column that names the judge'
complete $sheets -l top -x -d 'Only the first N'
complete $sheets -l table -r -d 'NAME=FILE for a lookup or a roster'
complete $sheets -l from -x -a 'csv tsv json jsonl xlsx ods' -d 'The format of the input'
complete $sheets -l sheet -x -d 'A sheet of a workbook, or * for all'
complete $sheets -l separator -x -d 'The character between cells'
complete $sheets -l decimal -x -a '. ,' -d 'The decimal mark'
complete $sheets -l encoding -x -a 'utf-8 utf-16 windows-1252' -d 'The encoding of the input'
complete $sheets -l header-row -x -d 'The row that names the columns'
complete $sheets -l no-header -d 'No row names the columns'
complete $sheets -l keep-last-row -d 'Rank a last row named Total or the like'
complete $sheets -l to -x -a 'table json' -d 'The format of the output'
complete $sheets -l why -d 'Add the columns decided_by and why'
complete $sheets -l raw-text -d 'CSV and TSV without the guard against formulas'
complete $sheets -l strict -d 'Treat warnings as errors'
complete $sheets -l threads -x -d 'How many threads may work'
complete -c podium -n '__fish_seen_subcommand_from winner rank' -l to -x -a 'csv tsv jsonl markdown html xlsx'
complete -c podium -n '__fish_seen_subcommand_from winner rank' -l details -d 'Add marks, judges, warnings and the rules to the page'
complete -c podium -n '__fish_seen_subcommand_from audit' -l to -x -a html
complete -c podium -n '__fish_seen_subcommand_from explain' -l vs -x -d 'Compare with this entry'

complete -c podium -s o -l output -r -d 'Write to a file, whole or not at all'
complete -c podium -s q -l quiet -d 'Show no warnings and no progress'
complete -c podium -s h -l help -d 'Show the help'
complete -c podium -l version -d 'Show the version'
