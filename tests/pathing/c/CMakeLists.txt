enable_language(C)
add_executable(test_pathing_c interface_test.c)
set_target_properties(test_pathing_c PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    # Windows finds the library beside the program. A sanitizer's runtime comes with C++'s linker.
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/pathing/c" LINKER_LANGUAGE CXX)
target_compile_options(test_pathing_c PRIVATE $<$<C_COMPILER_ID:GNU,Clang>:-Wall -Wextra -Wpedantic>
                       $<$<BOOL:${WAYFARE_WARNINGS_AS_ERRORS}>:-Werror>)
target_link_libraries(test_pathing_c PRIVATE wayfare::c)
add_test(NAME CInterface COMMAND test_pathing_c "${PROJECT_SOURCE_DIR}/tests/released/castle.pack")
