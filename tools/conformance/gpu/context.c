#include "context.h"

#include <stdbool.h>
#include <stddef.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

enum { MOST_DEVICES = 16 };

gl_functions gl;

static bool start_on(EGLDeviceEXT device) {
    static const EGLint core_3_3[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                                      EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
        return false;
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, core_3_3);
    return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

static void prepare_state(void) {
#define LOAD(name, upper) gl.name = (PFNGL##upper##PROC)eglGetProcAddress("gl" #name);
    GL_FUNCTIONS(LOAD)
    GLuint framebuffer, vertices;
    gl.GenFramebuffers(1, &framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.GenVertexArrays(1, &vertices);
    gl.BindVertexArray(vertices);
    gl.Disable(GL_DITHER);
}

/* Drivers list their hardware first, and Mesa its software renderer last. */
static const char *start(void) {
    const PFNEGLQUERYDEVICESEXTPROC list_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (list_devices)
        list_devices(MOST_DEVICES, devices, &count);
    for (EGLint i = 0; i < count; i++) {
        if (start_on(devices[i])) {
            prepare_state();
            return NULL;
        }
    }
    return "no EGL device offers OpenGL 3.3; Mesa's llvmpipe will do (Debian: libegl-mesa0 and "
           "libgl1-mesa-dri)";
}

const char *gpu_problem(void) {
    static bool has_tried;
    static const char *problem;
    if (!has_tried)
        problem = start();
    has_tried = true;
    return problem;
}

const char *gpu_name(void) { return (const char *)gl.GetString(GL_RENDERER); }
