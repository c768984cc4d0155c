#!/bin/sh
# Installs what is missing, builds, and compares the codecs. Arguments go to `normpack compare`.
set -eu
top=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=build-aux/setup.sh
. "$top/build-aux/setup.sh"
(cd "$top" && install_packages "$needed_packages" "$optional_packages" && build)
exec "$top/build/normpack" compare --html "$top/build/report.html" "$@"
