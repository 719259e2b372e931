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

[[ $last =~ ^[0-9]+$ ]] || fail "LAST_ROW must be a number, and is $last"
mkdir -p -- "$folder"

csv=n,k,count,method,checked_by
for ((n = 0; n <= last; n++)); do
    notes=$folder/$n.notes
    row=$("$queencount" "$n" all --method split --verify --checkpoint "$folder/$n.ckpt" 2>"$notes") ||
        fail "row $n: $(cat "$notes")"
    route=$(sed -nE 's/^note: verified (by )?([a-z]+).*/\2/p' "$notes")
    case $route in
    with) route=square ;;
    on) route=sight ;;
    esac

    while read -r k count; do
        checks=$route alone=$count
        if ((k <= 8)); then
            checks+=+formula alone=$("$queencount" "$n" "$k" --method formula)
        elif ((k == n)); then
            checks+=+full alone=$("$queencount" "$n" --method split)
        fi
        [[ $alone == "$count" ]] || fail "T($n,$k) is $count in its row, and $alone by itself"
        csv+=$'\n'"$n,$k,$count,split,$checks"
    done <<<"$row"
done
echo "$csv"
