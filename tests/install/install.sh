#!/bin/sh
# install.sh TARBALL|GIT-URL [CONFIGURE-ARGUMENT]...
# Installs normpack into a fresh prefix, moves its source away, and uses it as a stranger would:
# the command, and C and C++ hosts by pkg-config and by CMake. Needs cmake, a C++ compiler and man.
set -eu
[ $# -ge 1 ] || { sed -n '2,4s/^# //p' "$0" >&2 && exit 2; }
here=$(cd "$(dirname "$0")" && pwd)
examples=$here/../../docs/examples
origin=$1
shift
work=$(mktemp -d)
prefix=$work/prefix
trap 'rm -rf "$work"' EXIT
unset NORMPACK_CONFIG NORMPACK_ISA LD_LIBRARY_PATH

# Shows a command's output only if it fails.
quietly() {
    "$@" >"$work/log" 2>&1 || { tail -n 40 "$work/log" && echo "FAILED: $*" && exit 1; }
}

# prints TEXT COMMAND...: with no environment at all, the command succeeds and prints the text.
prints() {
    text=$1
    shift
    quietly env -i "$@"
    grep -qF -- "$text" "$work/log" || { cat "$work/log" && echo "FAILED: no $text: $*" && exit 1; }
}

install_normpack() {
    if [ -f "$origin" ]; then
        mkdir "$work/source"
        tar -xf "$origin" -C "$work/source" --strip-components 1
    else
        quietly git clone "$origin" "$work/source"
        quietly "$work/source/autogen.sh"
    fi
    cd "$work/source"
    quietly ./configure --prefix="$prefix" "$@"
    quietly make -j"$(nproc)"
    quietly make install
    cd "$work"
    mv source away
}

use_the_command() {
    prints '"mean_deg"' "$prefix/bin/normpack" compare --codec oct --json
    prints "$prefix/lib/normpack/oct.so" "$prefix/bin/normpack" list
    if grep '^[^ ]* *error' "$work/log"; then exit 1; fi
    prints ' 0 failed' "$prefix/bin/normpack" check oct --only axes
    prints 'normpack pack --codec' MANPATH="$prefix/share/man" PATH="$PATH" man normpack
    quietly bash -c ". $prefix/share/bash-completion/completions/normpack && complete -p normpack"
}

build_a_formula() {
    quietly "$prefix/bin/normpack" new --formula mine
    cp away/plugins/equalarea/equalarea.glsl mine/mine.glsl
    quietly make -C mine
    prints ' 0 failed' "$prefix/bin/normpack" check mine/mine.so:bits=16 --only every-code
}

use_hosts_in() {
    prints '0.60 0.00 0.80' "$1/host-c"
    prints '0.60 0.00 0.80' "$1/host-c++"
    prints hexband:version=1 NORMPACK_CONFIG=/nowhere "$1/linked"
    prints 'version 1 runs' "$1/shader-host" "$1/libaxes.so"
    prints ' bytes: ' "$1/texture-host"
}

# shellcheck disable=SC2046,SC2086 # flags are lists of words
build_by_pkg_config() {
    export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"
    flags="-Wall -Wextra -pedantic -Werror -Wl,-rpath,$(pkg-config --variable=libdir normpack)"
    mkdir pc
    cc -std=c99 $flags "$examples/host.c" $(pkg-config --cflags --libs normpack) -o pc/host-c
    c++ -std=c++11 $flags -xc++ "$examples/host.c" $(pkg-config --cflags --libs normpack) -o pc/host-c++
    quietly c++ -static -xc++ "$examples/linked.c" \
        $(pkg-config --static --cflags --libs normpack-plugins) -o pc/linked
    cc $flags -shared -fPIC "$here/v1/plugin.c" $(pkg-config --cflags normpack) -lm -o pc/libaxes.so
    cc $flags "$here/v1/host.c" $(pkg-config --cflags --libs normpack-shader) -o pc/shader-host
    cc -std=c99 $flags "$here/../platforms/textures.c" $(pkg-config --cflags --libs normpack-texture) \
        -o pc/texture-host
    unset PKG_CONFIG_PATH
}

build_by_cmake() {
    quietly cmake -S "$here/cmake" -B cmake -DCMAKE_PREFIX_PATH="$prefix"
    quietly cmake --build cmake -j"$(nproc)"
}

uninstall_normpack() {
    mv away source
    quietly make -C source uninstall
    if find "$prefix" ! -type d | sed 's/^/FAILED: left behind: /' | grep .; then exit 1; fi
}

install_normpack "$@"
use_the_command
build_a_formula
build_by_pkg_config
use_hosts_in pc
build_by_cmake
use_hosts_in cmake
prints 'version 1 runs' cmake/shader-host-static cmake/libaxes.so
prints ' bytes: ' cmake/texture-host-static
uninstall_normpack
echo "Installed from $origin, used and uninstalled."
