find_package(CLI11 CONFIG REQUIRED)

# All but main.cpp, so that overfit-mpi shares the object files.
add_library(overfit_commands OBJECT)
overfit_configure(overfit_commands)
overfit_add_sources(overfit_commands "${CMAKE_CURRENT_SOURCE_DIR}")
get_target_property(command_sources overfit_commands SOURCES)
list(REMOVE_ITEM command_sources "${CMAKE_CURRENT_SOURCE_DIR}/main.cpp")
set_property(TARGET overfit_commands PROPERTY SOURCES ${command_sources})
# It need not wait for the library.
set_target_properties(overfit_commands PROPERTIES OPTIMIZE_DEPENDENCIES ON)
# It only parses, calls and prints, and CLI11 is slow to optimise.
target_compile_options(overfit_commands PRIVATE $<$<CONFIG:Release>:-Og>)
target_include_directories(overfit_commands PUBLIC "${PROJECT_SOURCE_DIR}/tools")
target_link_libraries(overfit_commands PUBLIC overfit overfit_internals CLI11::CLI11 Threads::Threads)

add_executable(overfit_program main.cpp)
overfit_configure(overfit_program)
target_link_libraries(overfit_program PRIVATE overfit_commands)
set_target_properties(overfit_program PROPERTIES OUTPUT_NAME overfit RUNTIME_OUTPUT_DIRECTORY
                                                                     "${PROJECT_BINARY_DIR}")
