ACLOCAL_AMFLAGS = -I m4
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/include -I$(srcdir)
AM_CFLAGS = -std=c11 -Wall -Wextra -fvisibility=hidden $(WERROR_CFLAGS)

# Unless a target says otherwise, a library is a module, and its source has its name.
AM_DEFAULT_SOURCE_EXT = .c
AM_LIBTOOLFLAGS = --tag=disable-static
AM_LDFLAGS = -module -avoid-version -shared
# The LIBTOOLFLAGS of a library that also has an archive. One object serves both.
shared_and_static = $(if $(filter %.lo,$@),$(AM_LIBTOOLFLAGS))

lib_LTLIBRARIES =
noinst_LTLIBRARIES =
check_LTLIBRARIES =
bin_PROGRAMS =
check_PROGRAMS =
check_DATA =
EXTRA_PROGRAMS =
TESTS =
BUILT_SOURCES =
CLEANFILES = $(EXTRA_PROGRAMS)
EXTRA_DIST = CONTRIBUTING.md LICENSE NEWS.md README.md autogen.sh try.sh test.sh build-aux/setup.sh \
	build-aux/check-layout.sh conf/normpack.ini
# Not the whole folder: the examples are built in it.
EXTRA_DIST += $(srcdir)/docs/*/*.md $(srcdir)/docs/examples/*.c $(srcdir)/docs/examples/*.cc \
	$(srcdir)/docs/examples/*.rs docs/images
EXTRA_DIST += pyproject.toml bindings/python/CMakeLists.txt $(srcdir)/bindings/python/*/*.py \
	bindings/python/normpack/py.typed
EXTRA_DIST += bindings/js/.npmrc bindings/js/CMakeLists.txt bindings/js/build.mjs \
	bindings/js/package.json bindings/js/tsconfig.json bindings/js/bench bindings/js/src bindings/js/wasm

pkginclude_HEADERS = $(srcdir)/include/normpack/normpack.h $(srcdir)/include/normpack/plugin.h \
	$(srcdir)/include/normpack/kernels.h
pkgconfig_DATA = normpack.pc
noinst_DATA = normpack-uninstalled.pc

test_programs =

# A filter that turns a file into the initializer of an array.
as_bytes = od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g'

.PHONY: bench bench-peers bench-textures bench-command bench-cuda check-languages golden mutants

include build-aux/simd.am
include core/core.am
include core/frame/frame.am
include plugins/plugins.am
include libs/shader/shader.am
include libs/texture/texture.am
include plugins/template/template.am
include conf/conf.am
include tools/base/base.am
include tools/conformance/conformance.am
if TOOLS
include tools/tools.am
endif
include tests/tests.am
include build-aux/install.am
