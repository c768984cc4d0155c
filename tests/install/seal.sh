#!/bin/sh
# seal.sh check BUILD    fails if the ABI built in BUILD differs from the baseline by more than new
#                        calls, types and constants
# seal.sh write BUILD    records that ABI as the baseline: for a struct that has grown at its end
# seal.sh freeze BUILD   the same, and copies the headers to v1/: never after the release of 1.0
# BUILD needs debug information, as it has by default. Needs abigail-tools.
set -eu
export LC_ALL=C
usage() { sed -n '2,6s/^# //p' "$0" >&2 && exit 2; }
[ $# = 2 ] || usage
here=$(cd "$(dirname "$0")" && pwd)
headers=$here/../../include/normpack
build=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

describe() {
    abidw --no-corpus-path --no-comp-dir-path --no-show-locs --short-locs --no-architecture \
        --no-elf-needed --no-parameter-names --type-id-style hash --exported-interfaces-only \
        --drop-undefined-syms --headers-dir "$headers" --drop-private-types "$1" >"$work/$2.abi"
    grep -q '<function-decl' "$work/$2.abi" || { echo "$1 has no debug information" >&2 && exit 2; }
}

# No library exports the structs that only plugins fill in, so make one that takes them all.
describe_structs() {
    { cat "$work/all.h" && sed -n 's/^typedef struct \(npk_[a-z0-9_]*\) {.*/void takes_\1(\1 *p) {}/p' \
        "$headers"/*.h; } >"$work/structs.c"
    (cd "$work" && ${CC:-cc} -g -shared -fPIC structs.c -o structs.so)
    describe "$work/structs.so" structs
}

# Constants are ABI too, and abidiff cannot see them.
describe_constants() {
    ${CC:-cc} -dM -E "$work/all.h" | grep -E '^#define NPK_[A-Z0-9_]+ ([-0-9"(]|UINT)' |
        grep -v ' NPK_VERSION_' | sort >"$work/constants.txt"
}

check() {
    status=0
    for baseline in "$here"/abi/*.abi; do
        abidiff --no-added-syms "$baseline" "$work/${baseline##*/}" || status=1
    done
    if comm -23 "$here/abi/constants.txt" "$work/constants.txt" | sed 's/^/changed or gone: /' | grep .; then
        status=1
    fi
    [ $status = 0 ] && echo "The ABI keeps its baseline."
}

write() {
    mkdir -p "$here/abi"
    cp "$work"/*.abi "$work/constants.txt" "$here/abi"
}

printf '#include "%s"\n' "$headers"/*.h >"$work/all.h"
describe "$build/.libs/libnormpack.so" libnormpack
describe "$build/.libs/libnormpack-shader.so" libnormpack-shader
describe "$build/.libs/libnormpack-texture.so" libnormpack-texture
describe_structs
describe_constants
case $1 in
check) check ;;
write) write ;;
freeze) write && mkdir -p "$here/v1/normpack" && cp "$headers"/*.h "$here/v1/normpack" ;;
*) usage ;;
esac
