/* An OpenGL context with no display. */
#ifndef NORMPACK_CHECK_GPU_CONTEXT_H
#define NORMPACK_CHECK_GPU_CONTEXT_H

#include <GL/glcorearb.h>

/* Makes one current on the first call, for the rest of the process; do not fork after that.
 * Returns NULL, or why there is none. */
const char *gpu_problem(void);
const char *gpu_name(void);

/* clang-format off */
#define GL_FUNCTIONS(X)                                                                            \
    X(AttachShader, ATTACHSHADER) X(BindFramebuffer, BINDFRAMEBUFFER)                              \
    X(BindImageTexture, BINDIMAGETEXTURE) X(BindTexture, BINDTEXTURE)                              \
    X(BindVertexArray, BINDVERTEXARRAY) X(CheckFramebufferStatus, CHECKFRAMEBUFFERSTATUS)          \
    X(CompileShader, COMPILESHADER) X(CreateProgram, CREATEPROGRAM) X(CreateShader, CREATESHADER)  \
    X(DeleteProgram, DELETEPROGRAM) X(DeleteShader, DELETESHADER)                                  \
    X(DeleteTextures, DELETETEXTURES) X(Disable, DISABLE) X(DispatchCompute, DISPATCHCOMPUTE)      \
    X(DrawArrays, DRAWARRAYS) X(Finish, FINISH) X(FramebufferTexture, FRAMEBUFFERTEXTURE)          \
    X(GenFramebuffers, GENFRAMEBUFFERS) X(GenTextures, GENTEXTURES)                                \
    X(GenVertexArrays, GENVERTEXARRAYS) X(GetError, GETERROR)                                      \
    X(GetProgramInfoLog, GETPROGRAMINFOLOG) X(GetProgramiv, GETPROGRAMIV)                          \
    X(GetShaderInfoLog, GETSHADERINFOLOG) X(GetShaderiv, GETSHADERIV) X(GetString, GETSTRING)      \
    X(GetTexImage, GETTEXIMAGE) X(LinkProgram, LINKPROGRAM) X(MemoryBarrier, MEMORYBARRIER)        \
    X(ShaderSource, SHADERSOURCE) X(TexImage2D, TEXIMAGE2D) X(TexParameteri, TEXPARAMETERI)        \
    X(UseProgram, USEPROGRAM) X(Viewport, VIEWPORT)
/* clang-format on */

#define GL_MEMBER(name, upper) PFNGL##upper##PROC name;
typedef struct {
    GL_FUNCTIONS(GL_MEMBER)
} gl_functions;

/* Filled in once there is a context. Its framebuffer and an empty vertex array are bound. */
extern gl_functions gl;

#endif
