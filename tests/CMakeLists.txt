add_library(wayfare_test_support STATIC)
wayfare_sources(wayfare_test_support support)
target_link_libraries(wayfare_test_support PUBLIC wayfare::pathing)
target_compile_definitions(wayfare_test_support PUBLIC WAYFARE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(WAYFARE_BUILD_TESTS)
    find_package(GTest REQUIRED)
    include(GoogleTest)

    # Builds the tests in FOLDER as one program, pathing/grid as test_pathing_grid, and links it
    # with the targets that follow.
    function(wayfare_tests folder)
        string(MAKE_C_IDENTIFIER "test_${folder}" target)
        add_executable(${target})
        wayfare_sources(${target} ${folder})
        target_link_libraries(${target} PRIVATE wayfare_test_support GTest::gmock GTest::gtest_main ${ARGN})
        # Optimising a test takes far longer than running it.
        target_compile_options(${target} PRIVATE -O0)
        gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                             PROPERTIES LABELS ${folder} TIMEOUT 300)
    endfunction()

    foreach(folder grid search graph guide route schedule navigate)
        wayfare_tests(pathing/${folder})
    endforeach()
    foreach(folder world sim study formats)
        wayfare_tests(engine/${folder} wayfare_engine)
    endforeach()
    find_package(nlohmann_json REQUIRED)
    wayfare_tests(app/cli wayfare_cli nlohmann_json::nlohmann_json)
    wayfare_tests(engine/gfx wayfare_gfx)
    find_package(SDL2 REQUIRED)
    wayfare_tests(app/editor wayfare_window SDL2::SDL2)
    wayfare_tests(e2e wayfare_engine nlohmann_json::nlohmann_json)
    target_compile_definitions(test_e2e PRIVATE WAYFARE_PROGRAM="$<TARGET_FILE:wayfare>")
    add_dependencies(test_e2e wayfare)
    add_subdirectory(fuzz)

    # The same goes for the program's outer layers, when they are built only to be checked.
    if(CMAKE_CXX_FLAGS_RELEASE MATCHES -fsanitize)
        foreach(target wayfare_engine wayfare_fuzz_targets wayfare_cli wayfare_window)
            target_compile_options(${target} PRIVATE -O0)
        endforeach()
        # These spend long in their own references.
        foreach(target test_pathing_grid test_engine_sim)
            target_compile_options(${target} PRIVATE -O1)
        endforeach()
    endif()
endif()

if(WAYFARE_BUILD_BENCHMARKS)
    add_subdirectory(bench)
endif()
