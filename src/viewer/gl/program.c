#include "viewer/gl/program.h"

static bool add_stage(GLuint program, GLenum stage, const char *stage_definition,
                      const char *const texts[2], failure *why) {
    const char *pieces[] = {"#version 330 core\n", stage_definition, texts[0], "#line 1\n",
                            texts[1]};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 5, pieces, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    char log[400] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || FAIL(why, "OpenGL cannot compile a shader: %s", log);
}

static bool link_stages(GLuint program, failure *why) {
    glLinkProgram(program);
    GLint linked = 0;
    char log[400] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || FAIL(why, "OpenGL cannot link a shader: %s", log);
}

GLuint build_program(const char *source, const char *definitions, bool with_geometry,
                     failure *why) {
    const char *const texts[2] = {definitions, source};
    GLuint program = glCreateProgram();
    if (add_stage(program, GL_VERTEX_SHADER, "#define VERTEX\n", texts, why) &&
        (!with_geometry ||
         add_stage(program, GL_GEOMETRY_SHADER, "#define GEOMETRY\n", texts, why)) &&
        add_stage(program, GL_FRAGMENT_SHADER, "#define FRAGMENT\n", texts, why) &&
        link_stages(program, why)) {
        return program;
    }
    glDeleteProgram(program);
    return 0;
}

void set_integer(GLuint program, const char *name, int value) {
    glUniform1i(glGetUniformLocation(program, name), value);
}

void connect_block(GLuint program, const char *name, GLuint binding) {
    GLuint block = glGetUniformBlockIndex(program, name);
    if (block != GL_INVALID_INDEX) {
        glUniformBlockBinding(program, block, binding);
    }
}
