cmake_minimum_required(VERSION 4.4)
project(Frames LANGUAGES CXX)

find_package(Fieldscope 0.1 REQUIRED)

add_executable(frames frames.cpp)
target_link_libraries(frames PRIVATE Fieldscope::engine)
