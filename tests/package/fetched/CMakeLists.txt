cmake_minimum_required(VERSION 3.22)
project(outside LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(overfit GIT_REPOSITORY "${OVERFIT_URL}" GIT_TAG main)
FetchContent_MakeAvailable(overfit)
add_executable(outside ../outside_program.cpp)
target_link_libraries(outside PRIVATE overfit::overfit)
