# Precompiles the standard library's and Qt's headers for a target, which are most of its time to build.
# clang-tidy reads the sources without them, and so finds a missing include.
function(precompile_headers target)
  set(headers algorithm chrono cmath filesystem functional map memory mutex optional ranges span variant vector
              fmt/format.h ${ARGN})
  list(TRANSFORM headers REPLACE "(.+)" "$<$<COMPILE_LANGUAGE:CXX>:<\\1$<ANGLE-R>>")
  target_precompile_headers(${target} PRIVATE ${headers})
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fpch-preprocess>) # for ccache
endfunction()
