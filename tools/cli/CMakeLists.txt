find_package(CLI11 CONFIG REQUIRED)

add_executable(overfit_program)
overfit_configure(overfit_program)
overfit_add_sources(overfit_program "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(overfit_program PRIVATE "${PROJECT_SOURCE_DIR}/tools")
target_link_libraries(overfit_program PRIVATE overfit overfit_internals overfit_proofs CLI11::CLI11
                                              Threads::Threads)
set_target_properties(overfit_program PROPERTIES OUTPUT_NAME overfit RUNTIME_OUTPUT_DIRECTORY
                                                                     "${PROJECT_BINARY_DIR}")
