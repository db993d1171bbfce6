find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)

add_library(wayfare_sim STATIC)
wayfare_sources(wayfare_sim world sim)
wayfare_precompile(wayfare_sim <filesystem> <fmt/format.h> engine/sim/simulation.hpp)
target_link_libraries(wayfare_sim PUBLIC wayfare::pathing fmt::fmt)

add_library(wayfare_engine STATIC)
wayfare_sources(wayfare_engine study study/experiment formats formats/images formats/levels formats/tiled
                formats/ldtk formats/godot)
wayfare_precompile(wayfare_engine <fmt/ranges.h> engine/sim/simulation.hpp engine/formats/files.hpp
                   engine/formats/fields.hpp engine/formats/levels/node.hpp)
target_link_libraries(wayfare_engine PUBLIC wayfare_sim
    PRIVATE nlohmann_json::nlohmann_json PNG::PNG pugixml::pugixml PkgConfig::stb
            PkgConfig::webp ${YAML_CPP_LIBRARIES} ZLIB::ZLIB
            $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)

# It includes the system's own headers, whose macros must reach no other file.
set_source_files_properties(formats/system.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_subdirectory(gfx)
