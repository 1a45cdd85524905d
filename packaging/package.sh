#!/usr/bin/env bash
# Called by ./run package. Builds once, packs that for conda, and makes the archive from the installed conda package.
set -euo pipefail
cd "$(dirname "$0")/.."
source packaging/channel.sh
build=$PWD/build-package
work=$build/packing

cmake --preset package --fresh --log-level=WARNING
cmake --build "$build" --parallel "$(nproc)"

FIELDSCOPE_VERSION=$("$build/fieldscope-cli" --version)
export FIELDSCOPE_VERSION FIELDSCOPE_STAGE=$work/stage PATH=$FIELDSCOPE_TOOLS/bin:$PATH
rm -rf "$work" dist
cmake --install "$build" --strip --prefix "$FIELDSCOPE_STAGE" >/dev/null
python packaging/notices.py "$FIELDSCOPE_PREFIX" "$FIELDSCOPE_STAGE/share/doc/fieldscope/compiled-in" \
  cccl cli11 cuda-nvtx libcurand eigen nlohmann_json toml11

# A record's name is NAME-VERSION-BUILD.json.
basename -a "$FIELDSCOPE_PREFIX"/conda-meta/*.json "$FIELDSCOPE_GMSH"/conda-meta/gmsh-*.json |
  sed -E 's/(.+)-([^-]+)-[^-]+$/\1: ["\2"]/' >"$work/versions.yaml"
rattler-build build --recipe packaging/recipe.yaml --variant-config "$work/versions.yaml" --channel conda-forge \
  --no-include-recipe --output-dir "$work/channel"
mkdir dist
mv "$work"/channel/{linux-64,noarch} dist
chmod a+r dist/*/*.conda

name=fieldscope-$FIELDSCOPE_VERSION
install_conda_package "$work/environment"
python packaging/bundle.py "$work/environment" "$work/$name" "$FIELDSCOPE_PREFIX/bin/x86_64-conda-linux-gnu-strip"
XZ_DEFAULTS="-T0 -3" tar --create --xz --sort=name --owner=0 --group=0 --file "dist/$name.tar.xz" -C "$work" "$name"
rm -rf "$work"
du -h dist/*.tar.xz dist/*/*.conda
