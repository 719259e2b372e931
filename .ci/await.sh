# shellcheck shell=bash
# For the Slurm scripts to source.

fail() {
    echo "slurm test: $*" >&2
    exit 1
}

# await WHAT COMMAND...: polls until the command succeeds. The limit is only there to end a hang.
await() {
    local what=$1 limit=$((SECONDS + 300))
    shift
    until "$@"; do
        ((SECONDS < limit)) || fail "gave up waiting until $what"
        sleep "${poll:-0.5}"
    done
    echo "ok: $what"
}

queue_is_empty() { local jobs && jobs=$(squeue --noheader) && [[ -z $jobs ]]; }
