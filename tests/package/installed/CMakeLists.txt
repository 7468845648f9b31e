cmake_minimum_required(VERSION 3.22)
project(outside LANGUAGES CXX)

find_package(overfit 0.1 REQUIRED)
add_executable(outside ../outside_program.cpp)
target_link_libraries(outside PRIVATE overfit::overfit)
