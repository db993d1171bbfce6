find_package(SDL2 REQUIRED)

add_library(wayfare_window STATIC)
wayfare_sources(wayfare_window .)
target_link_libraries(wayfare_window PUBLIC wayfare_gfx PRIVATE SDL2::SDL2)
