add_library(overfit)
add_library(overfit::overfit ALIAS overfit)
overfit_configure(overfit)
overfit_add_sources(overfit "${CMAKE_CURRENT_SOURCE_DIR}")
# The catalogue of claims, for the job `verify`.
overfit_add_sources(overfit "${PROJECT_SOURCE_DIR}/proofs")
set_target_properties(overfit PROPERTIES POSITION_INDEPENDENT_CODE ON VERSION ${PROJECT_VERSION}
                                         SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
set_property(SOURCE core/version.cpp PROPERTY COMPILE_DEFINITIONS
                                              OVERFIT_VERSION="${PROJECT_VERSION}")

# The atlas needs these two files wherever the library is installed.
foreach(name IN ITEMS iris wdbc)
  set(example "${PROJECT_SOURCE_DIR}/tools/examples/${name}.csv")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${example}")
  file(READ "${example}" digits HEX)
  string(REGEX REPLACE ".." "0x\\0," ${name}_bytes "${digits}")
endforeach()
configure_file(jobs/atlas/example_data.cpp.in example_data.cpp @ONLY)
target_sources(overfit PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/example_data.cpp")

set(fmt_target fmt::fmt)
if(OVERFIT_FOREIGN_LIBCXX)
  set(fmt_target fmt::fmt-header-only)
endif()

# The private headers, and the header-only libraries behind them, for the project's own targets.
add_library(overfit_internals INTERFACE)
target_include_directories(overfit_internals INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}"
                                                       "${PROJECT_SOURCE_DIR}")
target_link_libraries(overfit_internals INTERFACE Boost::headers nlohmann_json::nlohmann_json
                                                  ${fmt_target} hwy::hwy FLINT::flint MPFR::mpfr ICU::uc)
if(Boost_VERSION VERSION_LESS 1.81 AND CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # It would use std::unary_function, which libc++ has dropped.
  target_compile_definitions(overfit_internals INTERFACE BOOST_NO_CXX98_FUNCTION_BASE=)
endif()
if(fmt_VERSION VERSION_GREATER_EQUAL 11)
  # Keeps fmt::format in <fmt/core.h>, which in earlier versions is the quicker header.
  target_compile_definitions(overfit_internals INTERFACE FMT_DEPRECATED_HEAVY_CORE)
endif()

target_include_directories(overfit PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                                          "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(
  overfit
  PUBLIC GMP::gmpxx
  PRIVATE "$<BUILD_INTERFACE:overfit_internals>" ${fmt_target} hwy::hwy FLINT::flint MPFR::mpfr
          ZLIB::ZLIB ICU::i18n ICU::uc Threads::Threads)
