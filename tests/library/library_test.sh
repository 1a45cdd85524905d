#!/usr/bin/env bash
# Installs the build in folder $1, and tries the installation as a library.
set -euo pipefail
prefix=$(mktemp -d)
trap 'rm -rf "$prefix"' EXIT
cmake --install "$1" --prefix "$prefix" >/dev/null
bash "$(dirname "$0")/ritter.sh" "$prefix"
