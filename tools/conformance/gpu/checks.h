/* The checks of a shader. Without EGL (HAVE_EGL) or a context, they say why they are skipped. */
#ifndef NORMPACK_CHECK_GPU_CHECKS_H
#define NORMPACK_CHECK_GPU_CHECKS_H

#include <tools/conformance/checks/conformance.h>

/* For suite_settings.more_checks and more_frame_checks. */
extern const check shader_checks[], shader_frame_checks[];

#endif
