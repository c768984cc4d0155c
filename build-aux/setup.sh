# Shared by try.sh, test.sh and .ci/run: installing packages and building. Source it.
# shellcheck shell=sh disable=SC2034 # the lists are for those that source it

needed_packages="gcc g++ make autoconf automake libtool pkg-config libinih-dev libjansson-dev"
# Without one of these, the command says that it lacks that format or the GPU.
optional_packages="libassimp-dev libdraco-dev libmeshoptimizer-dev libspng-dev libopenexr-dev
    libstb-dev libtiff-dev libzstd-dev libastcenc-dev libegl1-mesa-dev libgl-dev libgl1-mesa-dri"
# Without one of these, its tests are left out or say that they are skipped.
test_packages="glslang-tools spirv-cross chromium locales openexr libnvtt-bin"

# libtool is a script that runs for each object, and takes twice as long under bash.
export CONFIG_SHELL="${CONFIG_SHELL:-/bin/sh}"

is_installed() {
    dpkg-query -W -f='${Status}\n' "$1" 2>/dev/null | grep -q 'ok installed'
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# install_packages NEEDED OPTIONAL: an optional one that this release lacks is left out.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "Not Debian or Ubuntu: assuming that you have the likes of $1" >&2
        return
    fi
    missing=
    for package in $1 $2; do is_installed "$package" || missing="$missing $package"; done
    [ -n "$missing" ] || return 0
    echo "Installing with apt-get:$missing" >&2
    as_root apt-get update -qq >&2
    # shellcheck disable=SC2086 # one call, since each takes a second
    offered=$(LC_ALL=C apt-cache policy $missing |
        awk '/^[^ ]/ { sub(/:$/, ""); name = $0 } /Candidate: [0-9]/ { print name }')
    available=
    for package in $missing; do
        if echo "$1" | grep -qwF -- "$package" || echo "$offered" | grep -qxF -- "$package"; then
            available="$available $package"
        else
            echo "This release has no $package; going on without it" >&2
        fi
    done
    # shellcheck disable=SC2086
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        $available >/dev/null
}

# Changes when a library that configure looks for comes or goes, by whatever means.
libraries_here() {
    pkg-config --list-all 2>/dev/null | sort
    for package in $optional_packages; do is_installed "$package" && echo "$package"; done
}

# Builds in build/, from the top of the source tree.
build() {
    echo "Building in build/" >&2
    [ -f configure ] || ./autogen.sh >/dev/null 2>&1 || ./autogen.sh
    mkdir -p build
    libraries=$(libraries_here | cksum)
    if [ ! -f build/Makefile ]; then
        (cd build && ../configure -q)
    elif [ "$libraries" != "$(cat build/libraries.sum 2>/dev/null)" ]; then
        (cd build && ./config.status -q --recheck && ./config.status -q)
    fi
    echo "$libraries" >build/libraries.sum
    make -s -C build -j"$(nproc)" V=0 >/dev/null
}
