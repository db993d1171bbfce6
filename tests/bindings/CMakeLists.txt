enable_language(C)
set(pack "${PROJECT_SOURCE_DIR}/tests/released/castle.pack")

add_executable(tour_cpp)
wayfare_sources(tour_cpp cpp)
target_link_libraries(tour_cpp PRIVATE wayfare::pathing)
target_compile_options(tour_cpp PRIVATE -O0)

add_executable(tour_c c/tour.c)
add_executable(test_bindings_c c/interface_test.c)
foreach(target tour_c test_bindings_c)
    set_target_properties(${target} PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
        # Windows finds the library beside the program. A sanitizer's runtime comes with C++'s linker.
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bindings/c" LINKER_LANGUAGE CXX)
    target_compile_options(${target} PRIVATE
        $<$<C_COMPILER_ID:GNU,Clang>:-O0 -Wall -Wextra -Wpedantic -Wno-missing-field-initializers>
        $<$<BOOL:${WAYFARE_WARNINGS_AS_ERRORS}>:-Werror>)
    target_link_libraries(${target} PRIVATE wayfare::c)
endforeach()

add_test(NAME CInterface COMMAND test_bindings_c "${pack}")
add_test(NAME CInterface.TakesTheSameTourAsCpp
    COMMAND bash -c [[set -e; ours=$("${@:4}" "$1" "$3"); "${@:4}" "$2" "$3" | diff - <(echo "$ours")]]
            - $<TARGET_FILE:tour_cpp> $<TARGET_FILE:tour_c> "${pack}" ${CMAKE_CROSSCOMPILING_EMULATOR})
