add_library(wayfare_c SHARED)
add_library(wayfare::c ALIAS wayfare_c)
wayfare_sources(wayfare_c TOGETHER . ../common)
target_link_libraries(wayfare_c PRIVATE wayfare::pathing)
target_include_directories(wayfare_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(wayfare_c PRIVATE WAYFARE_VERSION="${PROJECT_VERSION}")
set_target_properties(wayfare_c PROPERTIES
    OUTPUT_NAME wayfare EXPORT_NAME c DEFINE_SYMBOL WAYFARE_C_EXPORTS INTERFACE_COMPILE_FEATURES ""
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
if(WIN32)
    # P/Invoke looks for wayfare.dll. MinGW's runtime goes into it, so that it is the only file.
    set_target_properties(wayfare_c PROPERTIES PREFIX "")
    target_link_options(wayfare_c PRIVATE $<$<BOOL:${MINGW}>:-static>)
elseif(NOT APPLE)
    target_link_options(wayfare_c PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()
if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(wayfare_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(WAYFARE_INSTALL AND PROJECT_IS_TOP_LEVEL)
    install(TARGETS wayfare_c EXPORT wayfare INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(DIRECTORY include/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    file(RELATIVE_PATH library_to_headers "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    configure_file(wayfare.pc.in wayfare.pc @ONLY)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/wayfare.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endif()
