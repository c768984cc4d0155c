#!/bin/sh
# Installs what is missing, builds, and runs the tests.
set -eu
cd "$(dirname "$0")"
# shellcheck source=build-aux/setup.sh
. build-aux/setup.sh
install_packages "$needed_packages check" "$optional_packages $test_packages"
build
status=0
find build/tests -name '*-test.log' -delete
make -s -C build -j"$(nproc)" V=0 VERBOSE=1 check || status=$?
# Automake counts programs; this counts the tests in them.
find build/tests -name '*-test.log' -exec cat {} + | awk -F '[ ,]+' '
    /^[0-9]+%: Checks:/ { all += $3; bad += $5 + $7 }
    END { printf "%d passed, %d failed\n", all - bad, bad }'
exit $status
