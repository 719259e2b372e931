#!/usr/bin/env bash
# Derives the stored formulas afresh, and writes them beside this script.
#
# usage: data/formulas.sh FOLDER
#
# FOLDER holds the checkpoints: the same command resumes. QUEENCOUNT names the program.
set -euo pipefail
shopt -s inherit_errexit

folder=${1:?usage: formulas.sh FOLDER}
mkdir -p -- "$folder"

# derive NAME MOST OPTION...
derive() {
    local lines
    lines=$(for k in $(seq 0 "$2"); do
        "${QUEENCOUNT:-queencount}" formula "$k" --derive --checkpoint "$folder/$1-$k.ckpt" "${@:3}"
    done)
    echo "$lines" >"$(dirname "$0")/$1.txt"
}

derive formulas 8
derive formulas-torus 8 --torus --format closed
derive formulas-semi-queen 8 --piece semi-queen
derive formulas-semi-queen-torus 8 --piece semi-queen --torus --format closed
derive formulas-amazon 6 --piece amazon
