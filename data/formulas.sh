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

# derive NAME OPTION...
derive() {
    local lines
    lines=$(for k in {0..8}; do
        "${QUEENCOUNT:-queencount}" formula "$k" --derive --checkpoint "$folder/$1-$k.ckpt" "${@:2}"
    done)
    echo "$lines" >"$(dirname "$0")/$1.txt"
}

derive formulas
derive formulas-torus --torus --format closed
derive formulas-semi-queen --piece semi-queen
derive formulas-semi-queen-torus --piece semi-queen --torus --format closed
