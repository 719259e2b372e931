#!/usr/bin/env bash
# Prints triangle.csv up to a row, counting each row twice by different routes.
#
# usage: data/triangle.sh LAST_ROW FOLDER
#
# FOLDER holds the checkpoints: the same command resumes. QUEENCOUNT names the program.
set -euo pipefail
shopt -s inherit_errexit

last=${1:?usage: triangle.sh LAST_ROW FOLDER}
folder=${2:?usage: triangle.sh LAST_ROW FOLDER}
queencount=${QUEENCOUNT:-queencount}

fail() {
    echo "triangle.sh: $*" >&2
    exit 1
}

# The shell adds in 63 bits, which hold every count up to row 21.
[[ $last =~ ^(1?[0-9]|2[01])$ ]] || fail "LAST_ROW goes from 0 to 21, and is not $last"
mkdir -p -- "$folder"

# row NAME OPTION...: the counts of row $n, on one line.
row() {
    "$queencount" "$n" all --checkpoint "$folder/$n-$1.ckpt" "${@:2}" | cut -d' ' -f2 | xargs
}

# by_squares SQUARE...: no two of the squares can both hold a queen, and the board's symmetries
# map each onto the first. So a placement avoids them all, or is like one with a queen on the first.
by_squares() {
    local avoiding placed k
    avoiding=$(IFS=,; row blocked --block "$*")
    placed=$(row placed --place "$1")
    read -ra avoiding <<<"$avoiding"
    read -ra placed <<<"$placed"
    for k in "${!avoiding[@]}"; do
        echo $((avoiding[k] + $# * placed[k]))
    done | xargs
}

csv=n,k,count,method,checked_by
for ((n = 0; n <= last; n++)); do
    first=$(row split --method split)
    if ((n <= 12)); then
        route=search second=$(row search --method search)
    elif ((n <= 18)); then
        route=square second=$(by_squares r1c2)
    else
        # Blocking all four corners keeps the symmetries, which makes it four times cheaper.
        route=corners second=$(by_squares r1c1 "r1c$n" "r${n}c1" "r${n}c$n")
    fi
    [[ $first == "$second" ]] || fail "row $n differs: $first by the split, $second by $route"

    k=0
    for count in $first; do
        checks=$route
        if ((k <= 7)); then
            checks+=+formula alone=$("$queencount" "$n" "$k" --method formula)
        elif ((k == n)); then
            checks+=+full alone=$("$queencount" "$n" --method split)
        else
            alone=$count
        fi
        [[ $alone == "$count" ]] || fail "T($n,$k) is $count in its row, and $alone by itself"
        csv+=$'\n'"$n,$k,$count,split,$checks"
        k=$((k + 1))
    done
done
echo "$csv"
