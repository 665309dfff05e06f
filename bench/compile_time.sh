#!/usr/bin/env bash
# Compiles small_program.cpp against upsweep and against Boost.Compute, three times each.
set -euo pipefail
export LC_ALL=C
cd "$(dirname "${BASH_SOURCE[0]}")"

compiler=${CXX:-c++}

milliseconds() {
  local start=${EPOCHREALTIME/./}
  "$compiler" -std=c++20 -O2 -w -c small_program.cpp -o /dev/null "$@"
  echo $(((${EPOCHREALTIME/./} - start) / 1000))
}

median() { printf '%s\n' "$@" | sort -n | sed -n 2p; }

shopt -s inherit_errexit
ours=() theirs=()
for _ in 1 2 3; do
  ours+=("$(milliseconds -I../include)")
  theirs+=("$(milliseconds -DWITH_BOOST_COMPUTE)")
done

printf '\nCompiling bench/small_program.cpp at -O2 with %s\n' "$("$compiler" --version | sed -n 1p)"
awk -v ours="$(median "${ours[@]}")" -v theirs="$(median "${theirs[@]}")" 'BEGIN {
  printf "boost/compute.hpp    %5.1f s\n", theirs / 1000
  printf "upsweep/upsweep.hpp  %5.1f s  (%.0f%% of that)\n", ours / 1000, 100 * ours / theirs
}'
