AC_PREREQ([2.69])
AC_INIT([normpack], [1.2.0])

# configure tidies up with `rm -f core`, which trips over our directory of that name.
rm() {
    for npk_argument; do
        shift
        test "$npk_argument" = core || set -- "$@" "$npk_argument"
    done
    command rm "$@"
}

AC_CONFIG_SRCDIR([include/normpack/plugin.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([configured.h])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
LT_INIT([pic-only])
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR
AC_C_BIGENDIAN([AC_MSG_ERROR([normpack needs a little-endian machine])])
AS_CASE([$host_os], [linux*], [],
    [AC_MSG_ERROR([this build is for Linux; CMake builds the libraries and plugins for $host_os])])
AC_SEARCH_LIBS([dlopen], [dl])
PKG_CHECK_MODULES([INIH], [inih], [], [AC_MSG_ERROR([inih is missing (Debian: libinih-dev)])])

AC_CHECK_SIZEOF([void *])
AC_SUBST([POINTER_SIZE], [$ac_cv_sizeof_void_p])

AC_ARG_ENABLE([simd], [AS_HELP_STRING([--disable-simd], [build no vector code])], [], [enable_simd=yes])
AS_IF([test "$enable_simd" = yes],
    [VECTOR_ISAS=$(sed -n "s/^${host_cpu}_isas = //p" "$srcdir/build-aux/simd.am")], [VECTOR_ISAS=])
AC_SUBST([VECTOR_ISAS])
AC_DEFINE_UNQUOTED([SIMD_VECTOR_ISAS(X, name)],
    [$(for isa in $VECTOR_ISAS; do printf 'X(name, %s) ' $isa; done)], [X for each one built.])

# Same bits everywhere, whatever the user's flags: these come after them. -Ofast and -ffast-math
# would also reach the link, and turn on flush-to-zero in every host.
m4_define([NPK_EXACT], [$1="$(echo " $$1 " | sed 's/ -Ofast / -O3 /g; s/ -ffast-math / /g;
    s/ -funsafe-math-optimizations / /g; s/^ *//; s/ *$//')$2"])
NPK_EXACT([CFLAGS], [ -fno-fast-math -ffp-contract=off -fno-math-errno -DNPK_EXACT_FLAGS])
AS_CASE([$host_cpu], [i?86], [CFLAGS="$CFLAGS -msse2 -mfpmath=sse"])
NPK_EXACT([CXXFLAGS], [ -fno-fast-math -ffp-contract=off])
NPK_EXACT([LDFLAGS], [])

AC_ARG_ENABLE([tools],
    [AS_HELP_STRING([--disable-tools], [build only the libraries and the plugins])],
    [], [enable_tools=yes])
AM_CONDITIONAL([TOOLS], [test "$enable_tools" = yes])
AS_IF([test "$enable_tools" = yes],
    [PKG_CHECK_MODULES([JANSSON], [jansson], [], [AC_MSG_ERROR(
        [the command needs Jansson (Debian: libjansson-dev); or use --disable-tools])])])

# The checker watches a plugin from inside glibc's allocator.
enable_checker=no
AS_IF([test "$enable_tools" = yes], [AC_CHECK_FUNC([__libc_memalign], [enable_checker=yes])])
AM_CONDITIONAL([CHECKER], [test $enable_checker = yes])

# NPK_OPTIONAL(name, NAME, purpose, test that sets `found`, [yes if not only the command uses it]):
# on if present, unless told otherwise.
AC_DEFUN([NPK_OPTIONAL], [
    AC_ARG_WITH([$1], [AS_HELP_STRING([--without-$1], [leave out $3])], [], [with_$1=check])
    found=no
    AS_IF([test "$with_$1" != no && test m4_default([$5], ["$enable_tools"]) = yes], [$4])
    AS_IF([test "$with_$1$found" = yesno], [AC_MSG_ERROR([--with-$1 was given, but $1 is missing])])
    with_$1=$found
    AS_IF([test $found = yes], [AC_DEFINE([HAVE_$2], [1], [Define for $3.])])
    AM_CONDITIONAL([HAVE_$2], [test $found = yes])])

NPK_OPTIONAL([assimp], [ASSIMP], [FBX and glTF 1 meshes],
    [PKG_CHECK_MODULES([ASSIMP], [assimp], [found=yes], [:])])
NPK_OPTIONAL([draco], [DRACO], [Draco meshes, and comparisons with Draco],
    [PKG_CHECK_MODULES([DRACO], [draco], [found=yes], [:])])
NPK_OPTIONAL([spng], [SPNG], [PNG images], [PKG_CHECK_MODULES([SPNG], [spng], [found=yes], [:])])
NPK_OPTIONAL([openexr], [OPENEXR], [EXR images],
    [PKG_CHECK_MODULES([OPENEXR], [OpenEXR], [found=yes], [:])])
NPK_OPTIONAL([tiff], [TIFF], [TIFF images], [PKG_CHECK_MODULES([TIFF], [libtiff-4], [found=yes], [:])])
NPK_OPTIONAL([stb], [STB], [JPEG, BMP and PSD images],
    [PKG_CHECK_MODULES([STB], [stb], [found=yes], [:])])
NPK_OPTIONAL([zstd], [ZSTD], [compression with zstd],
    [PKG_CHECK_MODULES([ZSTD], [libzstd], [found=yes], [:])])
NPK_OPTIONAL([meshoptimizer], [MESHOPTIMIZER], [compressed glTF, and comparisons with meshoptimizer],
    [AC_CHECK_LIB([meshoptimizer], [meshopt_encodeFilterOct],
        [found=yes MESHOPTIMIZER_LIBS=-lmeshoptimizer])])
AC_SUBST([MESHOPTIMIZER_LIBS])
NPK_OPTIONAL([egl], [EGL], [running shaders],
    [PKG_CHECK_MODULES([EGL], [egl], [AC_CHECK_HEADER([GL/glcorearb.h], [found=yes])], [:])])
NPK_OPTIONAL([astcenc], [ASTCENC], [ASTC textures],
    [AC_LANG_PUSH([C++])
     AC_CHECK_HEADER([astcenc.h],
        [AC_CHECK_LIB([astcenc], [astcenc_context_alloc], [found=yes ASTCENC_LIBS=-lastcenc])])
     AC_LANG_POP([C++])
     # A cross build with no C++ compiler of its own gets this machine's.
     AC_CHECK_LIB([astcenc], [main], [:], [found=no ASTCENC_LIBS=])], [yes])
AC_SUBST([ASTCENC_LIBS])

# For tests and benchmarks only.
PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test $have_check = yes])

AC_CONFIG_FILES([Makefile normpack.pc:build-aux/normpack.pc.in
    normpack-uninstalled.pc:build-aux/normpack-uninstalled.pc.in])
AM_COND_IF([TOOLS], [AC_CONFIG_FILES([normpack:build-aux/normpack.in], [chmod +x normpack])])
AC_OUTPUT

AC_MSG_RESULT([
normpack $VERSION
  prefix            $prefix
  instruction sets  $VECTOR_ISAS scalar
  command           $enable_tools (checker: $enable_checker, GPU: $with_egl)
  meshes            FBX: $with_assimp, Draco: $with_draco, meshopt compression: $with_meshoptimizer
  images            PNG: $with_spng, EXR: $with_openexr, TIFF: $with_tiff, JPEG, BMP and PSD: $with_stb
  textures          ASTC: $with_astcenc, zstd: $with_zstd
  tests             $have_check
])
