# Without the program, the simulation is still built, to check its pinned state hash. It needs
# only fmt's headers, which are copied so that a cross compiler sees no others of this system.
find_path(WAYFARE_FMT_FOLDER fmt/format.h REQUIRED NO_CMAKE_FIND_ROOT_PATH PATHS /usr/include)
file(COPY "${WAYFARE_FMT_FOLDER}/fmt" DESTINATION include)

add_executable(test_state ../engine/sim/state_test.cpp)
wayfare_sources(test_state ../../engine/world ../../engine/sim)
target_include_directories(test_state SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/include")
target_compile_definitions(test_state PRIVATE FMT_HEADER_ONLY)
target_link_libraries(test_state PRIVATE wayfare_test_support GTest::gmock GTest::gtest_main)
add_test(NAME test_state COMMAND test_state)
