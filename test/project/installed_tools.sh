#!/usr/bin/env bash
# Installs a build, and runs its tools.   usage: installed_tools.sh CMAKE BUILD_FOLDER BINDIR
# shellcheck source=test/project/checks.sh
source "$(dirname "$0")/checks.sh"
cd "$folder" || exit
"$1" --install "$2" --prefix "$folder" >/dev/null || exit

# usage: expect PATTERN COMMAND...
expect() {
  "${@:2}" >output || fail "${*:2}: exit status $?"
  grep -qiE -- "$1" output || fail "${*:2}: no '$1' in: $(<output)"
}

expect 'compute units' "$folder/$3/upsweep-info" --list
expect 'usage: .*upsweep-tune' "$folder/$3/upsweep-tune" --help
exit "$status"
