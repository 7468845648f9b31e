# The catalogue of claims, for the program and the tests. It is not installed.
add_library(overfit_proofs STATIC)
overfit_configure(overfit_proofs)
overfit_add_sources(overfit_proofs "${CMAKE_CURRENT_SOURCE_DIR}")
# The Python module links it too.
set_target_properties(overfit_proofs PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(overfit_proofs PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(overfit_proofs PUBLIC overfit overfit_internals)
