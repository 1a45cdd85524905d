# What `cmake --install` writes: the two programs, the engine as a library, and the desktop's files.
include(CMakePackageConfigHelpers)

# Installs the headers that are named, and all that they include.
function(install_headers)
  set(pending ${ARGN})
  set(installed)
  while(pending)
    list(POP_FRONT pending header)
    list(APPEND installed ${header})
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${header} DESTINATION include/fieldscope/${folder})
    file(STRINGS ${header} includes REGEX "^#include \"")
    list(TRANSFORM includes REPLACE "^#include \"(.+)\".*" "\\1")
    list(APPEND pending ${includes})
    list(REMOVE_ITEM pending ${installed})
  endwhile()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${installed})
endfunction()

install_headers(engine/batch/input_check.h engine/batch/queue.h engine/batch/summary.h engine/solvers.h engine/run/run.h engine/run/saved_frames.h engine/run/stored_result.h
                engine/run/version.h)

set(installed_targets fieldscope fieldscope-cli fieldscope_engine)
set_property(TARGET ${installed_targets} PROPERTY INSTALL_RPATH "$ORIGIN/../lib")
if(NOT FIELDSCOPE_PACKAGE)
  # The other libraries stay where the build found them, as do the programs to which ./run has made links.
  set_property(TARGET ${installed_targets} APPEND PROPERTY INSTALL_RPATH ${CMAKE_BUILD_RPATH})
  target_link_options(fieldscope_engine INTERFACE $<INSTALL_INTERFACE:LINKER:-rpath-link,${CMAKE_BUILD_RPATH}>)
  install(FILES ${PROJECT_BINARY_DIR}/engine/gmsh ${PROJECT_BINARY_DIR}/engine/ffmpeg DESTINATION lib OPTIONAL)
endif()

set_target_properties(fieldscope_engine PROPERTIES EXPORT_NAME engine)
target_compile_features(fieldscope_engine INTERFACE $<INSTALL_INTERFACE:cxx_std_23>)
install(TARGETS fieldscope fieldscope-cli DESTINATION bin)
install(TARGETS fieldscope_engine EXPORT Fieldscope DESTINATION lib INCLUDES DESTINATION include/fieldscope)
install(EXPORT Fieldscope NAMESPACE Fieldscope:: FILE FieldscopeConfig.cmake DESTINATION lib/cmake/Fieldscope)
write_basic_package_version_file(FieldscopeConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/FieldscopeConfigVersion.cmake DESTINATION lib/cmake/Fieldscope)
install(DIRECTORY examples DESTINATION share/fieldscope)

install(FILES packaging/fieldscope.desktop DESTINATION share/applications)
install(FILES packaging/org.fieldscope.Fieldscope.metainfo.xml DESTINATION share/metainfo)
install(FILES resources/icons/fieldscope.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES packaging/THIRD-PARTY.md CHANGELOG.md DESTINATION share/doc/fieldscope)
