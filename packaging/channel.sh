# shellcheck shell=bash
# Installs the package from dist/, which is a conda channel, into the new environment $1.
install_conda_package() {
  "$FIELDSCOPE_CONDA" create --yes --quiet --prefix "$1" --override-channels --channel "$PWD/dist" \
    --channel conda-forge fieldscope </dev/null
}
