# A game that uses the library in one of three ways, chosen by the variable that is set.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C CXX)

if(WAYFARE_FOLDER)
    add_subdirectory("${WAYFARE_FOLDER}" wayfare)
elseif(WAYFARE_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(wayfare GIT_REPOSITORY "${WAYFARE_GIT_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(wayfare)
else()
    find_package(wayfare 1.0 REQUIRED)
endif()

foreach(program game hexes recipes released tuned_game misuse)
    add_executable(${program} ${program}.cpp)
    target_link_libraries(${program} PRIVATE wayfare::pathing)
endforeach()

if(TARGET wayfare::c)
    add_executable(c_game game.c)
    target_link_libraries(c_game PRIVATE wayfare::c)
endif()
