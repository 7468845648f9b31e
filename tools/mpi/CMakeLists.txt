# overfit-mpi, if there is an MPI. -DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON leaves it out.

# Debian installs MPICH and Open MPI side by side, under suffixes. MPICH is preferred, since it also
# runs as root. -DMPI_EXECUTABLE_SUFFIX=.openmpi or -DMPI_CXX_COMPILER=... chooses another.
if(NOT DEFINED MPI_EXECUTABLE_SUFFIX AND NOT MPI_CXX_COMPILER AND NOT DEFINED MPI_HOME
   AND NOT DEFINED ENV{MPI_HOME})
  find_program(mpich_compiler mpicxx.mpich NO_CACHE)
  if(mpich_compiler)
    set(MPI_EXECUTABLE_SUFFIX .mpich CACHE STRING "Picks one of several MPIs")
  endif()
endif()
set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "Only the C interface of MPI is used")
find_package(MPI 3.0 QUIET COMPONENTS CXX)
if(NOT MPI_CXX_FOUND)
  message(STATUS "No MPI found: overfit-mpi is not built")
  return()
endif()

add_executable(overfit_mpi)
overfit_configure(overfit_mpi)
overfit_add_sources(overfit_mpi "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(overfit_mpi PRIVATE overfit_commands MPI::MPI_CXX)
set_target_properties(overfit_mpi PROPERTIES OUTPUT_NAME overfit-mpi RUNTIME_OUTPUT_DIRECTORY
                                                                     "${PROJECT_BINARY_DIR}")
# Whoever builds the one program gets the other, so that the two never differ in age.
add_dependencies(overfit_program overfit_mpi)

if(OVERFIT_INSTALL)
  install(TARGETS overfit_mpi)
  set_property(TARGET overfit_mpi PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
  if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_property(TARGET overfit_mpi APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
  endif()
endif()
