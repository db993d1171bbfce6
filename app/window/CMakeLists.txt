find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
find_package(SDL2 REQUIRED)
find_package(nlohmann_json REQUIRED)

set(WAYFARE_IMGUI_DIR "" CACHE PATH "Dear ImGui's source folder, in place of the system's package")
if(WAYFARE_IMGUI_DIR)
    # The back end's file is named with or without its 2, by the release.
    file(GLOB imgui_sources "${WAYFARE_IMGUI_DIR}/imgui*.cpp"
        "${WAYFARE_IMGUI_DIR}/backends/imgui_impl_sdl.cpp" "${WAYFARE_IMGUI_DIR}/backends/imgui_impl_sdl2.cpp")
    add_library(wayfare_imgui STATIC ${imgui_sources}
                "${WAYFARE_IMGUI_DIR}/misc/cpp/imgui_stdlib.cpp")
    set_target_properties(wayfare_imgui PROPERTIES UNITY_BUILD OFF)
    target_include_directories(wayfare_imgui SYSTEM PUBLIC
                               "${WAYFARE_IMGUI_DIR}" "${WAYFARE_IMGUI_DIR}/misc/cpp")
    target_compile_options(wayfare_imgui PRIVATE $<$<CXX_COMPILER_ID:Clang>:-w>)
    target_link_libraries(wayfare_imgui PUBLIC SDL2::SDL2)
else()
    # conda-forge's CMake package would ask for OpenGL and Vulkan, so the two files are found here.
    find_path(WAYFARE_IMGUI_HEADERS imgui.h PATH_SUFFIXES imgui REQUIRED)
    find_library(WAYFARE_IMGUI_LIBRARY imgui REQUIRED)
    add_library(wayfare_imgui INTERFACE)
    target_include_directories(wayfare_imgui SYSTEM INTERFACE "${WAYFARE_IMGUI_HEADERS}")
    target_link_libraries(wayfare_imgui INTERFACE "${WAYFARE_IMGUI_LIBRARY}" PkgConfig::stb SDL2::SDL2)
endif()

add_library(wayfare_window STATIC)
wayfare_sources(wayfare_window ../editor ../overlays ../tools .)
wayfare_sources(wayfare_window TOGETHER ../panels/widgets ../panels/shell ../panels/files ../panels/map)
wayfare_sources(wayfare_window TOGETHER ../panels/agents ../panels/search ../panels/debug ../panels/tune)
wayfare_precompile(wayfare_window <future> <fmt/ranges.h> <imgui.h> app/editor/editor.hpp)
target_link_libraries(wayfare_window PUBLIC wayfare_gfx
                      PRIVATE wayfare_imgui nlohmann_json::nlohmann_json)

# The fonts go among the assets, so that the program needs none where it is installed.
foreach(font Roboto-Regular Roboto-Medium DejaVuSans)
    string(TOUPPER "WAYFARE_FONT_${font}" variable)
    string(MAKE_C_IDENTIFIER ${variable} variable)
    find_file(${variable} ${font}.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH DOC "Where ${font}.ttf is"
              PATHS /usr/share/fonts /Library/Fonts "$ENV{HOME}/Library/Fonts"
              PATH_SUFFIXES truetype/roboto/unhinted/RobotoTTF truetype/dejavu TTF google-roboto
                            dejavu-sans-fonts)
    configure_file("${${variable}}" "${PROJECT_BINARY_DIR}/share/wayfare/fonts/${font}.ttf" COPYONLY)
endforeach()
install(DIRECTORY "${PROJECT_BINARY_DIR}/share/wayfare/fonts" DESTINATION share/wayfare)
