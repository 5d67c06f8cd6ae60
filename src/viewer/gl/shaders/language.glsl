// What the headers that C shares with GLSL expect of the language. C has it from base/shader_types.h,
// render/shaders/builtins.h and render/kernels/lanes.h.

#define GLSL
#define SHADER_CONSTANT(name, value) const int name = (value)
#define SHADER_STRUCT(name) struct name
#define SHADER_FUNCTION

#define to_float(number) float(number)
#define to_int(number) int(number)
#define rgb_of(color) (color).rgb
#define with_alpha(color, alpha) vec4(color, alpha)
#define gray(value) vec3(value)
#define saturate(value) clamp(value, 0.0, 1.0)
#define sqrtf sqrt
#define fabsf abs
#define cosf cos
#define expf exp
#define exp2f exp2
#define log2f log2
#define powf pow

#define float_lanes float
#define lanes_splat(value) float(value)
#define lanes_select(condition, if_so, otherwise) ((condition) ? (if_so) : (otherwise))
#define lanes_min min
#define lanes_max max
#define lanes_abs abs
#define lanes_saturate(value) clamp(value, 0.0, 1.0)

// The coordinates at which a table's first texel is at 0 and its last at 1.
vec2 table_point(vec2 fractions, float side) {
    return (saturate(fractions) * (side - 1.0) + 0.5) / side;
}
