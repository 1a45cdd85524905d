find_package(CUDAToolkit REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Widgets OpenGLWidgets Svg)
find_package(VTK REQUIRED COMPONENTS GUISupportQt RenderingOpenGL2)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.h *.cpp)
add_library(fieldscope_ui STATIC ${sources})
add_library(Fieldscope::ui ALIAS fieldscope_ui)
target_link_libraries(fieldscope_ui PUBLIC Fieldscope::engine Qt6::Widgets Qt6::OpenGLWidgets
                                    PRIVATE Qt6::Svg ${VTK_LIBRARIES} CUDA::cudart)
use_moc(fieldscope_ui)
build_in_batches(fieldscope_ui)
vtk_module_autoinit(TARGETS fieldscope_ui MODULES ${VTK_LIBRARIES})

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
qt_add_resources(fieldscope_ui resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
# Apart, so that a change of the text does not compile the pictures again.
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
file(GLOB manual_pictures CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/images/*)
foreach(part IN ITEMS manual manual_pictures)
  qt_add_resources(fieldscope_ui ${part} PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${${part}})
endforeach()

add_executable(fieldscope ${PROJECT_SOURCE_DIR}/app/fieldscope.cpp)
target_link_libraries(fieldscope PRIVATE Fieldscope::ui CLI11::CLI11)
set_target_properties(fieldscope PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
