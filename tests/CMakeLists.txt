find_package(Qt6 REQUIRED COMPONENTS Test)

add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-O1>) # their time goes into the engine

add_library(test_support OBJECT support/runs.cpp support/samples.cpp support/support.cpp)
target_link_libraries(test_support PUBLIC Fieldscope::engine Qt6::Test)
target_compile_definitions(test_support PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

# Builds the sources in the given folders into one program. Each NAME_test.cpp is a suite, and a CTest test.
# With ALONE no other test runs beside them.
function(test_program name)
  cmake_parse_arguments(program "ALONE" "" "FOLDERS;LIBRARIES" ${ARGN})
  set(sources)
  foreach(folder IN LISTS program_FOLDERS)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.h ${folder}/*.cpp ${folder}/*.cu)
    list(APPEND sources ${found})
  endforeach()
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE test_support ${program_LIBRARIES})
  use_moc(${name})
  build_in_batches(${name})
  add_dependencies(generated_sources ${name}_autogen)
  list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM suite)
    add_test(NAME ${suite} COMMAND ${name} ${suite})
    set_tests_properties(${suite} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 RUN_SERIAL ${program_ALONE}
                                             ENVIRONMENT QTEST_FUNCTION_TIMEOUT=900000)
    file(STRINGS ${source} on_each_device REGEX "test_device\\(\\)|Outcome")
    if(on_each_device)
      add_test(NAME ${suite}.cuda COMMAND ${name} ${suite})
      set_tests_properties(${suite}.cuda PROPERTIES SKIP_RETURN_CODE 77 RUN_SERIAL ${program_ALONE}
                                                    ENVIRONMENT FIELDSCOPE_TEST_DEVICE=cuda)
    endif()
  endforeach()
endfunction()

test_program(engine_tests FOLDERS engine validation cases app)
target_sources(engine_tests PRIVATE support/discharges.cpp support/experiments.cpp support/flows.cpp
                                    support/interferograms.cpp support/specimens.cpp)
target_compile_definitions(engine_tests PRIVATE CLI_PROGRAM="$<TARGET_FILE:fieldscope-cli>")
add_dependencies(engine_tests fieldscope-cli)
target_link_libraries(engine_tests PRIVATE CUDA::cudart CUDA::nvtx3 GDAL::GDAL netCDF::netcdf)

test_program(fault_tests FOLDERS faults LIBRARIES GDAL::GDAL)
target_sources(fault_tests PRIVATE engine/main.cpp)
target_compile_definitions(fault_tests PRIVATE CLI_PROGRAM="$<TARGET_FILE:fieldscope-cli>")
add_dependencies(fault_tests fieldscope-cli)

# The window's suites share one display and its pointer.
test_program(ui_tests ALONE FOLDERS ui LIBRARIES Fieldscope::ui CUDA::cudart GDAL::GDAL netCDF::netcdf)
target_sources(ui_tests PRIVATE support/device_fault.cpp)
target_compile_definitions(ui_tests PRIVATE FIELDSCOPE_PROGRAM="$<TARGET_FILE:fieldscope>")
add_dependencies(ui_tests fieldscope)

add_executable(fieldscope-live-bench live_bench/main.cpp live_bench/cycles.cpp)
target_link_libraries(fieldscope-live-bench PRIVATE Fieldscope::ui)
set_target_properties(fieldscope-live-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

cmake_path(GET CMAKE_COMMAND PARENT_PATH build_tools)
add_test(NAME library_test COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/library/library_test.sh ${PROJECT_BINARY_DIR})
set_tests_properties(library_test PROPERTIES TIMEOUT 900 ENVIRONMENT CXX=${CMAKE_CXX_COMPILER}
                                             ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${build_tools})
