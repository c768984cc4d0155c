#!/bin/sh
# medians.sh RUNS COMMAND...: prints the command's output once, with the median of the runs in
# place of each number that has a decimal point.
set -eu
runs=$1
shift
outputs=$(mktemp -d)
trap 'rm -rf "$outputs"' EXIT
for run in $(seq "$runs"); do
    "$@" >"$outputs/$run"
done
echo "Medians of $runs runs."
LC_ALL=C awk -v runs="$runs" '
    FNR == 1 { run++ }
    {
        rest = $0
        for (cell = 1; match(rest, / *[0-9]+\.[0-9]+/); cell++) {
            before = substr(rest, 1, RSTART - 1)
            number = substr(rest, RSTART, RLENGTH)
            rest = substr(rest, RSTART + RLENGTH)
            for (at = run; at > 1 && sorted[FNR, cell, at - 1] + 0 > number + 0; at--)
                sorted[FNR, cell, at] = sorted[FNR, cell, at - 1]
            sorted[FNR, cell, at] = number
            if (run == runs)
                printf "%s%s", before, sorted[FNR, cell, int((runs + 1) / 2)]
        }
        if (run == runs)
            print rest
    }' "$outputs"/*
