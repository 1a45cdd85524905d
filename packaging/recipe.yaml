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
    missing_dso_allowlist: ["**/libcudart.so.*"] # its file belongs to a dependency of cuda-cudart

requirements:
  build:
    - sysroot_linux-64
  host:
    - cuda-cudart-dev
    - cuda-version
    - fmt
    - hdf5
    - libcufft-dev
    - libdeflate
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
    - cuda-version ${{ cuda_version }}.* # a later one may need a later driver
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
