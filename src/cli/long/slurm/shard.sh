#!/bin/bash
# One task of the job array: counts one shard, and requeues itself at the time limit.
# usage: shard.sh QUEENCOUNT FOLDER FIRST_SHARD SHARDS COUNT_ARGUMENT...
set -u
queencount=$1 folder=$2 shard=$(($3 + SLURM_ARRAY_TASK_ID)) shards=$4
shift 4
cd -- "$folder" || exit
exec >>"shard-$shard.log" 2>&1
checkpoint=shard-$shard.ckpt

# A recount has files of its own, beside the checkpoint.
finished_units() { cat -- "$checkpoint"* 2>/dev/null | grep -c '^unit '; }
units_before=$(finished_units)

# Slurm sends USR1 shortly before the time limit, and to this shell alone.
worker='' signal=''
stop() {
    signal=$1
    [[ -z $worker ]] || kill -TERM "$worker" 2>/dev/null
}
trap 'stop USR1' USR1
trap 'stop TERM' TERM

# Not every cluster confines a task to the cores that it was given.
[[ " $* " == *' --threads='* ]] || set -- "$@" "--threads=${SLURM_CPUS_ON_NODE:-1}"
"$queencount" "$@" "--shard=$shard/$shards" "--checkpoint=$checkpoint" --progress &
worker=$!
[[ -z $signal ]] || stop "$signal"

# A trap cuts `wait` short, while the worker may still be saving.
while kill -0 "$worker" 2>/dev/null; do wait "$worker"; done
wait "$worker"
code=$?

if [[ $signal == USR1 && $code == 143 ]]; then
    if [[ ${SLURM_RESTART_COUNT:-0} != 0 && $(finished_units) == "$units_before" ]]; then
        echo 'error: no unit finished within the time limit; submit again with a longer one'
    else
        scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
    fi
fi
exit "$code"
