# Gives the window's library its platform, and the program whatever that platform needs beside it.
if(NOT EMSCRIPTEN)
    target_sources(wayfare_window PRIVATE desktop.cpp)
    if(MINGW)
        target_sources(wayfare PRIVATE windows/wayfare.rc windows/utf8_paths.cpp)
        target_link_options(wayfare PRIVATE LINKER:--wrap=mbrtowc)
    elseif(WIN32)
        target_sources(wayfare PRIVATE windows/wayfare.manifest)
    endif()
    return()
endif()

target_sources(wayfare_window PRIVATE browser.cpp)
set_source_files_properties(browser.cpp TARGET_DIRECTORY wayfare_window PROPERTIES
                            COMPILE_OPTIONS -Wno-pedantic)  # Emscripten's macros are not standard C++.

set(assets "${PROJECT_BINARY_DIR}/share/wayfare")
file(GLOB embedded "${assets}/fonts/*" "${assets}/examples/*")
set_target_properties(wayfare PROPERTIES LINK_DEPENDS "${embedded}")
# Linking at -O2 would run Binaryen, and conda-forge pairs Emscripten with one that is too old for it.
target_link_options(wayfare PRIVATE -O1
    -sENVIRONMENT=web -sEXPORT_ES6 -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=FS,callMain,ccall
    -sSTACK_SIZE=8MB -sINITIAL_MEMORY=64MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
    "--embed-file=${assets}/fonts@/share/wayfare/fonts"
    "--embed-file=${assets}/examples@/share/wayfare/examples")

install(DIRECTORY page/ DESTINATION . COMPONENT page PATTERN index.html EXCLUDE)
install(FILES "${PROJECT_BINARY_DIR}/wayfare.js" "${PROJECT_BINARY_DIR}/wayfare.wasm"
              "${PROJECT_SOURCE_DIR}/assets/desktop/wayfare.svg" DESTINATION . COMPONENT page)
# A host that compresses the program does not say how long it is, and the progress bar must know.
install(CODE "file(SIZE \"${PROJECT_BINARY_DIR}/wayfare.wasm\" program_bytes)
              configure_file(\"${CMAKE_CURRENT_SOURCE_DIR}/page/index.html\"
                             \"\${CMAKE_INSTALL_PREFIX}/index.html\" @ONLY)" COMPONENT page)
