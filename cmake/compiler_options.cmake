if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Fieldscope needs GCC 16 or newer")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CUDA_STANDARD 20) # the newest that nvcc 13.0 has
# The C++ compiler links, with its own runtime libraries and not with those of nvcc's GCC.
set(CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES ${CMAKE_CUDA_HOST_IMPLICIT_LINK_DIRECTORIES})
add_link_options(LINKER:-rpath-link,${CMAKE_BUILD_RPATH}) # it would look for that folder within its sysroot
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Without the three floating-point flags, loops with sqrt or a comparison are not vectorised, or
# their vector and scalar forms round differently.
set(host_options -march=x86-64-v3 -fno-math-errno -fno-trapping-math -ffp-contract=off -fno-semantic-interposition
                 -Wall -Wextra -Wshadow -Wno-missing-field-initializers -Werror)
list(JOIN host_options "," nvcc_host_options)
# Scheduling for register pressure spares the vectorised kernels some spills.
add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:${host_options};-Wpedantic>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=${nvcc_host_options},-fopenmp-simd,-fschedule-insns,-fsched-pressure>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings;--expt-relaxed-constexpr;--ftz=true;-lineinfo>")
if(FIELDSCOPE_SANITIZE)
  # GCC warns falsely about code that it has instrumented.
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fsanitize=${FIELDSCOPE_SANITIZE};-fno-sanitize-recover=all;-O1;-g1;-w>"
                      $<$<COMPILE_LANGUAGE:CXX>:-D_GLIBCXX_ASSERTIONS>)
  add_link_options(-fsanitize=${FIELDSCOPE_SANITIZE})
endif()

# One pass of nvcc gives code for these GPUs, and PTX that the driver compiles for any other from Turing on.
set(gpus sm_90)
if(FIELDSCOPE_PACKAGE)
  set(gpus sm_75,sm_80,sm_86,sm_90,sm_100,sm_120)
  # ptxas warns when it ignores a launch bound that asks for more threads than a smaller GPU holds.
  add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:-Xptxas=--disable-warnings;--compress-mode=size>")
endif()
set(CMAKE_CUDA_ARCHITECTURES OFF)
add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:--generate-code=arch=compute_75,code=[compute_75,${gpus}]>")
include_directories(${PROJECT_SOURCE_DIR})
