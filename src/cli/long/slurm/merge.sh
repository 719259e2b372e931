#!/bin/bash
# Runs when the array has ended, however it ended: only the files can tell if the count is whole.
# usage: merge.sh QUEENCOUNT FOLDER MERGE_OPTION...
set -u
queencount=$1 folder=$2
shift 2
cd -- "$folder" || exit
exec >>merge.log 2>&1

# result.txt appears whole or not at all.
draft=result.$SLURM_JOB_ID.part
trap 'rm -f "$draft"' EXIT
"$queencount" merge "$@" "--threads=${SLURM_CPUS_ON_NODE:-1}" shard-*.ckpt >"$draft"
code=$?
case $code in
0) mv "$draft" result.txt || exit ;;
# An earlier result does not stand once a check has failed.
1) rm -f result.txt ;;
esac
exit "$code"
