// The colours that 3MF's properties come to, by the Materials specification's equations.
#include "support/archives.h"
#include "support/lights.h"
#include "support/programs.h"
#include "support/testing.h"

// The texture, 3, is red with an alpha of 51. Its two coordinates in group 4 are inside it and not.
#define RESOURCES                                                                                  \
    "<basematerials id='1'><base displaycolor='#00ff00'/><base displaycolor='#0000ff'/>"           \
    "</basematerials><colorgroup id='2'><color color='#ff00ff'/><color color='#0000ff33'/>"        \
    "<color color='#808080'/></colorgroup><texture2d id='3' path='%s' tilestyleu='%s'/>"           \
    "<texture2dgroup id='4' texid='3'><tex2coord u='0.5' v='0.5'/><tex2coord u='2' v='0.5'/>"      \
    "</texture2dgroup>"
#define LAYERS(ids, methods, indices)                                                              \
    "<multiproperties id='5' pids='" ids "' blendmethods='" methods "'><multi pindices='" indices  \
    "'/></multiproperties>"
#define MIXTURE(values)                                                                            \
    "<compositematerials id='5' matid='1' matindices='0 1'><composite values='" values             \
    "'/></compositematerials>"
#define FIFTH "pid='5' p1='0'"

// In sRGB, a fifth of the light is 124, a half 188 and four fifths 231.
static const struct {
    const char *more, *triangle, *tiling;
    rgba8 color;
} cases[] = {
    {"", "pid='4' p1='0'", "wrap", {255, 0, 0, 255}}, // Opaque, and not tinted by the object.
    {"", "pid='4' p1='1'", "clamp", {255, 0, 0, 255}},
    {"", "pid='4' p1='1'", "none", {0, 255, 0, 255}},
    {"", "pid='002' p1='0' p2='2'", "wrap", {255, 0, 255, 255}},
    {LAYERS("1 4", "mix", "1 0"), FIFTH, "wrap", {124, 0, 231, 255}},
    {LAYERS("1 4", "multiply", "1 0"), FIFTH, "wrap", {124, 0, 231, 255}},
    {LAYERS("2 04", "multiply", "2 0"), FIFTH, "wrap", {128, 0, 0, 255}},
    {LAYERS("4 2", "multiply", "0 2"), FIFTH, "wrap", {128, 0, 0, 255}},
    {LAYERS("4 2", "", "0 1"), FIFTH, "wrap", {231, 0, 124, 255}},
    {LAYERS("4 2", "", "0"), FIFTH, "wrap", {255, 0, 255, 255}},
    {LAYERS("2 4", "", "0 1"), FIFTH, "none", {255, 0, 255, 255}},
    {LAYERS("1 2", "", "0 1"), FIFTH, "wrap", {0, 231, 124, 255}},
    {LAYERS("1 2 4", "mix multiply", "1 0 0"), FIFTH, "wrap", {255, 0, 0, 255}},
    {MIXTURE("0 0"), FIFTH, "wrap", {0, 188, 188, 255}},
    {MIXTURE("8 2 5"), FIFTH, "wrap", {0, 231, 124, 255}},
    {MIXTURE("0.1"), FIFTH, "wrap", {0, 255, 0, 255}},
};

TEST(layers_tiles_and_mixtures_have_the_worked_colors) {
    const char *const paths[] = {"/3D/maps/a.png", "maps/a.png", "../3D/./maps/a.png"};
    write_texel("a.png", (rgba8){255, 0, 0, 51});
    size_t size = 0;
    char *png = read_bytes("a.png", &size);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char part[2048];
        snprintf(part, sizeof part,
                 "<model><resources>" RESOURCES "%s<object id='9' pid='1' pindex='0'><mesh>"
                 "<vertex x='0' y='0' z='0'/><vertex x='1' y='0' z='0'/><vertex x='0' y='1' z='0'/>"
                 "<triangle v1='0' v2='1' v3='2' %s/></mesh></object></resources>"
                 "<build><item objectid='9'/></build></model>",
                 paths[i % 3], cases[i].tiling, cases[i].more, cases[i].triangle);
        assert_true(write_3mf("a.3mf", part, strlen(part), ZIP_CM_STORE) &&
                    add_to_3mf("a.3mf", "3D/maps/a.png", png, size));
        print_message("case %zu\n", i);
        assert_string_equal(
            run_pivotry(0, "render a.3mf --unlit --view top --ortho --size 32 -o b.png")->err, "");
        picture image = load_png("b.png");
        assert_color(pixel_at(&image, 10, 22), cases[i].color, 2);
        free(image.pixels);
    }
    free(png);
}

RUN_TESTS(CASE(layers_tiles_and_mixtures_have_the_worked_colors))
