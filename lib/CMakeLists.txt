# The library is two sets of objects. The writers and the jobs take little of a run's time and much
# of the compiler's, so they are optimised less.
add_library(overfit_hot OBJECT)
add_library(overfit_cold OBJECT)
overfit_add_sources(overfit_hot "${CMAKE_CURRENT_SOURCE_DIR}")
# The catalogue of claims, for the job `verify`.
overfit_add_sources(overfit_hot "${PROJECT_SOURCE_DIR}/proofs")
get_target_property(all_sources overfit_hot SOURCES)
set(hot_sources "")
foreach(source IN LISTS all_sources)
  get_source_file_property(unit "${source}" UNITY_GROUP)
  if(unit MATCHES "^lib_(io|jobs)$")
    target_sources(overfit_cold PRIVATE "${source}")
  else()
    list(APPEND hot_sources "${source}")
  endif()
endforeach()
set_property(TARGET overfit_hot PROPERTY SOURCES ${hot_sources})
target_compile_options(overfit_cold PRIVATE $<$<CONFIG:Release>:-O1>)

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

add_library(overfit "${CMAKE_CURRENT_BINARY_DIR}/example_data.cpp" $<TARGET_OBJECTS:overfit_hot>
                    $<TARGET_OBJECTS:overfit_cold>)
add_library(overfit::overfit ALIAS overfit)
set_target_properties(overfit PROPERTIES VERSION ${PROJECT_VERSION}
                                         SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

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

foreach(target IN ITEMS overfit overfit_hot overfit_cold)
  overfit_configure(${target})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                                              "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  target_link_libraries(
    ${target}
    PUBLIC GMP::gmpxx
    PRIVATE "$<BUILD_INTERFACE:overfit_internals>" ${fmt_target} hwy::hwy FLINT::flint MPFR::mpfr
            ZLIB::ZLIB ICU::i18n ICU::uc Threads::Threads)
endforeach()
