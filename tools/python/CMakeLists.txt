# The extension module overfit._core. backend/overfit_backend.py puts it in a wheel.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

pybind11_add_module(overfit_python MODULE NO_EXTRAS)
overfit_configure(overfit_python)
overfit_add_sources(overfit_python "${CMAKE_CURRENT_SOURCE_DIR}/bindings")
target_include_directories(overfit_python PRIVATE "${PROJECT_SOURCE_DIR}/tools")
target_link_libraries(overfit_python PRIVATE overfit overfit_internals)
# Nearly all of the compiler's time goes to pybind11, and none of the user's.
target_compile_options(overfit_python PRIVATE -O1)
set_target_properties(overfit_python PROPERTIES OUTPUT_NAME _core UNITY_BUILD ON)
