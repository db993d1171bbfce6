# For working on the module. `pip install .` builds it by setup.py.
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED)

Python_add_library(wayfare_python MODULE WITH_SOABI)
wayfare_sources(wayfare_python TOGETHER . ../common)
target_compile_definitions(wayfare_python PRIVATE WAYFARE_VERSION=${PROJECT_VERSION})
# It only converts values, and optimising more would double the time that it takes to build.
target_compile_options(wayfare_python PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Og>)
target_link_libraries(wayfare_python PRIVATE wayfare::pathing pybind11::headers)
set_target_properties(wayfare_python PROPERTIES OUTPUT_NAME _native CXX_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/wayfare")
foreach(file __init__.py _native.pyi py.typed reports.py values.py)
    configure_file(wayfare/${file} wayfare/${file} COPYONLY)
endforeach()
