find_package(SDL2 REQUIRED)

add_library(wayfare_gfx STATIC)
wayfare_sources(wayfare_gfx . terrain)
wayfare_precompile(wayfare_gfx LIKE wayfare_sim)
target_link_libraries(wayfare_gfx PUBLIC wayfare_engine PRIVATE SDL2::SDL2 PkgConfig::stb)
