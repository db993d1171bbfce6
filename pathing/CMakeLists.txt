find_package(Threads REQUIRED)

add_library(wayfare_pathing STATIC)
add_library(wayfare::pathing ALIAS wayfare_pathing)
wayfare_sources(wayfare_pathing grid search graph guide guide/blocks guide/flow guide/sectors route
                schedule navigate navigate/agents navigate/plan navigate/move navigate/move/route
                navigate/move/steer navigate/move/tile navigate/orders stage)
wayfare_precompile(wayfare_pathing pathing/pathing.hpp pathing/grid/archive.hpp pathing/grid/tiles.hpp)
target_include_directories(wayfare_pathing PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(wayfare_pathing PUBLIC Threads::Threads)
set_target_properties(wayfare_pathing PROPERTIES EXPORT_NAME pathing POSITION_INDEPENDENT_CODE ON)
# Otherwise GCC inlines no public function into position-independent code.
target_compile_options(wayfare_pathing PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)

# Wide vectors are passed only between functions that are inlined, so their calling rules are moot.
target_compile_options(wayfare_pathing PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wno-psabi>)

# Adds HEADER, and all of the library's that it includes, to the list `headers`.
function(wayfare_gather_headers header)
    if(NOT header IN_LIST headers)
        list(APPEND headers "${header}")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${header}")
        file(STRINGS "${PROJECT_SOURCE_DIR}/${header}" lines REGEX "^#include \"pathing/")
        foreach(line IN LISTS lines)
            string(REGEX MATCH "pathing/[^\"]*" included "${line}")
            wayfare_gather_headers("${included}")
        endforeach()
        set(headers "${headers}" PARENT_SCOPE)
    endif()
endfunction()

if(WAYFARE_INSTALL)
    # The headers are included as "pathing/...", so they get a folder of their own above that.
    set(header_folder "${CMAKE_INSTALL_INCLUDEDIR}/wayfare")
    set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/wayfare")
    install(TARGETS wayfare_pathing EXPORT wayfare INCLUDES DESTINATION "${header_folder}")
    set(headers)
    wayfare_gather_headers(pathing/pathing.hpp)
    foreach(header IN LISTS headers)
        cmake_path(GET header PARENT_PATH folder)
        install(FILES "${PROJECT_SOURCE_DIR}/${header}" DESTINATION "${header_folder}/${folder}")
    endforeach()
    install(EXPORT wayfare NAMESPACE wayfare:: FILE wayfare-targets.cmake
            DESTINATION "${package_folder}")

    include(CMakePackageConfigHelpers)
    write_basic_package_version_file(wayfare-config-version.cmake COMPATIBILITY SameMajorVersion)
    install(FILES wayfare-config.cmake "${CMAKE_CURRENT_BINARY_DIR}/wayfare-config-version.cmake"
            DESTINATION "${package_folder}")
endif()
