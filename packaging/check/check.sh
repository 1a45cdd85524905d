#!/usr/bin/env bash
# Called by ./run package check. Has tour.sh use the two packages in dist/ and a clone of the last commit.
set -euo pipefail
cd "$(dirname "$0")/../.."
source packaging/channel.sh
[[ -d dist/linux-64 ]] || { echo "make the packages first, with ./run package" >&2 && exit 2; }

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r packaging/check "$scratch"
# A compressed NetCDF-4 raster of a basin 10 m deep.
"$FIELDSCOPE_PREFIX/bin/gdal_create" -q -of netCDF -co FORMAT=NC4 -co COMPRESS=DEFLATE -ot Float32 -outsize 11 11 \
  -burn -10 -a_srs EPSG:4326 -a_ullr 4.945 60.055 5.055 59.945 "$scratch/check/basin.nc" \
  --config PROJ_DATA "$FIELDSCOPE_PREFIX/share/proj"
figures=$PWD/build-package/figures
mkdir -p "$figures"

# Runs a command to which the checkout and the folders in `hidden` look empty.
isolated() {
  local folder mounts=()
  for folder in "$PWD" "$(git rev-parse --path-format=absolute --git-common-dir)/.." "${hidden[@]}"; do
    mounts+=(--tmpfs "$(realpath "$folder")")
  done
  "$FIELDSCOPE_TOOLS/bin/bwrap" --die-with-parent --dev-bind / / "${mounts[@]}" --chdir "$scratch" "$@"
}

# Tours the programs in folder $2, under the name $1.
tour() {
  echo "== $1"
  mkdir "$scratch/$1-home"
  isolated env -i HOME="$scratch/$1-home" PATH=/usr/bin:/bin bash check/tour.sh "$2"
  cp "$scratch/$1-home/figure.png" "$figures/$1.png"
}

# Checks what a package has besides the programs, in its folder $1.
inspect() {
  desktop-file-validate "$1"/share/applications/fieldscope.desktop
  "$FIELDSCOPE_TOOLS/bin/appstreamcli" validate --no-net --override=url-homepage-missing=info \
    "$1"/share/metainfo/*.Fieldscope.metainfo.xml
  CXX=$FIELDSCOPE_GCC/bin/x86_64-conda-linux-gnu-g++ bash tests/library/ritter.sh "$1"
}

conda_folder=$scratch/conda
install_conda_package "$conda_folder"
hidden=("$FIELDSCOPE_CACHE")
tour conda "$conda_folder/bin"
inspect "$conda_folder"
rm -rf "$conda_folder"

archive_folder="$scratch/with a space"
mkdir "$archive_folder"
tar --extract --file dist/fieldscope-*.tar.xz --strip-components=1 -C "$archive_folder"
tour archive "$archive_folder/bin"
inspect "$archive_folder"
# A header may name itself in a message.
if LC_ALL=C grep -rlaP "\Q$PWD/\E|\Q$FIELDSCOPE_CACHE/\E(?![^/]+/include/)" "$archive_folder"; then
  echo "these files hold paths of this machine" >&2 && exit 1
fi

git clone --quiet "file://$PWD" "$scratch/clone"
hidden=()
isolated clone/run build fieldscope fieldscope-cli
tour clone "$scratch/clone/build"

echo "The conda package, the archive and the clone work. Their figures are in $figures"
