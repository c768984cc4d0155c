#!/usr/bin/env bash
# run.sh BUILD PLATFORM...: builds with CMake for each platform, under BUILD/platforms, and runs what
# can be run. BUILD is a finished main build. The platforms are the functions below, and
# `.ci/run packages` installs what they need. Debian has no inih for Windows or macOS, so those take
# a stand-in, unless $INIH_DIR names a folder with the real ini.c.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
top=${here%/tests/platforms}
build=$(cd "$1" && pwd)
shift
work=$build/platforms
inih=${INIH_DIR:-$here/inih}
zig=${ZIG:-zig}
mkdir -p "$work"
export WINEPREFIX=${WINEPREFIX:-$work/wine} WINEDEBUG=-all LC_ALL=C.UTF-8

strict='-DNORMPACK_WARNINGS=-Wall -Wextra -Wconversion -Werror'
# MinGW's isfinite converts to float, and its compiler takes printf to be Microsoft's.
windows=(-DCMAKE_SYSTEM_NAME=Windows "$strict -Wno-float-conversion -Wno-format")
mingw=("${windows[@]}" -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc)
wasi=(-DCMAKE_SYSTEM_NAME=Generic -DCMAKE_C_COMPILER=clang -DCMAKE_C_COMPILER_TARGET=wasm32-wasi)
# An idle server quits, and takes with it a program that is just starting. So ours stays to the end.
wine() {
    mkdir -p "$WINEPREFIX"
    /usr/lib/wine/wineserver64 -p </dev/null >/dev/null 2>&1 || true # it fails if it runs already
    /usr/lib/wine/wine64 "$@" | tr -d '\r'
}
trap '[ ! -d "$WINEPREFIX" ] || /usr/lib/wine/wineserver64 -k || true' EXIT
wasm() { node --no-warnings "$here/wasi.mjs" "$@"; }

# build_in NAME SOURCE TARGET OPTION...
build_in() {
    mkdir -p "$work/$1"
    cd "$work/$1"
    { cmake -G Ninja -S "$2" -B . "$strict" "${@:4}" &&
        cmake --build . --target "$3"; } >log 2>&1 || { grep -v '^\[' log | tail -n 60 && false; }
}

build_tests() {
    build_in "$1" "$here" all "${@:2}"
    cd normpack
}

# Runs a program of the main build.
main_build() {
    # shellcheck disable=SC2046 # a list of words
    cc -I"$top/include" -I"$build/linked" "$1" -o "$work/main" \
        "$build"/.libs/libnormpack{-shader,-texture,-plugins,}.a -linih -lm \
        $(sed -n 's/^Libs.private://p' "$build/normpack-texture.pc")
    "$work/main"
}

# expect_main NAME COMMAND...: the command prints what the main build's NAME.c does.
expect_main() {
    main_build "$here/$1.c" >"$work/expected"
    diff "$work/expected" <("${@:2}") | head -n 20
}

# five_lines NAME RUNNER EXTENSION OPTION...: a newcomer's project gives the main build's code.
five_lines() {
    local project=$work/$1-project
    mkdir -p "$project"
    cp "$top/docs/examples/linked.c" "$project/main.c"
    sed -n '/^cmake_minimum_required/,+4{s|add_subdirectory(normpack|add_subdirectory("'"$top"'" normpack|;p}' \
        "$top/docs/reference/install.md" >"$project/CMakeLists.txt"
    build_in "$1" "$project" game -DNORMPACK_PLUGINS=oct "${@:4}"
    test "$("$2" "./game$3")" = "$(main_build "$project/main.c" | grep ^oct:)"
}

run_on_windows() {
    wine golden.exe
    wine golden.exe lib/normpack/normpack.ini
    wine loading.exe lib/normpack
    expect_main texts wine texts.exe German
    expect_main textures wine textures.exe
    if find "$WINEPREFIX" -iname 'npk*.tmp' | grep .; then false; fi
}

platform_mingw() {
    build_tests mingw "${mingw[@]}" -DNORMPACK_INIH_DIR="$inih" -DBUILD_SHARED_LIBS=ON
    run_on_windows
    five_lines mingw-five wine .exe "${mingw[@]}"
}

# Also the compact build on x86, which compiles sooner.
platform_windows-clang() {
    build_tests windows-clang "${windows[@]}" -DNORMPACK_INIH_DIR="$inih" -DCMAKE_C_COMPILER=clang \
        -DNORMPACK_COMPACT=ON \
        -DCMAKE_C_COMPILER_TARGET=x86_64-w64-mingw32 \
        -DCMAKE_{EXE,MODULE}_LINKER_FLAGS="-fuse-ld=lld -L$(dirname "$(x86_64-w64-mingw32-gcc -print-libgcc-file-name)")"
    run_on_windows
}

# No MSVC is at hand, so clang stands in for it, with standard C and C++ alone.
platform_msvc() {
    local as_msvc=(clang --target=x86_64-w64-mingw32 -fsyntax-only -include "$here/as-msvc.h"
        -pedantic-errors -Wvla -Werror -I"$top/include" -I"$build/linked" -I"$work"
        -I"$top/plugins/template")
    printf '#include "%s"\n' "$top"/include/normpack/*.h normpack/linked.h >"$work/headers.c"
    "${as_msvc[@]}" -std=c99 "$work/headers.c"
    "${as_msvc[@]}" -std=c++11 -xc++ "$work/headers.c"
    "${as_msvc[@]}" -std=c99 "$top/plugins/template/template.c"
    if "${as_msvc[@]}" "$top/plugins/oct/scheme.c" 2>/dev/null; then false; fi
}

# Debian's inih links with musl as it is, but its header lies among glibc's. The vector code calls
# no C library, and this compiler has built it for the main build.
platform_musl() {
    mkdir -p "$work/inih" && cp /usr/include/ini.h "$work/inih"
    build_tests musl -DCMAKE_C_COMPILER=musl-gcc -DNORMPACK_SIMD=OFF \
        -DNORMPACK_INIH_INCLUDE="$work/inih" -DNORMPACK_INIH_LIBRARY="$(cc -print-file-name=libinih.a)"
    ctest --test-dir .. --output-on-failure --no-tests=error
    expect_main texts ./texts
    expect_main textures ./textures
    platform_musl-command
}

# The command by configure and make, less its optional libraries. Debian's static Jansson lacks only
# the three functions of fortified.c.
platform_musl-command() {
    local kit=$work/musl-kit
    mkdir -p "$kit" "$work/musl-command"
    cd "$work/musl-command"
    cp /usr/include/{ini,jansson,jansson_config}.h "$(cc -print-file-name=libinih.a)" \
        "$(cc -print-file-name=libjansson.a)" "$kit"
    musl-gcc -fPIC -c "$here/fortified.c" && ar rs "$kit/libjansson.a" fortified.o
    { "$top/configure" --disable-{simd,dependency-tracking} CC=musl-gcc CXX=musl-gcc CFLAGS=-O0 \
        CPPFLAGS="-I$kit" LDFLAGS="-L$kit" PKG_CONFIG=false {INIH,JANSSON}_CFLAGS=' ' \
        INIH_LIBS=-linih JANSSON_LIBS=-ljansson &&
        make -j"$(nproc)" WERROR_CFLAGS=-Werror; } >log 2>&1 || { tail -n 40 log && false; }
    readelf -l tools/normpack | grep ld-musl >/dev/null
    printf '0.6 0 0.8\n0 -0.28 -0.96\n' >normals.txt
    use_command() {
        rm -f codes.npy* back.txt
        "$1" pack --codec hexband normals.txt -o codes.npy
        "$1" unpack --codec hexband codes.npy -o back.txt
        cksum codes.npy back.txt
        "$1" compare --codec oct --codec hexband
    }
    use_command "$build/normpack" >expected
    use_command ./normpack >got
    diff expected got
    { ./normpack check oct 2>&1 || true; } | grep 'only on Linux with glibc' >/dev/null
}

platform_linux() {
    five_lines linux-five env '' -DNORMPACK_INI=OFF -DNORMPACK_LOADER=OFF -DCMAKE_C_FLAGS='-Ofast -flto'
    if nm -u game | grep -E ' (dl|ini_)'; then false; fi
}

platform_wasm() {
    build_in wasm-scalar "$here" golden "${wasi[@]}" -DNORMPACK_SIMD=OFF
    wasm normpack/golden
    build_tests wasm "${wasi[@]}"
    wasm golden | tee /dev/stderr | grep ^simd128 >/dev/null
    wasm absent
    expect_main texts wasm texts
    expect_main textures wasm textures
    five_lines wasm-five wasm '' "${wasi[@]}" -DCMAKE_EXE_LINKER_FLAGS=-s
    echo "With oct alone: $(wc -c <game) bytes"
    test "$(wc -c <game)" -lt 64000
}

# Not a test: how much quicker oct is with SIMD128.
platform_wasm-speed() {
    for compact in ON OFF; do
        for simd in OFF ON; do
            build_in wasm-$compact-$simd "$here" speed "${wasi[@]}" -DNORMPACK_PLUGINS=oct \
                -DNORMPACK_COMPACT=$compact -DNORMPACK_SIMD=$simd
        done
        echo "NORMPACK_COMPACT=$compact"
        node --no-warnings "$here/speed.mjs" "$work"/wasm-$compact-{OFF,ON}/normpack/speed
    done
}

# Compiled and linked only, so it need not be optimized.
platform_macos() {
    for cpu in x86_64 aarch64; do
        # zig cannot link a bundle, and dlopen takes a dylib as well.
        # shellcheck disable=SC2016 # the dollar is the wrapper's
        printf '#!/bin/bash\nexec "%s" cc -target %s-macos "${@/#-bundle/-shared}"\n' "$zig" $cpu \
            >"$work/zig-$cpu"
        chmod +x "$work/zig-$cpu"
        build_tests macos-$cpu -DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_C_COMPILER="$work/zig-$cpu" \
            -DCMAKE_{AR=/usr/bin/llvm-ar,RANLIB=/usr/bin/llvm-ranlib} -DNORMPACK_INIH_DIR="$inih" \
            -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG= -DCMAKE_C_FLAGS='-g0 -fno-sanitize=undefined'
        llvm-nm -g --defined-only lib/normpack/oct.so | grep ' _npk_plugin_entry$' >/dev/null
    done
    platform_macos-command
}

# Every source of the command, against the macOS headers that zig carries. The libraries' headers are
# Debian's; glibc's lie among them, but do not compile here.
platform_macos-command() {
    local sources flags
    # shellcheck disable=SC2016 # the dollars are make's
    { read -ra sources && read -ra flags; } < <(make -s -C "$build" show --eval='show: ; @\
        echo $(filter %.c,$(tools_normpack_SOURCES) $(tools_base_libbase_la_SOURCES)); \
        echo $(AM_CFLAGS) $(tools_normpack_CPPFLAGS)')
    cd "$build"
    clang --target=aarch64-macos11 -fsyntax-only -Werror -nostdlibinc -I. "${flags[@]/#-I\/usr/-idirafter/usr}" \
        -isystem "$(dirname "$(command -v "$zig")")/../lib/zig/libc/include/any-macos-any" \
        -idirafter /usr/include -DNPK_EXACT_FLAGS "${sources[@]/#/$top/}"
    if grep -n '"/proc/' "${sources[@]/#/$top/}"; then false; fi
}

for platform; do
    echo "-- $platform"
    "platform_$platform"
done
