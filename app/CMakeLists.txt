find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(wayfare_cli STATIC)
wayfare_sources(wayfare_cli cli)
wayfare_precompile(wayfare_cli LIKE wayfare_engine)
# It only reads options and prints results, and is slow to compile at -O2.
target_compile_options(wayfare_cli PRIVATE $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-O1>)
target_compile_definitions(wayfare_cli PRIVATE WAYFARE_VERSION="${PROJECT_VERSION}")
target_link_libraries(wayfare_cli PUBLIC wayfare_engine
    PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

add_subdirectory(window)

add_executable(wayfare)
wayfare_sources(wayfare .)
wayfare_precompile(wayfare LIKE wayfare_sim)
target_link_libraries(wayfare PRIVATE wayfare_cli wayfare_window)
set_target_properties(wayfare PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# The program looks for its assets relative to itself, so the build tree mirrors an installation.
set(assets "${PROJECT_SOURCE_DIR}/assets")
file(GLOB_RECURSE asset_files CONFIGURE_DEPENDS RELATIVE "${assets}" "${assets}/*")
foreach(file IN LISTS asset_files)
    configure_file("${assets}/${file}" "${PROJECT_BINARY_DIR}/share/wayfare/${file}" COPYONLY)
endforeach()

add_subdirectory(platform)

if(WAYFARE_INSTALL)
    install(TARGETS wayfare)
    install(DIRECTORY "${assets}/" DESTINATION share/wayfare PATTERN desktop EXCLUDE)
    install(FILES "${assets}/desktop/wayfare.desktop" DESTINATION share/applications)
    install(FILES "${assets}/desktop/wayfare.svg" DESTINATION share/icons/hicolor/scalable/apps)
    install(FILES "${assets}/desktop/wayfare.xml" DESTINATION share/mime/packages)
endif()
