find_package(fmt REQUIRED)

add_library(wayfare_engine STATIC)
wayfare_sources(wayfare_engine world sim study formats)
target_link_libraries(wayfare_engine PUBLIC wayfare::pathing fmt::fmt)

add_subdirectory(gfx)
