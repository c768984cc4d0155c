/* JavaScript calls the library itself, but for the calls that take or return a struct. */
#ifndef NORMPACK_JS_EXPORT_H
#define NORMPACK_JS_EXPORT_H

#define EXPORT(name) __attribute__((export_name(#name))) name

#endif
