find_package(Boost REQUIRED)
find_package(CLI11 REQUIRED)

# Each folder is one program: search/ builds as bench_search.
file(GLOB mains CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*/main.cpp")
foreach(main IN LISTS mains)
    cmake_path(GET main PARENT_PATH folder)
    add_executable(bench_${folder})
    wayfare_sources(bench_${folder} ${folder})
    wayfare_precompile(bench_${folder} LIKE wayfare_sim)
    target_link_libraries(bench_${folder} PRIVATE wayfare_engine Boost::headers CLI11::CLI11)
    target_compile_definitions(bench_${folder} PRIVATE
        WAYFARE_DATA_DIR="${PROJECT_SOURCE_DIR}/../shared/data")
endforeach()
target_link_libraries(bench_level PRIVATE wayfare_gfx)
