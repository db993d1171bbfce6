# shellcheck shell=bash
# Builds the program's libraries for another platform, from Debian's source packages.
#
# A script sets `root`, and `platform` to a name, and then sources this file. It adds its toolchain
# to `cross`, which has CMake's arguments, and sets `compile_c` and `archive` to that toolchain's
# commands. It may then call build_libraries and configure_program.

sources=$root/build/library-sources
libraries=$root/build/$platform-libraries
prefix=$libraries/installed
cross=(-G Ninja --log-level=WARNING -Wno-dev --no-warn-unused-cli -DCMAKE_BUILD_TYPE=Release
    -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_INSTALL_PREFIX="$prefix")

# It keeps apt's lists to itself, so it needs no root and no deb-src line in the system's.
fetch_sources() (
    [[ ! -f $sources/fetched ]] || return 0
    if ! command -v apt-get >/dev/null; then
        echo "The libraries come from Debian's source packages, so build this on Debian." >&2
        return 1
    fi
    mkdir -p "$sources/lists/partial"
    cd "$sources"
    apt=(-qq -o Dir::Etc::SourceList="$sources/apt.list" -o Dir::Etc::SourceParts=-
        -o Dir::State::Lists="$sources/lists" -o Dir::Cache="$sources/cache")
    # shellcheck disable=SC2016
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Component: main' |
        grep -v security | sort -u >apt.list
    apt-get "${apt[@]}" update
    apt-get "${apt[@]}" source zlib libpng1.6 libwebp libzstd pugixml yaml-cpp fmtlib cli11 \
        nlohmann-json3 libsdl2 imgui >/dev/null
    touch fetched
)

# library NAME FOLDER [CMAKE ARGS]
library() {
    echo "Building $1" >&2
    { cmake -S "$2" -B "$1" "${cross[@]}" -DBUILD_SHARED_LIBS=OFF "${@:3}" &&
        cmake --build "$1" --target install; } >build.log 2>&1 || { tail -n 30 build.log && false; }
}

# Its own build cannot make only a static library.
zlib() {
    mkdir -p zlib
    (cd zlib && "${compile_c[@]}" -w -c "$1"/{adler32,compress,crc32,deflate,inffast,inflate,inftrees,trees,uncompr,zutil}.c)
    "$archive" rcs "$prefix/lib/libz.a" zlib/*.o
    cp "$1"/{zlib,zconf}.h "$prefix/include"
}

# It is only headers, which one file must turn into code.
stb() {
    cp -r /usr/include/stb "$prefix/include"
    printf '#include <stb/stb_%s.h>\n' rect_pack truetype image image_write >stb.c
    "${compile_c[@]}" -I "$prefix/include" -c stb.c -DSTB_{RECT_PACK,TRUETYPE,IMAGE,IMAGE_WRITE}_IMPLEMENTATION
    "$archive" rcs "$prefix/lib/libstb.a" stb.o
    printf '%s\n' 'Name: stb' 'Description: stb' 'Version: 0' "Libs: -L$prefix/lib -lstb" \
        "Cflags: -I$prefix/include -I$prefix/include/stb" >"$prefix/lib/pkgconfig/stb.pc"
}

# build_libraries [CMAKE ARGS FOR SDL]. It does nothing the second time.
build_libraries() (
    fetch_sources
    [[ ! -f $libraries/built ]] || return 0
    mkdir -p "$prefix"/{include,lib/pkgconfig}
    cd "$libraries"
    zlib "$sources"/zlib-*/
    stb
    library libpng "$sources"/libpng1.6-*/ -DPNG_{SHARED,TESTS,EXECUTABLES}=OFF
    library libwebp "$sources"/libwebp-*/ -DWEBP_{USE_THREAD,ENABLE_SIMD}=OFF \
        -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,LIBWEBPMUX,WEBPMUX,EXTRAS}=OFF
    library zstd "$sources"/libzstd-*/build/cmake -DZSTD_BUILD_{PROGRAMS,SHARED}=OFF \
        -DZSTD_{LEGACY,MULTITHREAD}_SUPPORT=OFF
    library pugixml "$sources"/pugixml-*/
    library yaml-cpp "$sources"/yaml-cpp-*/ -DYAML_CPP_BUILD_{TESTS,TOOLS}=OFF -DCMAKE_UNITY_BUILD=ON
    library fmt "$sources"/fmtlib-*/ -DFMT_{TEST,DOC}=OFF
    library CLI11 "$sources"/cli11-*/ -DCLI11_BUILD_{TESTS,EXAMPLES,DOCS}=OFF
    library json "$sources"/nlohmann-json3-*/ -DJSON_BuildTests=OFF
    library SDL "$sources"/libsdl2-*/ -DSDL_{SHARED,TEST,AUDIO,JOYSTICK,HAPTIC,HIDAPI,SENSOR,VULKAN,OPENGLES}=OFF "$@"
    touch built
)

# configure_program FOLDER [CMAKE ARGS]
configure_program() {
    local imgui=("$sources"/imgui-*/)
    PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig cmake -S "$root" -B "$1" "${cross[@]}" \
        -DWAYFARE_IMGUI_DIR="${imgui[0]}" -DWAYFARE_BUILD_C=OFF \
        -DCMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES="$prefix/include;$prefix/include/stb" "${@:2}"
}
