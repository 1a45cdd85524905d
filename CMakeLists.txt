cmake_minimum_required(VERSION 4.4)
project(Fieldscope VERSION 0.1.0 LANGUAGES C CXX CUDA)

option(FIELDSCOPE_PACKAGE "Build for other machines: code for each common GPU, no tests, and no paths of this one")
set(FIELDSCOPE_SANITIZE "" CACHE STRING "What to give -fsanitize= for the C++ sources")

include(cmake/compiler_options.cmake)
include(cmake/moc.cmake)
include(cmake/unity.cmake)
enable_testing()

# Whatever clang-tidy needs to exist before it can read the sources.
add_custom_target(generated_sources)

add_subdirectory(engine)
add_subdirectory(ui)
add_subdirectory(app)
if(NOT FIELDSCOPE_PACKAGE)
  add_subdirectory(tests)
endif()
include(cmake/install.cmake)
