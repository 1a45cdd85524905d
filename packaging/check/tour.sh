#!/usr/bin/env bash
# Uses each part of Fieldscope that needs a library, a plug-in, a data file or a program. $1 holds the two programs.
set -euo pipefail
bin=$1
inputs=$(dirname "$(realpath "$0")")
cd

# Prints the name $1 and runs the rest, whose output is shown only if it fails.
step() {
  echo "$1"
  "${@:2}" >log 2>&1 || { cat log && exit 1; }
}

example() {
  "$bin/fieldscope-cli" new "$1" "$1" && "$bin/fieldscope-cli" run "$1/case.toml" "${@:2}"
}

# Opens the window, which saves the file $1. That must then hold the signature $2, and more than a blank picture.
figure() {
  xvfb-run --auto-servernum --server-args="-screen 0 1920x1080x24" "$bin/fieldscope" --figure "$1" "${@:3}" &&
    grep -qaF "$2" "$1" && (($(stat -c %s "$1") > 10000))
}

# The pixels' centres span 0.1° by 0.1° about 60° N, where WGS 84 has 55,800 and 111,412 m to a degree.
basin_has_its_volume() {
  "$bin/fieldscope-cli" run "$inputs/basin.toml" -o basin &&
    awk -F, 'END { print; exit ($2 / (5580.0 * 11141.2 * 10) - 1) ^ 2 > 1e-4 ^ 2 }' basin/budget.csv
}

refuses_without_avx2() {
  local status=0 output
  output=$(qemu-x86_64 -cpu "$2" "$bin/$1" --version 2>&1) || status=$?
  echo "exit code $status: $output"
  [[ $status == 1 && $output == *"needs a processor with AVX2"* ]]
}

step "hydro" example hydro-dam-break --set time.end=60
step "hydro, on a mesh from Gmsh" example hydro-tidal-bay --set time.end=600
step "unwrap" example unwrap-subsidence
step "piv" example piv-vortex-ring --set "synthetic.voxels=[128, 128, 64]" --set synthetic.ring_radius=30
step "plasma" example plasma-two-stream --set time.end=5e-10
step "fracture" example fracture-kalthoff-winkler --set analysis.end=2e-6 --set body.spacing=0.002
step "a NetCDF raster in degrees" basin_has_its_volume
step "the window, running a case" figure figure.png PNG hydro-dam-break/case-results/case.toml --run
step "a video" figure video.mp4 avc1 hydro-dam-break/case-results --size 640x480
for program in fieldscope fieldscope-cli; do
  for processor in Nehalem IvyBridge; do
    step "$program refuses $processor" refuses_without_avx2 $program $processor
  done
done
