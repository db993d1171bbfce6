# The C interface as one bare WebAssembly module, with none of Emscripten's JavaScript.
add_executable(wayfare_wasm)
wayfare_sources(wayfare_wasm TOGETHER ../c ../common)
target_include_directories(wayfare_wasm PRIVATE ../c/include)
target_compile_definitions(wayfare_wasm PRIVATE WAYFARE_VERSION="${PROJECT_VERSION}")
target_link_libraries(wayfare_wasm PRIVATE wayfare::pathing)

file(GLOB headers CONFIGURE_DEPENDS ../c/include/wayfare/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(exports _malloc,_free)
foreach(header IN LISTS headers)
    file(READ "${header}" text)
    string(REGEX MATCHALL "WAYFARE_API[^(#]* wayfare_[a-z_]+\\(" functions "${text}")
    list(TRANSFORM functions REPLACE ".* (wayfare_[a-z_]+)\\(" ",_\\1")
    string(APPEND exports ${functions})
endforeach()

set_target_properties(wayfare_wasm PROPERTIES OUTPUT_NAME wayfare SUFFIX .wasm)
# Above -O1 the link would run Binaryen, and conda-forge's is too old for its Emscripten.
target_link_options(wayfare_wasm PRIVATE -O1 -sASSERTIONS=0 -Wl,--strip-all,--compress-relocations --no-entry
    -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=${exports}
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB -sFILESYSTEM=0)
