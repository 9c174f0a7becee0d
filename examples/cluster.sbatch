#!/bin/sh
#SBATCH --job-name=atombench
#SBATCH --ntasks-per-node=1
#SBATCH --time=00:30:00
#
# Measures every GPU allocated to the job, and writes one result file per GPU to DIR:
#
#   sbatch --nodes=16 --gpus-per-node=4 --exclusive cluster.sbatch PROGRAM DIR [OPTION...]
#
# PROGRAM and DIR must be accessible from every node. The options are passed to `atombench run`.
set -eu
[ $# -ge 2 ] || {
  echo "usage: sbatch [SLURM OPTION...] cluster.sbatch PROGRAM DIR [OPTION...]" >&2
  exit 2
}

# A node that fails makes the job fail, but only after the others have finished.
# shellcheck disable=SC2016 # Each node's shell must expand SLURMD_NODENAME.
srun --kill-on-bad-exit=0 --wait=0 --label \
  sh -c 'exec "$0" run --device all --label "$SLURMD_NODENAME" --out "$@"' "$@"
