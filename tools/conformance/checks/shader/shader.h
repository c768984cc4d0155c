/* The checks of a shader. Without EGL (HAVE_EGL) or a context, they say why they are skipped. */
#ifndef NORMPACK_CHECK_SHADER_H
#define NORMPACK_CHECK_SHADER_H

#include <tools/conformance/support/subject.h>

/* For suite_settings.more_checks and more_frame_checks. */
extern const check shader_checks[], shader_frame_checks[];

#endif
