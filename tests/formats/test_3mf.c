#include "support/archives.h"
#include "support/testing.h"

#define MESH(triangle)                                                                             \
    "<mesh><vertices><vertex x='0' y='0' z='0'/><vertex x='1' y='0' z='0'/><vertex x='0' y='2' "   \
    "z='3'/></vertices>"                                                                           \
    "<triangles>" triangle "</triangles></mesh>"
#define TRIANGLE MESH("<triangle v1='0' v2='1' v3='2'/>")
#define MODEL(objects, item)                                                                       \
    "<model><resources>" objects "</resources><build><item " item "/></build></model>"
#define GROUP(id, child)                                                                           \
    "<object id='" #id "'><components><component objectid='" #child "'/></components></object>"

static void write_part(const char *text) {
    assert_true(write_3mf("model.3mf", text, strlen(text), ZIP_CM_DEFLATE));
}

TEST(units_and_transforms_are_read) {
    write_part(MODEL("<object id='1'>" TRIANGLE "</object>",
                     "objectid='1' transform='0 2 0 -1 0 0 0 0 1 10 20 30'"));
    struct model model = load_file("model.3mf");
    assert_string_equal(model.scene.asset.unit, "millimeter");
    assert_point(model.scene.asset.up, pvy_xyz(0, 0, 1), 0);
    assert_point(model.drawn.box.min, pvy_xyz(8, 20, 30), 0);
    assert_point(model.drawn.box.max, pvy_xyz(10, 22, 33), 0);
    model_free(&model);
}

TEST(properties_become_colors_and_textures) {
    struct model model = load_file(TEST_FILES "/parts.3mf");
    assert_string_equal(model.scene.asset.unit, "inch");
    const struct mesh *mesh = &model.scene.asset.meshes.items[0];
    // Half orange and half blue, mixed as light; and the object's own colour.
    assert_color(mesh->colors.items[mesh_index(mesh, COLOR, 0)], (rgba8){188, 92, 188, 255}, 1);
    assert_color(mesh->colors.items[mesh_index(mesh, COLOR, 5)], (rgba8){255, 128, 0, 255}, 0);
    assert_near(mesh->uvs.items[mesh_index(mesh, UV, 2)].y, 0, 0);
    const struct material *material = &model.drawn.materials[mesh->submeshes.items[0].material];
    texture map = model.drawn.textures[material->textures[BASE_TEXTURE]];
    assert_true(map.image == 0 && map.wrap[0] == WRAP_CLAMP && map.wrap[1] == WRAP_MIRROR);
    model_free(&model);
}

TEST(a_picture_that_is_named_twice_is_kept_once) {
    write_part(MODEL(
        "<texture2d id='2' path='/a.png'/><texture2d id='3' path='/A.png'/><object id='1'>" TRIANGLE
        "</object>",
        "objectid='1'"));
    zip_t *archive = zip_open("model.3mf", 0, NULL);
    zip_file_add(archive, "a.png", zip_source_file(archive, TEST_FILES "/quarters.png", 0, 0), 0);
    assert_int_equal(zip_close(archive), 0);
    struct model model = load_file("model.3mf");
    assert_int_equal(model.scene.asset.images.count, 1);
    assert_int_equal(asset_image_in(&model.scene.asset, &model.drawn.materials[3], BASE_TEXTURE),
                     0);
    model_free(&model);
}

#define FOREIGN " xmlns:x='urn:foreign' xmlns:p='http://a/3dmanufacturing/production/2015/06'"

TEST(what_is_in_a_foreign_namespace_is_passed_over) {
    write_part("<model" FOREIGN
               "><resources><object x:id='7' id='1'><x:a><mesh><vertex/></mesh></x:a>" TRIANGLE
               "</object><object xmlns='urn:other'><item/></object><x:item/></resources><build>"
               "<item x:transform='1 0' x:path='/gone' p:path='./3dmodel.model' "
               "objectid='1'/></build></model>");
    static const char relationships[] =
        "<Relationships xmlns='urn:opc'><Relationship Type='a/3dmodel' "
        "Target='./3D/../3D/3dmodel.model'/></Relationships>";
    assert_true(add_to_3mf("model.3mf", "_rels/.rels", relationships, strlen(relationships)));
    struct model model = load_file("model.3mf");
    assert_int_equal(model.drawn.counts[TRIANGLES], 1);
    assert_point(model.drawn.box.max, pvy_xyz(1, 2, 3), 0);
    model_free(&model);
}

#define NEEDING(extension, objects)                                                                \
    "<model xmlns:e='http://a/3dmanufacturing/" extension                                          \
    "/1' requiredextensions='e'><resources>" objects                                               \
    "</resources><build><item objectid='1'/></build></model>"

TEST(an_extension_that_adds_shape_leaves_the_mesh_and_a_warning) {
    static const char *const parts[][2] = {
        {"beam lattices",
         NEEDING("beamlattice",
                 "<object id='1'>" MESH(
                     "<triangle v1='0' v2='1' v3='2'/><e:beamlattice/>") "</object>")},
        {"boolean",
         NEEDING(
             "booleanoperations",
             "<object id='2'>" TRIANGLE "</object><object id='1'>"
             "<e:booleanshape objectid='2'><e:boolean objectid='2'/></e:booleanshape></object>")},
        {"displacements",
         NEEDING("displacement",
                 "<object id='1'><e:displacementmesh><e:vertex x='0' y='0' z='0'/>"
                 "<e:triangle v1='0' v2='0' v3='0'/></e:displacementmesh></object>")}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        write_part(parts[i][1]);
        struct model model = load_file("model.3mf");
        assert_int_equal(model.drawn.counts[TRIANGLES], 1);
        assert_int_equal(model.scene.asset.warnings.count, 1);
        assert_contains(model.scene.asset.warnings.items[0], parts[i][0]);
        model_free(&model);
    }
    write_part(NEEDING("beamlattice", "<object id='1'>" MESH("<e:beamlattice/>") "</object>"));
    assert_refused("model.3mf", "nothing to draw: beam lattices are not drawn");
}

static const struct {
    const char *cause, *text;
} refused[] = {
    {"cycle", MODEL(GROUP(1, 2) GROUP(2, 1), "objectid='1'")},
    {"refers to object 9", MODEL(GROUP(1, 9), "objectid='1'")},
    {"two objects have the id 1", MODEL(GROUP(1, 9) GROUP(1, 9), "objectid='1'")},
    {"line 1: a triangle uses vertex \"3\"",
     MODEL("<object id='1'>" MESH("<triangle v1='0' v2='1' v3='3'/>") "</object>", "objectid='1'")},
    {"twelve numbers", MODEL("", "objectid='1' transform='1 0 0'")},
    {"the part /3D/gone.model", MODEL("", "objectid='1' p:path='/3D/gone.model'")},
    {"extension urn:x/securecontent/2",
     "<model xmlns:b='urn:x/securecontent/2' requiredextensions='b'/>"},
    {"document type", "<!DOCTYPE model [<!ENTITY a 'b'>]><model/>"},
    {"nothing to draw", MODEL("<object id='1'>" MESH("") "</object>", "objectid='1'")},
};

TEST(bad_files_are_refused_with_their_cause) {
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        write_part(refused[i].text);
        assert_refused("model.3mf", refused[i].cause);
    }
    write_part("<model/>");
    zip_t *archive = zip_open("model.3mf", 0, NULL);
    zip_file_add(archive, "Metadata/plate_1.gcode", zip_source_buffer(archive, "G28", 3, 0), 0);
    zip_close(archive);
    assert_refused("model.3mf", "sliced file with G-code and no mesh");
}

// Each of `levels` objects holds `width` of the one below.
static void write_tower(int levels, int width) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    fputs("<model><resources><object id='0'>" TRIANGLE "</object>", stream);
    for (int level = 1; level <= levels; level++) {
        fprintf(stream, "<object id='%d'><components>", level);
        for (int i = 0; i < width; i++) {
            fprintf(stream, "<component objectid='%d'/>", level - 1);
        }
        fputs("</components></object>", stream);
    }
    fprintf(stream, "</resources><build><item objectid='%d'/></build></model>", levels);
    fclose(stream);
    write_part(text);
    free(text);
}

TEST(instances_stay_instances_and_are_counted_before_they_are_made) {
    write_tower(4, 10);
    struct model model = load_file("model.3mf");
    assert_true(model.scene.asset.meshes.count == 1 && model.drawn.counts[TRIANGLES] == 10000);
    model_free(&model);
    write_tower(8, 10);
    assert_refused("model.3mf", "limit of 10000000 instances");
    write_tower(900, 10);
    assert_refused("model.3mf", "limit of 1000000000 triangles");
    write_tower(999, 1);
    model = load_file("model.3mf");
    model_free(&model);
    write_tower(1000, 1);
    assert_refused("model.3mf", "deeper than the limit of 1000");
}

TEST(named_wrappers_make_no_nodes_in_a_group_that_is_merged) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    fputs("<model><resources><object id='0'>" TRIANGLE "</object>", stream);
    for (int level = 1; level <= 901; level++) {
        fprintf(stream, "<object id='%d' name='a'><components>", level);
        for (int i = 0; i < (level > 900 ? 1200 : 1); i++) {
            fprintf(stream, "<component objectid='%d' transform='1 0 0 0 1 0 0 0 1 1 0 0'/>",
                    level - 1);
        }
        fputs("</components></object>", stream);
    }
    fputs("</resources><build><item objectid='901'/></build></model>", stream);
    fclose(stream);
    write_part(text);
    free(text);
    struct model model = load_file("model.3mf");
    assert_in_range(model.scene.asset.nodes.capacity, 1, 10000);
    assert_point(model.drawn.box.max, pvy_xyz(902, 2, 3), 0);
    model_free(&model);
}

TEST(a_bomb_is_refused_before_it_is_inflated) {
    size_t size = (size_t)257 << 20;
    char *zeros = calloc(size, 1);
    assert_true(write_3mf("bomb.3mf", zeros, size, ZIP_CM_DEFLATE));
    free(zeros);
    assert_refused("bomb.3mf", "inflated over 200 times");
}

RUN_TESTS(CASE(what_is_in_a_foreign_namespace_is_passed_over),
          CASE(an_extension_that_adds_shape_leaves_the_mesh_and_a_warning),
          CASE(a_picture_that_is_named_twice_is_kept_once), CASE(units_and_transforms_are_read),
          CASE(properties_become_colors_and_textures), CASE(bad_files_are_refused_with_their_cause),
          CASE(instances_stay_instances_and_are_counted_before_they_are_made),
          CASE(named_wrappers_make_no_nodes_in_a_group_that_is_merged),
          CASE(a_bomb_is_refused_before_it_is_inflated))
