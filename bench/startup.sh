#!/usr/bin/env bash
# The first call in a first and a second process, with only upsweep's cache between them.
#   usage: startup.sh UPSWEEP_FIRST_CALL
set -euo pipefail
export LC_ALL=C

program=${1:?usage: startup.sh UPSWEEP_FIRST_CALL}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
export POCL_KERNEL_CACHE=0 CUDA_CACHE_DISABLE=1

row() { printf '%-10s %-7s %8s %11s %14s %13s %16s  %s\n' "$@"; }

printf "\nThe first call and its finish, on 2^20 ints, with the runtime's own cache off\n"
row algorithm process call_ms process_ms source_builds binary_loads kernel_launches speed-up
for algorithm in transform reduce scan; do
  for process in first second; do
    start=${EPOCHREALTIME/./}
    figures=$(UPSWEEP_CACHE_DIR=$folder/$algorithm "$program" "$algorithm")
    process_ms=$(((${EPOCHREALTIME/./} - start) / 1000))
    read -r ms builds loads launches <<<"$figures"
    if [[ $process == first ]]; then cold_ms=$ms; fi
    row "$algorithm" "$process" "$(printf %.1f "$ms")" "$process_ms" "$builds" "$loads" "$launches" \
      "$(awk "BEGIN { printf \"%.1fx\", $cold_ms / $ms }")"
  done
done
