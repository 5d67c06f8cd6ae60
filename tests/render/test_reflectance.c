// The reflectance model, against values worked out here from the glTF specification and its
// extensions. Each test draws the unit square, which faces +Z, and reads its middle.
#include "camera/random.h"
#include "render/environment/environment.h"
#include "render/render.h"
#include "support/gltf.h"
#include "support/lights.h"
#include "support/testing.h"

#define SURFACE(color, metal, rough)                                                               \
    "'pbrMetallicRoughness': {'baseColorFactor': [" color ", 1], 'metallicFactor': " #metal        \
    ", 'roughnessFactor': " #rough "}"
#define BLACK SURFACE("0, 0, 0", 0, 0)

#define EXTENSION(name, members) "'KHR_materials_" #name "': {" members "}"
#define WITH(extensions) ", 'extensions': {" extensions "}"
#define NO_SPECULAR EXTENSION(specular, "'specularFactor': 0")
#define TEXEL "{'index': 0}"

static const struct environment *light_by(pvy_vec3 (*radiance)(pvy_vec3)) {
    static struct environment *made[2];
    struct environment **light = &made[radiance == axis_lights];
    if (!*light) {
        write_panorama("light.hdr", radiance);
        *light = environment_load("light.hdr", 2, &(failure){0});
    }
    return *light;
}

typedef struct trial {
    const char *material;
    const char *attributes, *node; // More members of each, ending in a comma.
    rgba8 texel;
    pvy_vec2 view; // Degrees.
    bool by_axes;  // Under axis_lights, and not even_light.
    double gain;   // Brings the value up to where sRGB's steps are fine, and the tone map is plain.
} trial;

// Below its knee, PBR Neutral only takes off an offset that depends on the least channel.
static pvy_vec3 undo_tone_map(rgba8 pixel) {
    linear_color color = decode_color(pixel);
    double least = fminf(fminf(color[0], color[1]), color[2]);
    double offset = least < 0.04 ? sqrt(0.16 * least) - least : 0.04;
    REQUIRE(fmaxf(fmaxf(color[0], color[1]), color[2]) < 0.76, "it is past the knee");
    return pvy_xyz(color[0] + offset, color[1] + offset, color[2] + offset);
}

static pvy_vec3 radiance_of(trial setup) {
    char members[2048];
    snprintf(
        members, sizeof members,
        "'nodes': [{%s'mesh': 0}], 'images': [{'uri': 'texel.png'}], 'textures': [{'source': 0}], "
        "'meshes': [{'primitives': [{'attributes': {%s'POSITION': 0, 'TEXCOORD_0': 1}, 'indices': "
        "2, "
        "'material': 0}]}], 'materials': [{'doubleSided': true, %s}]",
        setup.node ? setup.node : "", setup.attributes ? setup.attributes : "", setup.material);
    write_gltf(members);
    write_texel("texel.png", setup.texel);
    struct model model = load_file("model.gltf");
    pvy_camera camera = pvy_default_camera();
    pvy_set_viewport(&camera, 33, 33);
    pvy_set_orthographic(&camera, 1);
    pvy_set_view(&camera, pvy_radians(setup.view.x), pvy_radians(setup.view.y));
    pvy_fit_box(&camera, model.drawn.box, NULL);
    double gain = setup.gain > 0 ? setup.gain : 0.7;
    render_settings settings = {
        .look = {.outlines = EFFECT_OFF,
                 .exposure = log2(gain),
                 .environment = light_by(setup.by_axes ? axis_lights : even_light)},
        .background = {0, 0, 0, 255},
        .threads = 1};
    picture image = draw_with(&model, &camera, settings);
    rgba8 pixel = pixel_at(&image, 16, 16);
    free(image.pixels);
    model_free(&model);
    return pvy_scale(undo_tone_map(pixel), 1 / gain);
}

#define RADIANCE(...) radiance_of((trial){.material = __VA_ARGS__})

static pvy_vec3 gray_of(double value) {
    return pvy_xyz(value, value, value);
}

static double schlick(double f0, double cosine) {
    return f0 + (1 - f0) * pow(1 - cosine, 5);
}

TEST(a_dielectric_reflects_by_its_index) {
    assert_point(RADIANCE(BLACK, .gain = 4), gray_of(0.04), 0.002);
    assert_point(RADIANCE(BLACK, .view = {70, 0}, .gain = 2),
                 gray_of(schlick(0.04, cos(pvy_radians(70)))), 0.008);
    assert_point(RADIANCE(BLACK WITH(EXTENSION(ior, "'ior': 2.42")), .gain = 2),
                 gray_of(pow(1.42 / 3.42, 2)), 0.004);
    assert_point(RADIANCE(BLACK WITH(EXTENSION(ior, "'ior': 1")), .gain = 8), gray_of(0), 0.001);
    // The diffuse lobe gets what is not reflected.
    assert_point(RADIANCE(SURFACE("0.5, 0.25, 0.1", 0, 0)),
                 pvy_add_scaled(gray_of(0.04), pvy_xyz(0.5, 0.25, 0.1), 0.96), 0.006);
}

TEST(specular_scales_and_tints_the_reflection) {
    assert_point(
        RADIANCE(BLACK WITH(EXTENSION(specular,
                                      "'specularFactor': 0.5, 'specularColorFactor': [1, 4, 100]")),
                 .gain = 1),
        pvy_xyz(0.02, 0.08, 0.5), 0.005);
    assert_point(RADIANCE(BLACK WITH(EXTENSION(specular, "'specularTexture': " TEXEL
                                                         ", 'specularColorTexture': " TEXEL)),
                          .texel = {255, 188, 137, 51}, .gain = 40),
                 pvy_scale(pvy_xyz(1, 0.503, 0.25), 0.04 * 0.2), 0.0003);
    // At a grazing angle the factor still holds, and the colour does not.
    assert_point(RADIANCE(BLACK WITH(EXTENSION(
                              specular, "'specularFactor': 0.5, 'specularColorFactor': [0, 0, 0]")),
                          .view = {75, 0}, .gain = 2),
                 gray_of(0.5 * schlick(0, cos(pvy_radians(75)))), 0.006);
}

TEST(specular_glossiness_gives_the_reflectance_itself) {
    assert_point(RADIANCE("'extensions': {" EXTENSION(
                              pbrSpecularGlossiness,
                              "'diffuseFactor': [0, 0.5, 0, 1], 'specularFactor': [0.6, 0.2, 0.4], "
                              "'specularGlossinessTexture': " TEXEL) "}",
                          .texel = {255, 255, 188, 255}),
                 pvy_xyz(0.6, 0.2 + 0.5 * (1 - 0.6), 0.2), 0.008);
}

TEST(a_clearcoat_reflects_and_dims_what_is_under_it) {
    assert_point(RADIANCE(BLACK WITH(NO_SPECULAR "," EXTENSION(
                              clearcoat, "'clearcoatFactor': 1, 'clearcoatTexture': " TEXEL)),
                          .texel = {128, 0, 0, 255}, .gain = 8),
                 gray_of(0.02), 0.001);
    double fresnel = schlick(0.04, cos(pvy_radians(70)));
    assert_point(RADIANCE("'emissiveFactor': [0.5, 0, 0], " BLACK WITH(
                              NO_SPECULAR "," EXTENSION(clearcoat, "'clearcoatFactor': 1")),
                          .view = {70, 0}),
                 pvy_xyz(fresnel + 0.5 * (1 - fresnel), fresnel, fresnel), 0.01);
}

// A lobe's albedo, by summing over the directions of the light.
static double albedo_of(double (*brdf)(pvy_vec3 view, pvy_vec3 light, double alpha), double degrees,
                        double roughness) {
    enum { STEPS = 300 };
    pvy_vec3 view = {sin(pvy_radians(degrees)), 0, cos(pvy_radians(degrees))};
    double sum = 0;
    for (int i = 0; i < STEPS * STEPS; i++) {
        int ring = i / STEPS;
        double z = (ring + 0.5) / STEPS;
        double around = 2 * PVY_PI * (i % STEPS) / STEPS;
        pvy_vec3 light = {sqrt(1 - z * z) * cos(around), sqrt(1 - z * z) * sin(around), z};
        sum += brdf(view, light, roughness * roughness) * z;
    }
    return sum * 2 * PVY_PI / (STEPS * STEPS);
}

static double dielectric_brdf(pvy_vec3 view, pvy_vec3 light, double alpha) {
    pvy_vec3 half = pvy_unit(pvy_add(view, light));
    double squared = alpha * alpha;
    double distribution = squared / (PVY_PI * pow(half.z * half.z * (squared - 1) + 1, 2));
    double visibility = 0.5 / (light.z * sqrt(squared + (1 - squared) * view.z * view.z) +
                               view.z * sqrt(squared + (1 - squared) * light.z * light.z));
    return distribution * visibility * schlick(0.04, pvy_dot(view, half));
}

static double sheen_brdf(pvy_vec3 view, pvy_vec3 light, double alpha) {
    double z = pvy_unit(pvy_add(view, light)).z;
    return (2 + 1 / alpha) * pow(1 - z * z, 0.5 / alpha) / (2 * PVY_PI) /
           (4 * (light.z + view.z - light.z * view.z));
}

TEST(rough_lobes_have_the_albedos_of_their_formulas) {
    for (int degrees = 0; degrees <= 70; degrees += 35) {
        assert_near(RADIANCE(SURFACE("0, 0, 0", 0, 0.6), .view = {degrees, 0}, .gain = 5).x,
                    albedo_of(dielectric_brdf, degrees, 0.6), 0.003);
        pvy_vec3 sheen =
            RADIANCE(BLACK WITH(NO_SPECULAR "," EXTENSION(
                         sheen, "'sheenColorFactor': [1, 0.5, 1], 'sheenRoughnessFactor': 1, "
                                "'sheenRoughnessTexture': " TEXEL)),
                     .texel = {0, 0, 0, 153}, .view = {degrees, 0}, .gain = 1);
        assert_point(sheen, pvy_scale(pvy_xyz(1, 0.5, 1), albedo_of(sheen_brdf, degrees, 0.6)),
                     0.008);
    }
}

// One lobe of the fit to the CIE 1931 observer by Wyman, Sloan and Shirley (2013).
static double bell(double wavelength, double peak, double left, double right) {
    return exp(-0.5 * pow((wavelength - peak) / (wavelength < peak ? left : right), 2));
}

// Airy's formula at normal incidence, summed over the spectrum.
static pvy_vec3 film_color(double film, double base, double thickness) {
    double top = (1 - film) / (1 + film);
    double bottom = (film - base) / (film + base);
    pvy_vec3 xyz = {0, 0, 0};
    for (int at = 380; at < 780; at++) {
        double cross_term = 2 * top * bottom * cos(4 * PVY_PI * film * thickness / at);
        double reflectance =
            (top * top + bottom * bottom + cross_term) / (1 + pow(top * bottom, 2) + cross_term);
        pvy_vec3 eye = {1.056 * bell(at, 599.8, 37.9, 31) + 0.362 * bell(at, 442, 16, 26.7) -
                            0.065 * bell(at, 501.1, 20.4, 26.2),
                        0.821 * bell(at, 568.8, 46.9, 40.5) + 0.286 * bell(at, 530.9, 16.3, 31.1),
                        1.217 * bell(at, 437, 11.8, 36) + 0.681 * bell(at, 459, 26, 13.8)};
        xyz = pvy_add_scaled(xyz, eye, reflectance / 106.9);
    }
    return pvy_xyz(pvy_dot(xyz, pvy_xyz(3.2405, -1.5371, -0.4985)),
                   pvy_dot(xyz, pvy_xyz(-0.9693, 1.876, 0.0416)),
                   pvy_dot(xyz, pvy_xyz(0.0556, -0.204, 1.0572)));
}

// The specification's approximation keeps the mean reflectance white, where this sum has the tint
// of an equal-energy light. That is most of the tolerance.
TEST(a_thin_film_has_the_colors_of_interference) {
    for (int green = 0; green <= 255; green += 51) {
        pvy_vec3 found =
            RADIANCE(BLACK WITH(EXTENSION(iridescence, "'iridescenceFactor': 1, 'iridescenceIor': "
                                                       "2, 'iridescenceThicknessTexture': " TEXEL)),
                     .texel = {0, (uint8_t)green, 0, 255}, .gain = 2);
        pvy_vec3 wanted = film_color(2, 1.5, 100 + 300 * green / 255.0);
        wanted = pvy_xyz(fmax(wanted.x, 0), fmax(wanted.y, 0), fmax(wanted.z, 0));
        assert_point(found, wanted, 0.04);
    }
}

#define MATTE SURFACE("1, 1, 1", 0, 1) WITH(NO_SPECULAR)
#define BUMPY(more) "'normalTexture': {" more "'index': 0}, " MATTE
#define TILTED                                                                                     \
    { 191, 64, 217, 255 }

static void assert_normal(trial setup, pvy_vec3 normal) {
    setup.by_axes = true;
    setup.texel = (rgba8)TILTED;
    assert_point(radiance_of(setup), pvy_scale(pvy_add(pvy_unit(normal), gray_of(1)), 0.5), 0.015);
}

// The square's u runs along +X and its v along -Y, so a normal map's axes are the world's.
TEST(a_normal_map_turns_the_normal) {
    assert_normal((trial){.material = MATTE}, pvy_xyz(0, 0, 1));
    assert_normal((trial){.material = BUMPY("")}, pvy_xyz(0.5, -0.5, 0.7));
    assert_normal((trial){.material = BUMPY("'scale': 0.4, ")}, pvy_xyz(0.2, -0.2, 0.7));
    assert_normal((trial){.material = BUMPY(""), .view = {150, 20}}, pvy_xyz(-0.5, 0.5, -0.7));
    assert_normal((trial){.material = BUMPY(""), .node = "'scale': [-1, 1, 1], "},
                  pvy_xyz(-0.5, -0.5, 0.7));
    assert_normal(
        (trial){.material = BUMPY("'extensions': {'KHR_texture_transform': {'scale': [1, -1]}}, ")},
        pvy_xyz(0.5, 0.5, 0.7));
    for (int sign = -1; sign <= 1; sign += 2) {
        for (int mirrored = 0; mirrored < 2; mirrored++) {
            GLTF_FLOATS(3, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1);
            GLTF_FLOATS(4, 0, 1, 0, sign, 0, 1, 0, sign, 0, 1, 0, sign, 0, 1, 0, sign);
            assert_normal((trial){.material = BUMPY(""),
                                  .attributes = "'NORMAL': 8, 'TANGENT': 9, ",
                                  .node = mirrored ? "'scale': [-1, 1, 1], " : ""},
                          pvy_xyz(0.5 * sign * (mirrored ? -1 : 1), 0.5, 0.7));
        }
    }
}

TEST(an_occlusion_map_dims_by_its_strength) {
    assert_point(RADIANCE("'occlusionTexture': {'index': 0}, " MATTE, .texel = {51, 255, 255, 255}),
                 gray_of(0.2), 0.006);
    assert_point(RADIANCE("'occlusionTexture': {'index': 0, 'strength': 0.5}, 'emissiveFactor': "
                          "[0.1, 0, 0], " MATTE,
                          .texel = {51, 0, 0, 255}),
                 pvy_xyz(0.7, 0.6, 0.6), 0.012);
}

// A mirror shows one octant of the lights, and the environment stays put as the camera moves.
TEST(a_metal_mirrors_the_environment_in_its_color) {
    assert_point(RADIANCE(SURFACE("0.9, 0.6, 0.3", 1, 0), .view = {-20, -20}, .by_axes = true),
                 pvy_xyz(0.9, 0.6, 0.3), 0.01);
    assert_point(RADIANCE(SURFACE("0.9, 0.6, 0.3", 1, 0), .view = {20, -20}, .by_axes = true),
                 pvy_xyz(0, 0.6, 0.3), 0.01);
    assert_point(RADIANCE(SURFACE("0.9, 0.6, 0.3", 1, 0), .view = {-20, 20}, .by_axes = true),
                 pvy_xyz(0.9, 0, 0.3), 0.01);
}

#define BRUSHED(members)                                                                           \
    SURFACE("1, 1, 1", 1, 0.2) WITH(EXTENSION(anisotropy, "'anisotropyStrength': 1" members))

// A lobe that is stretched along one axis takes in light from both ends of that axis.
TEST(anisotropy_stretches_the_lobe_along_its_direction) {
    const pvy_vec2 view = {25, 25};
    pvy_vec3 along_x = RADIANCE(BRUSHED(""), .view = view, .by_axes = true);
    pvy_vec3 along_y =
        RADIANCE(BRUSHED(", 'anisotropyRotation': 1.5708"), .view = view, .by_axes = true);
    assert_true(along_x.x > 0.3 && along_x.y < 0.1);
    assert_true(along_y.y > 0.3 && along_y.x < 0.1);
    assert_point(RADIANCE(BRUSHED(", 'anisotropyTexture': " TEXEL), .texel = {128, 255, 255, 255},
                          .view = view, .by_axes = true),
                 along_y, 0.03);
}

// Each value is often at an end of its range.
static void write_random_material(char material[1024], bool lossless) {
    double values[12];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        values[i] = fmin(fmax(random_between(-0.3, 1.3), 0), 1);
    }
    // clang-format off
    snprintf(material, 1024,
        "'pbrMetallicRoughness': {'baseColorFactor': [1, %g, 1, 1], 'metallicFactor': %g, 'roughnessFactor': %g}"
        WITH(EXTENSION(clearcoat, "'clearcoatFactor': %g, 'clearcoatRoughnessFactor': %g") ","
             EXTENSION(sheen, "'sheenColorFactor': [%g, %g, %g], 'sheenRoughnessFactor': %g") ","
             EXTENSION(specular, "'specularFactor': %g, 'specularColorFactor': [%g, 1, 1]") ","
             EXTENSION(ior, "'ior': %g") ","
             EXTENSION(anisotropy, "'anisotropyStrength': %g") ","
             EXTENSION(iridescence, "'iridescenceFactor': %g, 'iridescenceThicknessMaximum': %g")),
        lossless ? 1 : values[0], values[1], values[2],
        values[3], values[4],
        values[5], values[5], values[5], values[6],
        values[7], lossless ? 1 : 30 * values[8],
        1 + 2 * values[9],
        values[10],
        lossless ? 0 : values[11], random_between(0, 900));
    // clang-format on
}

// In the white furnace, no material may be brighter than the light. One that absorbs nothing must
// be as bright.
TEST(no_material_makes_light) {
    for (int number = 0; number < 300; number++) {
        bool lossless = number % 3 == 0;
        char material[1024];
        write_random_material(material, lossless);
        pvy_vec3 found = RADIANCE(material, .view = {random_between(0, 84), 0});
        REQUIRE(fmax(fmax(found.x, found.y), found.z) < 1.008 && (!lossless || found.y > 0.99),
                "%g %g %g from %s", found.x, found.y, found.z, material);
    }
}

RUN_TESTS(CASE(a_dielectric_reflects_by_its_index), CASE(specular_scales_and_tints_the_reflection),
          CASE(specular_glossiness_gives_the_reflectance_itself),
          CASE(a_clearcoat_reflects_and_dims_what_is_under_it),
          CASE(rough_lobes_have_the_albedos_of_their_formulas),
          CASE(a_thin_film_has_the_colors_of_interference), CASE(a_normal_map_turns_the_normal),
          CASE(an_occlusion_map_dims_by_its_strength),
          CASE(a_metal_mirrors_the_environment_in_its_color),
          CASE(anisotropy_stretches_the_lobe_along_its_direction), CASE(no_material_makes_light))
