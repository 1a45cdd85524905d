#!/usr/bin/env bash
# Builds the example against the installation in folder $1, and holds its output to Ritter's solution: the discharge
# through a broken dam is 8/27 √(g h³) for each metre of width.
set -euo pipefail
example=$1/share/fieldscope/examples/frames
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cmake -S "$example" -B "$work" -G Ninja -DCMAKE_PREFIX_PATH="$1" >/dev/null
cmake --build "$work"
env -i "$work/frames" "$example/dam-break.toml" "$work/results" | LC_ALL=C awk -F, '
  NR > 1 && $1 > 0 {
    exact = 2 * 8 / 27 * sqrt(9.81) * $1
    print "t = " $1 " s: " $2 " m³, in theory " exact
    right += ($2 / exact - 1) ^ 2 < 0.02 ^ 2
  }
  END { exit !(NR == 5 && right == 3) }'
