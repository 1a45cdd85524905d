find_package(CLI11 CONFIG REQUIRED)

add_executable(fieldscope-cli cli/main.cpp cli/batch_commands.cpp cli/bench_command.cpp cli/commands.cpp cli/run_command.cpp)
build_in_batches(fieldscope-cli)
target_link_libraries(fieldscope-cli PRIVATE Fieldscope::engine CLI11::CLI11)
set_target_properties(fieldscope-cli PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

foreach(program IN ITEMS fieldscope fieldscope-cli)
  target_sources(${program} PRIVATE huge_pages.cpp processor_check.cpp)
endforeach()
set_source_files_properties(huge_pages.cpp TARGET_DIRECTORY fieldscope fieldscope-cli PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
