# The compiler for C++. It is apart from environment.yml, where nvcc allows no GCC after 15.
channels: [conda-forge]
dependencies:
  - gxx_impl_linux-64=16
  - sysroot_linux-64=2.34
