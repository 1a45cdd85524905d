# The tools of ./run package.
channels: [conda-forge]
dependencies:
  - rattler-build=0.63
  - patchelf
  - appstream=1.1
  - bubblewrap
  - python=3.14
  - tar
  - xz
