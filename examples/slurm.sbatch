#!/bin/sh
# Plays one shard of a mazesim command as a task of a Slurm job array.
#
#   sbatch --array=1-SHARDS slurm.sbatch FOLDER SHARDS run|sweep|bench [ARGUMENT]...
#
# SHARDS is given apart from --array, so that --array=3,7 plays just those two again.
#
#SBATCH --job-name=mazesim
#SBATCH --ntasks=1
#SBATCH --output=mazesim-%A-%a.log
set -eu

if [ $# -lt 3 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
    echo "usage: sbatch --array=1-SHARDS slurm.sbatch FOLDER SHARDS run|sweep|bench [ARGUMENT]..." >&2
    exit 2
fi
folder=$1 shards=$2 shard=$SLURM_ARRAY_TASK_ID
shift 2
mkdir -p -- "$folder"

exec mazesim "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" --shard "$shard/$shards" --csv "$folder/shard-$shard-games.csv"
