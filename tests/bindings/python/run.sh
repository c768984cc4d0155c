#!/bin/sh
# run.sh [PYTEST_OPTION...]: makes the sdist, has pip build and install it in a fresh environment
# with no index, and runs the tests there. $PYTHON must have pip, numpy, Pillow and pytest. $SOURCE is
# what to install in place of the sdist, such as git+file://$PWD or a wheel.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset NORMPACK_CONFIG NORMPACK_ISA PYTHONPATH
export PYTHONDONTWRITEBYTECODE=1
[ ! -f /usr/include/astcenc.h ] || export CMAKE_ARGS="${CMAKE_ARGS--DNORMPACK_ASTC=ON}"

# The first python3 on PATH is often not the one that the system's packages are for.
if [ -z "${PYTHON:-}" ]; then
    PYTHON=python3
    python3 -c 'import numpy, PIL, pytest' 2>/dev/null || PYTHON=/usr/bin/python3
fi
if ! "$PYTHON" -c 'import numpy, PIL, pip, pytest'; then
    echo "The tests need pip, numpy, Pillow and pytest, in python3 or \$PYTHON" \
        "(Debian: python3-pip python3-numpy python3-pil python3-pytest)" >&2
    exit 1
fi
"$PYTHON" -m venv --without-pip --system-site-packages "$work/venv"
python=$work/venv/bin/python

: "${SOURCE:=$work/$(PYTHONPATH=$here/../../../bindings/python/backend "$python" -c \
    'import sys, normpack_backend; print(normpack_backend.build_sdist(sys.argv[1]))' "$work")}"
"$python" -m pip install --quiet --no-index --no-cache-dir --ignore-installed "$SOURCE"
"$python" -m pytest -q -p no:cacheprovider -W error --basetemp "$work/tests" "$here" "$@"
