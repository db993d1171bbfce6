find_package(Threads REQUIRED)

add_library(wayfare_pathing STATIC)
add_library(wayfare::pathing ALIAS wayfare_pathing)
wayfare_sources(wayfare_pathing grid search guide route schedule)
target_include_directories(wayfare_pathing PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(wayfare_pathing PUBLIC Threads::Threads)
set_target_properties(wayfare_pathing PROPERTIES EXPORT_NAME pathing POSITION_INDEPENDENT_CODE ON)
