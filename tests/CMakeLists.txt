if(OVERFIT_FOREIGN_LIBCXX)
  set(GOOGLETEST_SOURCE /usr/src/googletest CACHE PATH "The sources of GoogleTest")
  set(INSTALL_GTEST OFF)
  add_subdirectory("${GOOGLETEST_SOURCE}" googletest EXCLUDE_FROM_ALL)
else()
  find_package(GTest CONFIG REQUIRED)
  find_package(rapidcheck CONFIG REQUIRED)
endif()
include(GoogleTest)

add_library(test_support STATIC)
overfit_configure(test_support)
overfit_add_sources(test_support "${CMAKE_CURRENT_SOURCE_DIR}/support")
target_include_directories(test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(test_support PRIVATE OVERFIT_PROGRAM="$<TARGET_FILE:overfit_program>"
                                                OVERFIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC overfit overfit_internals GTest::gtest GTest::gmock)
if(OVERFIT_FOREIGN_LIBCXX)
  target_compile_definitions(test_support PRIVATE OVERFIT_FOREIGN_LIBCXX)
else()
  target_link_libraries(test_support PUBLIC rapidcheck)
endif()

# A program test_FOLDER for each folder that holds *_test.cpp files.
file(GLOB_RECURSE test_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*_test.cpp")
list(TRANSFORM test_files REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  add_executable(test_${folder})
  overfit_configure(test_${folder})
  overfit_add_sources(test_${folder} "${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
  # Tests spend their time in the compiler, not in their own code.
  target_compile_options(test_${folder} PRIVATE -O0)
  target_link_libraries(test_${folder} PRIVATE test_support)
  gtest_discover_tests(test_${folder} TEST_PREFIX "${folder}/" DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60)
endforeach()

# A sanitized library cannot be linked from outside.
if(OVERFIT_INSTALL AND NOT OVERFIT_SANITIZE)
  # CI also checks the ways that build or pack the library anew.
  add_test(NAME package/installed COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/package/check" installed
                                          "${PROJECT_BINARY_DIR}")
  set_tests_properties(package/installed PROPERTIES COST 100 ENVIRONMENT
                                         "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}")
  # Compiled here as well, so that the warnings and the linter see it.
  add_library(outside_program OBJECT package/outside_program.cpp)
  overfit_configure(outside_program)
  target_link_libraries(outside_program PRIVATE overfit)
endif()

add_test(NAME docs/claims COMMAND "${PROJECT_SOURCE_DIR}/tools/claims_page.py"
                                  "$<TARGET_FILE:overfit_program>" --check)

# Under a sanitizer the whole atlas takes too long, and test_jobs takes some of its families.
if(NOT OVERFIT_SANITIZE)
  add_test(NAME docs/atlas COMMAND "${PROJECT_SOURCE_DIR}/tools/atlas_page.py"
                                   "$<TARGET_FILE:overfit_program>" --check)
endif()
if(TARGET test_jobs)
  add_dependencies(test_jobs overfit_program)
endif()

add_subdirectory(races)

# Only MPICH's launcher starts more ranks than there are cores, and as root, without being asked to.
set(test_launcher "")
if(TARGET overfit_mpi AND MPIEXEC_EXECUTABLE)
  execute_process(COMMAND "${MPIEXEC_EXECUTABLE}" --version OUTPUT_VARIABLE launcher ERROR_QUIET)
  if(launcher MATCHES "HYDRA")
    set(test_launcher "${MPIEXEC_EXECUTABLE}")
  endif()
endif()
set_property(SOURCE cli/long_runs_test.cpp PROPERTY COMPILE_DEFINITIONS
                                                    OVERFIT_MPIEXEC="${test_launcher}")

if(TARGET test_cli)
  add_dependencies(test_cli overfit_program)
endif()

# cddlib is the oracle for linear families. It is under the GPL, so only this test links it.
find_path(CDD_INCLUDE_DIR cddlib/cdd.h REQUIRED)
find_library(CDD_GMP_LIBRARY cddgmp REQUIRED)
target_include_directories(test_families SYSTEM PRIVATE "${CDD_INCLUDE_DIR}")
target_link_libraries(test_families PRIVATE "${CDD_GMP_LIBRARY}")

file(GLOB released_answers CONFIGURE_DEPENDS "release/*.jsonl")
foreach(file IN LISTS released_answers)
  cmake_path(GET file STEM group)
  add_test(NAME release/${group} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/release/check"
                                         "$<TARGET_FILE:overfit_program>" ${group})
endforeach()
