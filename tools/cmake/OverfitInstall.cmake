# cmake --install, and the Debian package.
include(CMakePackageConfigHelpers)

set(overfit_package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/overfit")
get_target_property(overfit_library_type overfit TYPE)

install(TARGETS overfit EXPORT overfitTargets)
install(DIRECTORY include/overfit TYPE INCLUDE)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY tools/examples DESTINATION "${CMAKE_INSTALL_DATADIR}/overfit")
if(TARGET overfit_program)
  install(TARGETS overfit_program)
  install(FILES tools/cli/overfit.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  if(overfit_library_type STREQUAL "SHARED_LIBRARY")
    file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_property(TARGET overfit_program APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
  endif()
  # Dependencies outside the system's folders, such as a conda environment's, are still found.
  set_property(TARGET overfit overfit_program PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
endif()

install(EXPORT overfitTargets NAMESPACE overfit:: DESTINATION "${overfit_package_dir}")
configure_file(tools/cmake/overfitConfig.cmake.in package/overfitConfig.cmake @ONLY)
write_basic_package_version_file("${PROJECT_BINARY_DIR}/package/overfitConfigVersion.cmake"
                                 COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/package/overfitConfig.cmake"
              "${PROJECT_BINARY_DIR}/package/overfitConfigVersion.cmake" tools/cmake/FindGMP.cmake
              tools/cmake/FindMPFR.cmake tools/cmake/FindFLINT.cmake
        DESTINATION "${overfit_package_dir}")

# A static library's users link its dependencies. FLINT 2 has no pkg-config file of its own.
if(overfit_library_type STREQUAL "STATIC_LIBRARY")
  set(overfit_pc_requires "mpfr fmt libhwy icu-i18n icu-uc zlib")
  get_target_property(flint_libraries FLINT::flint INTERFACE_LINK_LIBRARIES)
  string(JOIN " " overfit_pc_libs ${flint_libraries} -pthread)
endif()
file(RELATIVE_PATH overfit_pc_to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig"
     "${CMAKE_INSTALL_PREFIX}")
file(RELATIVE_PATH overfit_pc_includedir "${CMAKE_INSTALL_PREFIX}"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(tools/cmake/overfit.pc.in package/overfit.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/package/overfit.pc"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The overfit authors")
  set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
      "A C++ library and command line for the combinatorial theory of overfitting.")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgmp-dev, libmpfr-dev, libflint-dev, libhwy-dev, libfmt-dev")
  string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", libicu-dev, zlib1g-dev")
  if(ARB_LIBRARY)
    string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", libflint-arb-dev")
  endif()
  include(CPack)
endif()
