#!/usr/bin/env bash
# Runs the example on one rank and on three.   usage: inequality.sh PROGRAM MPIRUN RANKS_OPTION
set -euo pipefail

alone=$("${@:2}" 1 "$1" 200001)
spread=$("${@:2}" 3 "$1" 200001)
diff <(echo "$alone") <(echo "$spread")
# In the limit, an eighth and a half.
[[ $alone =~ half:\ 12\.[3-6].*coefficient:\ 0\.(49[89]|50[0-2]) ]] || { echo "$alone" && false; }
