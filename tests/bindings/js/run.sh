#!/bin/sh
# run.sh BUILD [NAME.test.mjs...]: packs bindings/js, installs the tarball in an empty folder, and runs
# the tests there. BUILD is a finished main build, whose command they compare with. They find it in
# $BUILD, and the source tree in $SOURCE.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
BUILD=$(cd "$1" && pwd)
shift
SOURCE=${here%/tests/bindings/js}
export BUILD SOURCE npm_config_loglevel=error npm_config_audit=false npm_config_fund=false
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

(cd "$SOURCE/bindings/js" && npm install && npm pack --pack-destination "$work") >/dev/null
cp -R "$here/." "$work"
cd "$work"
npm install --ignore-scripts ./normpack-*.tgz >/dev/null
# Should the tarball lack a command, npx must not fetch a package of that name.
export npm_config_offline=true
[ $# -gt 0 ] || set -- ./*.test.mjs
node --test --test-reporter=spec "$@"
