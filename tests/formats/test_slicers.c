// Slicer projects show what is printed, on its plates and in its filaments' colours.
#include "support/archives.h"
#include "support/info.h"
#include "support/programs.h"
#include "support/testing.h"

// The corners of a square of 8 in the plane y = 0, and a far vertex.
#define MESH(triangles)                                                                            \
    "<mesh><vertices><vertex x='0' y='0' z='0'/><vertex x='8' y='0' z='0'/><vertex x='0' y='0' "   \
    "z='8'/><vertex x='8' y='0' z='8'/><vertex x='99' y='9' "                                      \
    "z='9'/></vertices><triangles>" triangles "</triangles></mesh>"
#define LOWER "<triangle v1='0' v2='1' v3='2'/>"
#define UPPER "<triangle v1='1' v2='3' v3='2'/>"
#define FAR "<triangle v1='0' v2='1' v3='4'/>"
#define OBJECT(id, content) "<object id='" #id "'>" content "</object>"
#define COMPONENT(id) "<component objectid='" #id "'/>"
#define ITEM(id, x) "<item objectid='" #id "' transform='1 0 0 0 1 0 0 0 1 " #x " 0 0'/>"
#define MODEL(objects, items)                                                                      \
    "<model><resources>" objects "</resources><build>" items "</build></model>"
#define KEY(key, value) "<metadata key='" key "' value='" value "'/>"
#define PLACED(id, nth)                                                                            \
    "<model_instance>" KEY("object_id", #id) KEY("instance_id", #nth) "</model_instance>"

static void write_model(const char *text) {
    assert_true(write_3mf("a.3mf", text, strlen(text), ZIP_CM_STORE));
}

static void add_entry(const char *name, const char *text) {
    assert_true(add_to_3mf("a.3mf", name, text, strlen(text)));
}

// Which of red, green and blue is clearly strongest at this place, as "r", "g" or "b"; or "-".
static char hue_at(double x, double z) {
    char *arguments = NULL;
    REQUIRE(asprintf(&arguments,
                     "render a.3mf -o a.png --size 1 --camera '{\"eye\": [%g, -9, %g], \"target\": "
                     "[%g, 0, %g], \"fov\": 0.1}'",
                     x, z, x, z) > 0,
            "out of memory");
    run_pivotry(0, arguments);
    free(arguments);
    picture image = load_png("a.png");
    rgba8 color = image.pixels[0];
    free(image.pixels);
    const int channels[3] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++) {
        if (channels[i] > channels[(i + 1) % 3] + 80 && channels[i] > channels[(i + 2) % 3] + 80) {
            return "rgb"[i];
        }
    }
    return '-';
}

// clang-format off
TEST(bambu_parts_plates_and_filaments) {
    write_model(MODEL(OBJECT(1, MESH(LOWER)) OBJECT(2, MESH(FAR)) OBJECT(3, MESH(UPPER))
        OBJECT(4, "<components>" COMPONENT(1) COMPONENT(2) COMPONENT(2) COMPONENT(2) COMPONENT(2)
               COMPONENT(3) "</components>")
        OBJECT(5, "<components>" COMPONENT(1) COMPONENT(1) "</components>"),
        ITEM(5, 20) ITEM(4, 0) ITEM(5, 40) "<item objectid='2' printable='0'/>"));
    add_entry("Metadata/model_settings.config", "<config>"
        "<object id='4'>" KEY("name", "pair") KEY("extruder", "2")
        "<part id='1' subtype='normal_part'>" KEY("name", "low") KEY("extruder", "0") "</part>"
        "<part id='2' subtype='negative_part'/><part id='2' subtype='modifier_part'/>"
        "<part id='2' subtype='support_blocker'/><part id='2' subtype='support_enforcer'/>"
        "<part id='3' subtype='normal_part'>" KEY("name", "high") KEY("extruder", "3") "</part>"
        "</object><object id='5'>" KEY("name", "single")
        "<part id='1' subtype='modifier_part'/><part id='1'>" KEY("name", "x") "</part></object>"
        "<plate>" KEY("plater_id", "1") PLACED(4, 0) PLACED(5, 1) "</plate>"
        "<plate>" KEY("plater_id", "3") PLACED(5, 0) "</plate></config>");
    add_entry("Metadata/project_settings.config",
              "{\"filament_colour\": [\"#FF0000\", \"#00FF0000\", \"#0000FF\"]}");
    assert_parts("a.3mf", "Plate 1(pair(low,high),single),Plate 3(single)");
    assert_bounds("a.3mf", pvy_xyz(0, 0, 0), pvy_xyz(48, 0, 8));
    assert_bounds("a.3mf --only 'Plate 3'", pvy_xyz(20, 0, 0), pvy_xyz(28, 0, 8));
    assert_true(hue_at(1, 1) == 'g' && hue_at(7, 7) == 'b' && hue_at(21, 1) == 'r');
}

#define VOLUME(first, last, keys) "<volume firstid='" #first "' lastid='" #last "'>" keys "</volume>"

TEST(prusa_volumes_are_ranges_of_triangles) {
    write_model(MODEL(OBJECT(1, MESH(FAR LOWER FAR FAR FAR FAR UPPER))
                      OBJECT(2, "<components>" COMPONENT(1) "</components>"),
                      ITEM(1, 0) ITEM(2, 20)));
    add_entry("Metadata/Slic3r_PE_model.config", "<config><object id='1'>" KEY("name", "clip")
        VOLUME(6, 6, KEY("name", "high") KEY("extruder", "2"))
        VOLUME(0, 0, KEY("volume_type", "NegativeVolume"))
        VOLUME(1, 1, KEY("name", "low") KEY("volume_type", "ModelPart"))
        VOLUME(2, 2, KEY("volume_type", "ParameterModifier"))
        VOLUME(3, 3, KEY("volume_type", "SupportBlocker"))
        VOLUME(4, 4, KEY("volume_type", "SupportEnforcer"))
        VOLUME(5, 5, KEY("modifier", "1")) "</object></config>");
    add_entry("Metadata/Slic3r_PE.config", "; generated\r\n; extruder_colour = \"\";\"#0000FF\"\r\n"
                                           "; filament_colour = #00FF00;#FF0000\r\n");
    assert_parts("a.3mf", "clip(low,high),clip(low,high)");
    assert_bounds("a.3mf", pvy_xyz(0, 0, 0), pvy_xyz(28, 0, 8));
    assert_true(hue_at(1, 1) == 'g' && hue_at(27, 7) == 'b');
}

#define FOUR(triangle) triangle triangle triangle triangle
#define PLAIN_LOWER "<triangle v1=\"0\" v2=\"1\" v3=\"2\"/>"
#define PLAIN_FAR "<triangle v1=\"0\" v2=\"1\" v3=\"4\"/>"

// Triangles in the usual spelling are read in runs.
TEST(a_run_of_triangles_keeps_to_the_volumes) {
    static const char *const volumes[] = {
        VOLUME(0, 3, KEY("name", "low")) VOLUME(4, 11, KEY("modifier", "1")),
        VOLUME(4, 11, KEY("modifier", "1"))};
    for (size_t i = 0; i < COUNT_OF(volumes); i++) {
        write_model(MODEL(OBJECT(1, MESH(FOUR(PLAIN_LOWER) FOUR(PLAIN_FAR) "<!---->" FOUR(PLAIN_FAR))),
                          ITEM(1, 0)));
        char settings[400];
        snprintf(settings, sizeof settings, "<config><object id='1'>%s</object></config>", volumes[i]);
        add_entry("Metadata/Slic3r_PE_model.config", settings);
        struct model model = load_file("a.3mf");
        assert_int_equal(model.drawn.counts[TRIANGLES], 4);
        assert_point(model.drawn.box.max, pvy_xyz(8, 0, 8), 0);
        model_free(&model);
    }
}

#define CURA(key, value) \
    "<metadatagroup><metadata name='cura:" key "'>" value "</metadata></metadatagroup>"

TEST(cura_marks_its_helpers_in_the_model) {
    write_model(MODEL(OBJECT(1, CURA("infill_mesh", "False") MESH(LOWER))
        OBJECT(2, CURA("anti_overhang_mesh", "True") MESH(FAR))
        OBJECT(3, MESH(FAR) CURA("cutting_mesh", " True "))
        OBJECT(4, MESH(FAR) "<settings><setting key='infill_mesh'>True</setting></settings>")
        OBJECT(5, MESH(UPPER) CURA("extruder_nr", "1")),
        ITEM(1, 0) ITEM(2, 0) ITEM(3, 0) ITEM(4, 0) ITEM(5, 0)));
    add_entry("Cura/right.extruder.cfg",
              "[metadata]\nposition = 1\n[containers]\n0 = right_user\n4 = some_pla_mk2_0.4\n");
    add_entry("Cura/some_pla.xml.fdm_material",
              "<fdmmaterial><color>#f00000</color><color_code>#0000ff</color_code></fdmmaterial>");
    assert_bounds("a.3mf", pvy_xyz(0, 0, 0), pvy_xyz(8, 0, 8));
    assert_true(hue_at(1, 1) == '-' && hue_at(7, 7) == 'b');
}

// The triangle is a = (0, 0), b = (8, 0), c = (0, 8). Filaments 1, 2 and 3 are red, green and blue,
// and their digits are 4, 8 and 0C.
static const struct {
    const char *attribute, *hues;
    pvy_vec2 places[4];
} paints[] = {
    {"paint_color='0C'", "b", {{1, 1}}},
    {"s:mmu_segmentation='8'", "g", {{1, 1}}},
    {"paint_color='0FC'", "g", {{1, 1}}},                       // Filament 18.
    {"paint_color='0C81'", "bg", {{4, 1}, {1, 4}}},             // bc is halved.
    {"paint_color='0C85'", "bg", {{1, 6}, {4, 1}}},             // ca is halved.
    {"paint_color='0C842'", "bgr", {{1, 1}, {4, 1}, {1, 6}}},   // ab and ca are.
    {"paint_color='80C083'", "gbrg", {{1, 1}, {6, 1}, {1, 6}, {3, 3}}},
    {"paint_color='0C8181'", "bgg", {{6, 1}, {4, 3}, {1, 4}}}, // The first half is halved again.
    {"paint_color='83'", "r", {{3, 3}}},                        // Cut short, and so unpainted.
};
// clang-format on

TEST(paint_subdivides_a_triangle_that_still_counts_once) {
    for (size_t i = 0; i < COUNT_OF(paints); i++) {
        char text[1024];
        snprintf(text, sizeof text,
                 MODEL(OBJECT(1, MESH("<triangle v1='0' v2='1' v3='2' %s/>")), ITEM(1, 0)),
                 paints[i].attribute);
        write_model(text);
        add_entry("Metadata/Slic3r_PE.config",
                  "; filament_colour = #FF0000;#00FF00;#0000FF;;;;;;;;;;;;;;;#00FF00");
        for (size_t place = 0; paints[i].hues[place]; place++) {
            char hue = hue_at(paints[i].places[place].x, paints[i].places[place].y);
            REQUIRE(hue == paints[i].hues[place], "%s is %c at place %zu", paints[i].attribute, hue,
                    place);
        }
        const outcome *result = run_pivotry(0, "info a.3mf --json --check");
        assert_contains(result->out, "\"triangles\": 1,");
        assert_contains(result->out, "\"open_edges\": 3,");
    }
}

TEST(settings_that_cannot_be_read_are_a_warning) {
    write_model(MODEL(OBJECT(1, MESH(LOWER)), "<item objectid='1' printable='0'/>"));
    add_entry("Metadata/model_settings.config", "<config><object id='1'><part & </config>");
    add_entry("Metadata/project_settings.config", "{\"filament_colour\": [");
    assert_contains(run_pivotry(0, "info a.3mf")->err, "warning: modifiers and blockers may show");
}

RUN_TESTS(CASE(bambu_parts_plates_and_filaments), CASE(prusa_volumes_are_ranges_of_triangles),
          CASE(a_run_of_triangles_keeps_to_the_volumes), CASE(cura_marks_its_helpers_in_the_model),
          CASE(paint_subdivides_a_triangle_that_still_counts_once),
          CASE(settings_that_cannot_be_read_are_a_warning))
