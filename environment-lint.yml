# Apart from environment.yml, where clang-tools would resolve to version 10.
channels: [conda-forge]
dependencies:
  - clang=22
  - clang-tools=22
  - libcurand-dev # clang's CUDA headers include it
  - cuda-version=13.0
  - ruff
  - mypy
