#!/usr/bin/env bash
# Prints rows of maximal.csv, the maximal placements on n x n by their number of queens.
#
# usage: data/maximal.sh FIRST_ROW LAST_ROW FOLDER [--verify]
#
# FOLDER holds the checkpoints: the same command resumes. --verify counts each row again by the twin
# scheme. QUEENCOUNT names the program.
set -euo pipefail
shopt -s inherit_errexit

if [[ $# -lt 3 || $# -gt 4 || ! $1$2 =~ ^[0-9]+$ || ${4:---verify} != --verify ]]; then
    echo "usage: maximal.sh FIRST_ROW LAST_ROW FOLDER [--verify]" >&2
    exit 2
fi
first=$1 last=$2 folder=$3
shift 3
mkdir -p -- "$folder"

((first > 0)) || echo n,k,count,recounted
recounted=$( (($# > 0)) && echo yes || echo no)
for ((n = first; n <= last; n++)); do
    row=$("${QUEENCOUNT:-queencount}" "$n" all --maximal --checkpoint "$folder/$n.ckpt" "$@")
    while read -r k count; do
        echo "$n,$k,$count,$recounted"
    done <<<"$row"
done
