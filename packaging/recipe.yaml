# Packs the build that package.sh has made. That script also pins each host package to the version that was built
# against, and their run exports become the dependencies.
package:
  name: fieldscope
  version: ${{ env.get("FIELDSCOPE_VERSION") }}

build:
  script:
    env:
      STAGE: ${{ env.get("FIELDSCOPE_STAGE") }}
    content:
      - cp -a "$STAGE/." "$PREFIX"
      # The engine looks for them beside itself, so they are found without activating the environment.
      - ln -s ../bin/gmsh ../bin/ffmpeg "$PREFIX/lib"
  dynamic_linking:
    overlinking_behavior: error

requirements:
  host:
    - cuda-cudart-dev
    - cuda-version
    - fmt
    - hdf5
    - libcufft-dev
    - libgdal-core
    - libglx-devel
    - libnetcdf
    - libopengl-devel
    - muparser
    - qt6-main
    - tbb-devel
    - vtk-base
    - zlib
  run:
    - __glibc >=${{ sysroot_linux_64 }}
    - libgcc >=${{ libgcc }}
    - libstdcxx >=${{ libstdcxx }}
    - libgdal-hdf5
    - libgdal-netcdf
    - ffmpeg * gpl_* # the other build has no x264
    - gmsh ${{ gmsh }}.*
    - occt * novtk* # Gmsh's, which must not ask for another VTK

about:
  summary: A desktop workbench for five GPU solvers
  description: Shallow water, InSAR phase unwrapping, tomographic PIV, particle-in-cell plasma and peridynamic fracture.
