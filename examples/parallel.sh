#!/bin/sh
# Plays a mazesim command in shards with GNU parallel, and sums them up in FOLDER/summary.csv.
#
#   parallel.sh FOLDER SHARDS run|sweep|bench [ARGUMENT]...
#
# If it is stopped or a shard fails, the same line plays only what is left.
set -eu

if [ $# -lt 3 ]; then
    echo "usage: $0 FOLDER SHARDS run|sweep|bench [ARGUMENT]..." >&2
    exit 2
fi
folder=$1 shards=$2
shift 2
mkdir -p -- "$folder"

# parallel resumes by job number alone, and would pass off an earlier command's shards as this one's.
request=$(printf '%s\n' "$shards" "$@")
if [ -e "$folder/request" ] && [ "$(cat -- "$folder/request")" != "$request" ]; then
    echo "$folder holds the shards of another command: choose a new folder" >&2
    exit 2
fi
printf '%s\n' "$request" >"$folder/request"

# Prints its arguments as a shell reads them back.
quoted() {
    for word; do
        printf "'%s' " "$(printf '%s\n' "$word" | sed "s/'/'\\\\''/g")"
    done
}

# parallel gets finished commands, because in a template it would replace {}, {#} and their like in the arguments.
commands() {
    play=$(quoted mazesim "$@" --threads 1)
    for shard in $(seq "$shards"); do
        printf '%s --shard %s --csv %s\0' "$play" "$shard/$shards" "$(quoted "$folder/shard-$shard-games.csv")"
    done
}

if ! commands "$@" | parallel --null --joblog "$folder/jobs.log" --resume-failed >/dev/null; then
    # A failed shard leaves its file from an earlier run in place, so a summary might be of old games.
    echo "some shards failed, as $folder/jobs.log shows: the same line plays them again" >&2
    exit 2
fi

# With the log gone, the same line plays everything afresh, as it must once the scenario or a bot has changed.
rm -- "$folder/jobs.log"

rank=
[ "$1" = bench ] && rank=--rank
mazesim summarize $rank --summary "$folder/summary.csv" -- "$folder"/shard-*-games.csv
