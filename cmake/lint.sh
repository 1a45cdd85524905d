#!/usr/bin/env bash
# Called by ./run as: lint.sh LINT_PREFIX lint|format [FILES]
set -euo pipefail

export tools=$1
action=$2
shift 2
files=()
(($#)) && mapfile -t files < <(realpath "$@")
cd "$(dirname "$0")/.."
named=${#files[@]}
((named)) || mapfile -t files < <(find app engine examples ui tests -regex '.*\.\(h\|cpp\|cu\)' | sort)

if [[ $action == format ]]; then
  "$tools/bin/ruff" format --quiet --no-cache .
  exec "$tools/bin/clang-format" -i "${files[@]}"
fi

"$tools/bin/clang-format" --dry-run --Werror "${files[@]}"
"$tools/bin/ruff" check --quiet --no-cache .
"$tools/bin/ruff" format --check --quiet --no-cache .
find packaging tests -name '*.py' | xargs -r "$tools/bin/mypy" --strict --ignore-missing-imports --cache-dir build/mypy

# Reads the files together, as if they were one.
tidy() {
  local prefix=$FIELDSCOPE_PREFIX
  local cuda=$prefix/targets/x86_64-linux
  local gcc=$FIELDSCOPE_GCC
  [[ $1 == *.cu ]] && gcc=$prefix
  local system=("--gcc-toolchain=$gcc" "--sysroot=$gcc/x86_64-conda-linux-gnu/sysroot" "-idirafter$prefix/include")
  if [[ $1 == *.cu ]]; then # clang does not understand nvcc's command line
    "$tools/bin/clang-tidy" --quiet "$1" -- -x cuda --cuda-host-only -nocudalib -Wno-unknown-cuda-version -std=c++20 \
      -fopenmp-simd "${system[@]}" "--cuda-path=$cuda" -I. -isystem "$cuda/include" -isystem "$cuda/include/cccl" \
      -isystem "$tools/targets/x86_64-linux/include"
  else
    local others=("${@:2}")
    "$tools/bin/clang-tidy" --quiet -p build/lint "${system[@]/#/--extra-arg=}" "${others[@]/#/--extra-arg=-include$PWD/}" "$1"
  fi
}
export -f tidy

# A line for each call of tidy. Headers take most of the time, so a whole folder shares them unless files are named.
batches() {
  if ((named)); then
    realpath --relative-to=. "${files[@]}" | grep -v '\.h$' || true
  else
    for folder in $(dirname "${files[@]}" | sort -ru); do find "$folder" -maxdepth 1 -name "*.cpp" | sort | xargs -r; done
    printf '%s\n' "${files[@]}" | grep '\.cu$'
  fi
}

cmake --preset default -B build/lint --log-level=ERROR -DCMAKE_UNITY_BUILD=OFF >/dev/null
cmake --build build/lint --target generated_sources >/dev/null
sed -i -E 's/ -(mno-direct-extern-access|Wno-subobject-linkage)//g' build/lint/compile_commands.json # for GCC only
batches | xargs -r -L 1 -P "$(nproc)" bash -c 'tidy "$@"' tidy
echo "lint: ${#files[@]} files are clean"
