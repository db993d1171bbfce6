cmake_minimum_required(VERSION 3.21)
project(wayfare VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "A real-time pathfinding simulator for weighted, changing tile maps")

# Inside another project's build, only the library is built.
option(WAYFARE_BUILD_PROGRAM "Build the simulator as well as the library" ${PROJECT_IS_TOP_LEVEL})
option(WAYFARE_BUILD_C "Offer the C interface, which needs exceptions" ON)
option(WAYFARE_BUILD_PYTHON "Build the Python module in the build folder" OFF)
option(WAYFARE_BUILD_JAVASCRIPT "Build the WebAssembly of the npm package; needs Emscripten" OFF)
option(WAYFARE_BUILD_TESTS "Build the tests" OFF)
option(WAYFARE_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(WAYFARE_BUILD_FUZZERS "Build the libFuzzer targets with the tests; needs Clang" OFF)
option(WAYFARE_INSTALL "Add install rules and packages" ${PROJECT_IS_TOP_LEVEL})
option(WAYFARE_PRECOMPILE_HEADERS "Build faster, at the price of hiding a missing #include" OFF)
option(WAYFARE_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Compiling each folder as one unit is several times as fast. This holds for our own targets alone.
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
endif()

# Gives TARGET the project's compiler settings and every source file in the folders that follow.
# In a unity build each folder is one translation unit, so file-local names are unique per folder.
# With TOGETHER, all of them are one.
function(wayfare_sources target)
    cmake_parse_arguments(PARSE_ARGV 1 given TOGETHER "" "")
    foreach(folder IN LISTS given_UNPARSED_ARGUMENTS)
        file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
        if(NOT given_TOGETHER OR NOT group)
            string(MAKE_C_IDENTIFIER "${folder}" group)
        endif()
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP "${group}")
        target_sources(${target} PRIVATE ${sources})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP CXX_EXTENSIONS OFF)
    target_compile_features(${target} PUBLIC cxx_std_20)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
        # A fused multiply-add rounds differently, and results must match on every machine.
        target_compile_options(${target} PRIVATE -ffp-contract=off
            -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
            # GCC takes a unity build's sources for headers, and GCC 12 misreads std::string.
            $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage -Wno-restrict>
            # GCC otherwise collects its garbage several times in each unit.
            $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=524288>
            $<$<BOOL:${WAYFARE_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()
endfunction()

# CMake would mark precompiled headers as the system's, which hides ours from warnings and the lint.
if(WAYFARE_PRECOMPILE_HEADERS)
    set(CMAKE_PCH_PROLOGUE "")
endif()

# Reading headers is over half of the time that most units take. This compiles the usual standard
# headers, and the headers that follow, once for all of TARGET. With LIKE OTHER, TARGET shares those
# of OTHER, whose compiler options must be the same.
function(wayfare_precompile target)
    cmake_parse_arguments(PARSE_ARGV 1 given "" LIKE "")
    if(NOT WAYFARE_PRECOMPILE_HEADERS)
        return()
    elseif(given_LIKE)
        target_precompile_headers(${target} REUSE_FROM ${given_LIKE})
    else()
        list(TRANSFORM given_UNPARSED_ARGUMENTS PREPEND "${PROJECT_SOURCE_DIR}/" REGEX "^[^<]")
        target_precompile_headers(${target} PRIVATE <algorithm> <cmath> <deque> <functional> <map>
                                  <mutex> <numeric> <queue> <ranges> <set> <thread>
                                  ${given_UNPARSED_ARGUMENTS})
    endif()
endfunction()

if(WAYFARE_BUILD_FUZZERS)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(WAYFARE_INSTALL)
    include(GNUInstallDirs)
endif()

add_subdirectory(pathing)
if(WAYFARE_BUILD_C)
    add_subdirectory(bindings/c)
endif()
if(WAYFARE_BUILD_PYTHON)
    add_subdirectory(bindings/python)
endif()
if(WAYFARE_BUILD_JAVASCRIPT)
    add_subdirectory(bindings/javascript)
endif()
if(WAYFARE_BUILD_PROGRAM)
    add_subdirectory(engine)
    add_subdirectory(app)
endif()
if(WAYFARE_BUILD_TESTS OR WAYFARE_BUILD_BENCHMARKS)
    enable_testing()
    add_subdirectory(tests)
endif()

if(WAYFARE_INSTALL AND PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ DEB)
    set(CPACK_SOURCE_GENERATOR TGZ)
    set(CPACK_SOURCE_IGNORE_FILES /build/ /[.]git/)
    set(CPACK_PACKAGE_CONTACT "The Wayfare project")
    set(CPACK_PACKAGE_VENDOR "The Wayfare project")
    set(CPACK_PACKAGE_DESCRIPTION "Paint terrain and watch agents re-plan, or embed the library.")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_VERBATIM_VARIABLES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION science)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    include(CPack)
endif()
