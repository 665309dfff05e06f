#!/usr/bin/env bash
# Compares the n-gram example with a count by awk, and checks its errors.   usage: ngrams.sh NGRAMS
set -uo pipefail
export LC_ALL=C

ngrams=$1
# shellcheck source=test/project/checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"
cd "$folder" || exit

# Each n-gram is a string of hexadecimal digits until it is printed.   usage: count N K FILE
count() {
  od -An -v -tx1 "$3" | awk -v width=$((2 * $1)) '
    {
      for (i = 1; i <= NF; ++i) {
        gram = substr(gram, length(gram) == width ? 3 : 1) $i
        if (length(gram) == width) ++counts[gram]
      }
    }
    END { for (gram in counts) print counts[gram], gram }' | sort -k1,1nr -k2,2 | awk -v k="$2" '
    BEGIN {
      for (c = 32; c < 127; ++c) shown[sprintf("%02x", c)] = sprintf("%c", c)
      shown["0a"] = "\\n"; shown["22"] = "\\\""; shown["5c"] = "\\\\"
    }
    NR <= k {
      text = ""
      for (i = 1; i < length($2); i += 2) {
        byte = substr($2, i, 2)
        text = text (byte in shown ? shown[byte] : "\\x" byte)
      }
      print $1 "\t\"" text "\""
    }'
}

expect_count() {
  "$ngrams" "$@" >found || fail "$*: exit status $?"
  count "$@" | diff - found >differences || fail "$*: $(head differences)"
}

# usage: expect_error MESSAGE ARGUMENTS...
expect_error() {
  local errors
  errors=$("$ngrams" "${@:2}" 2>&1 >found) && fail "${*:2}: exit status 0"
  [[ $errors == *"$1"* ]] || fail "expected '$1', but got '$errors'"
  [[ ! -s found ]] || fail "${*:2}: it printed a result"
}

[[ $(printf 'banana\n\0' | "$ngrams" 2 4 /dev/stdin) == $'2\t"an"\n2\t"na"\n1\t"\\n\\x00"\n1\t"a\\n"' ]] ||
  fail "a pipe"

: >empty
printf abc >short
seq 30000 >text
repeat x 100000 >same
for byte in {255..0}; do printf '%b' "$(printf '\\x%02x' "$byte")"; done >bytes
{ cat bytes bytes && repeat '\377' 20 && repeat '\0' 20 && gzip -nc text; } >binary

expect_count 1 5 empty
expect_count 4 5 short
expect_count 3 5 short
expect_count 1 1000 bytes
expect_count 8 3 same
# The cut falls among equal counts.
for n in 1 2 3 5 8; do expect_count "$n" 7 text; done
for n in 2 4 8; do expect_count "$n" 5000 binary; done

expect_error "usage"
expect_error "usage" 2 5
expect_error "usage" 2 5 text text
for n in 0 9 -1 2x "" 4294967298; do expect_error "N is from 1 to 8" "$n" 5 text; done
for k in 0 -1 five 99999999999999999999; do expect_error "K is 1 or more" 2 "$k" text; done
expect_error "missing: No such file or directory" 2 5 missing
expect_error "Is a directory" 2 5 .
UPSWEEP_DEVICE=no-such-device expect_error "no-such-device" 2 5 text

exit "$status"
