cmake_minimum_required(VERSION 3.22)
project(
  overfit
  VERSION 0.1.0
  DESCRIPTION "The exact probability of overfitting, beside its bounds"
  LANGUAGES CXX)

option(OVERFIT_BUILD_TESTS "Build the tests" OFF)
option(OVERFIT_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(OVERFIT_BUILD_PROGRAM "Build the command line" ${PROJECT_IS_TOP_LEVEL})
option(OVERFIT_BUILD_PYTHON "Build the extension module of the Python package" OFF)
option(OVERFIT_INSTALL "Make install rules" ${PROJECT_IS_TOP_LEVEL})
option(OVERFIT_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(OVERFIT_POPCNT "Use the POPCNT instruction on x86-64 (processors since 2008)" ON)
set(OVERFIT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# One unit for each layer makes a full build several times shorter.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/tools/cmake")
include(GNUInstallDirs)
include(OverfitTargets)

# The environment of environment.yml goes before the system's own libraries.
if(PROJECT_IS_TOP_LEVEL AND DEFINED ENV{CONDA_PREFIX} AND EXISTS "$ENV{CONDA_PREFIX}/include/flint")
  list(APPEND CMAKE_PREFIX_PATH "$ENV{CONDA_PREFIX}")
endif()

find_package(Threads REQUIRED)
find_package(GMP REQUIRED)
find_package(MPFR REQUIRED)
find_package(FLINT REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(ICU REQUIRED COMPONENTS i18n uc)
find_package(hwy CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

# Linux distributions build their C++ libraries for libstdc++, and libc++ cannot link those.
include(CheckCXXSymbolExists)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  check_cxx_symbol_exists(_LIBCPP_VERSION cstddef OVERFIT_FOREIGN_LIBCXX)
endif()

add_subdirectory(lib)
if(OVERFIT_BUILD_PROGRAM OR OVERFIT_BUILD_TESTS OR OVERFIT_BUILD_BENCHMARKS)
  add_subdirectory(tools/cli)
  add_subdirectory(tools/mpi)
endif()
if(OVERFIT_BUILD_BENCHMARKS)
  add_subdirectory(tools/benchmark)
endif()
if(OVERFIT_BUILD_PYTHON)
  add_subdirectory(tools/python)
endif()
if(OVERFIT_INSTALL)
  include(OverfitInstall)
endif()
if(OVERFIT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
