#!/bin/sh
# run.sh FILE...: the share of the files' broken mutants that `normpack check` catches. It runs in a
# build directory; `make mutants` sets it up. Each FILE is a formula.h or the template, below $SOURCE.
set -eu
widths='16 32'
export NORMPACK_ISA=scalar

# build FOLDER FILE: without golden vectors and shaders, which would catch any change at all.
build() {
    main=$1/scheme.c
    [ -f "$main" ] || main=$1/$(basename "$2")
    ${CC:-cc} -O2 -w -Wl,-z,defs -D_GNU_SOURCE -fno-math-errno -fPIC -shared -fvisibility=hidden \
        -I"$SOURCE/include" "$main" -lm -o "$1/plugin.so" 2>/dev/null
}

copy() { mkdir -p "$1" && cp "$SOURCE/$(dirname "$2")"/*.[ch] "$1" && chmod -R u+w "$1"; }
original() { echo "mutants/$(basename "$(dirname "$1")")"; }

# suite PLUGIN: prints the first check to fail, if any does.
suite() {
    for bits in $widths; do
        ./normpack check "$1:bits=$bits" --timeout 5 2>/dev/null |
            awk '/^  (failed|crashed) / { print $2; found = 1; exit } END { exit !found }' && break
    done
}

# judge FILE NUMBER CHANGE...: one line, whose first word is the verdict.
judge() {
    file=$1 folder=$(original "$1")-$2
    copy "$folder" "$file"
    tests/tools/conformance/mutants/mutate "$SOURCE/$file" "$2" >"$folder/$(basename "$file")"
    shift 2
    # shellcheck disable=SC2086
    if ! build "$folder" "$file"; then
        verdict=uncompiled
    elif fault=$(timeout 20 tests/tools/conformance/mutants/oracle "$folder/plugin.so" "$(original "$file")/plugin.so" $widths); then
        verdict=sound
    elif check=$(suite "$folder/plugin.so"); then
        verdict="caught by $check:"
    else
        verdict="SURVIVED (${fault:-crashes}; $folder):"
    fi 2>/dev/null
    [ "${verdict%% *}" = SURVIVED ] || rm -rf "$folder"
    echo "$verdict $file:$*"
}

if [ "$1" = --one ]; then
    shift
    judge "$@"
    exit
fi

rm -rf mutants
for file; do
    folder=$(original "$file")
    copy "$folder" "$file"
    build "$folder" "$file"
    # shellcheck disable=SC2086
    if ! tests/tools/conformance/mutants/oracle "$folder/plugin.so" "$folder/plugin.so" $widths || suite "$folder/plugin.so"; then
        echo "$file is found wanting before any change" >&2 && exit 2
    fi
    tests/tools/conformance/mutants/mutate "$SOURCE/$file" | awk -v file="$file" -v every="${EVERY:-1}" '$1 % every == 0 { $1 = $1; print file, $0 }' >>mutants/list
done
xargs -L1 -P"${JOBS:-$(nproc)}" "$0" --one <mutants/list >mutants/verdicts
awk '{ count[$1]++ } /^SURVIVED/ { print }
    END {
        broken = count["caught"] + count["SURVIVED"]
        printf "%d mutants: %d do not compile, %d keep the contract, and %d break it.\n", NR, count["uncompiled"], count["sound"], broken
        printf "The suite catches %d of those: %.1f%%.\n", count["caught"], broken ? 100 * count["caught"] / broken : 0
        exit !broken || count["caught"] < 0.98 * broken
    }' mutants/verdicts
