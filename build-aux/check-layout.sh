#!/bin/sh
# check-layout.sh [TREE]: fails on an include that points up the layout of
# docs/reference/design.md, and on a system named outside core/os. The order is total, so folders
# can form no cycle either.
set -eu
cd "${1:-$(dirname "$0")/..}"
order='include/normpack include/kit/simd include/kit include/kit/formula core/os core/pipeline core/registry core/frame
    libs/shader/tree libs/shader/parse libs/shader/lower libs/shader/print libs/shader
    libs/texture libs/texture/kernels
    tools/base tools/formats/io tools/formats/text tools/formats/image tools/formats/array
    tools/formats/texture tools/formats/mesh tools/formats/gltf tools/formats
    tools/conformance/gpu tools/conformance/support tools/conformance/checks/shader
    tools/conformance/checks tools/conformance/runner tools/conformance
    tools/formula tools/measure tools/advice tools/render tools/page tools/bench tools/cli'

# shellcheck disable=SC2016 # the dollars are awk's
find include plugins core libs tools -name '*.[ch]' -o -name '*.cc' -o -name '*.glsl' | sort |
    xargs awk -v order="$(echo "$order" | xargs)" '
    function folder(path) { sub(/\/[^\/]*$/, "", path); return path }
    function complain(why) { print FILENAME ":" FNR ": " why; failed = 1 }
    BEGIN { for (i = split(order, names); i; i--) rank[names[i]] = i }
    FNR == 1 {
        here = folder(FILENAME)
        may_use = here ~ /^plugins\// ? rank["include/kit"] : rank[here]
        if (!may_use) complain(here " has no place in the layout")
    }
    (here ~ /^(core|libs|plugins)\// && here != "core/os" || here ~ /^include\/kit/) &&
        /^ *# *(if|elif).*(_WIN|__APPLE__|__linux__|__GLIBC__|__wasi__|__EMSCRIPTEN__)|<(unistd|dlfcn|fcntl|windows|sys\/.*)\.h>/ {
        complain("only core/os may name a system")
    }
    /^ *# *include/ && split($0, part, /[<>"]/) > 2 && part[2] ~ /\// && part[2] !~ /\.inc$/ {
        there = folder(part[2] ~ /^(normpack|kit)\// ? "include/" part[2] : part[2])
        is_ours = there ~ /^(\.|include|plugins|core|libs|tools|tests)/ || $0 ~ /include *"/
        if (is_ours && (!rank[there] || rank[there] > may_use)) complain(here " may not use " there)
        if (there ~ /^tools\/conformance/ && there !~ /gpu$/ && here !~ /^tools\/conformance/)
            complain("the checker is a program of its own, and shares only its gpu folder")
    }
    END { exit failed }'
