#include "support/squares.h"

#include "support/programs.h"
#include "support/testing.h"

static FILE *create(const char *path) {
    FILE *file = fopen(path, "w");
    REQUIRE(file, "cannot write %s", path);
    return file;
}

#define IMAGE(name) "<image id='" name "-image'><init_from>" name ".png</init_from></image>"
#define SAMPLER(name)                                                                              \
    "<newparam sid='" name "-surface'><surface type='2D'><init_from>" name "-image</init_from>"    \
    "</surface></newparam><newparam sid='" name "'><sampler2D><source>" name "-surface</source>"   \
    "</sampler2D></newparam>"

void write_collada_square(const char *path, const char *material_name, const char *shading) {
    FILE *file = create(path);
    fputs("<COLLADA version='1.4.1'><library_images>" IMAGE("base") IMAGE("mask"), file);
    fputs("</library_images><library_effects><effect id='effect'><profile_COMMON>", file);
    fputs(SAMPLER("base") SAMPLER("mask"), file);
    fprintf(file,
            "<technique sid='common'>%s</technique></profile_COMMON></effect></library_effects>"
            "<library_materials><material id='paint' name='%s'><instance_effect url='#effect'/>"
            "</material></library_materials><library_geometries><geometry id='square'><mesh>"
            "<source id='p'><float_array id='a' count='12'>0 0 0 1 0 0 1 1 0 0 1 0</float_array>"
            "<technique_common><accessor source='#a' count='4' stride='3'><param name='X'/>"
            "<param name='Y'/><param name='Z'/></accessor></technique_common></source>"
            "<source id='t'><float_array id='b' count='8'>0 0 1 0 1 1 0 1</float_array>"
            "<technique_common><accessor source='#b' count='4' stride='2'><param name='S'/>"
            "<param name='T'/></accessor></technique_common></source>"
            "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>"
            "<triangles count='2' material='slot'><input semantic='VERTEX' source='#v' offset='0'/>"
            "<input semantic='TEXCOORD' source='#t' offset='0' set='1'/><p>0 1 2 0 2 "
            "3</p></triangles></mesh>"
            "</geometry></library_geometries><library_visual_scenes><visual_scene id='scene'><node>"
            "<instance_geometry url='#square'><bind_material><technique_common>"
            "<instance_material symbol='slot' target='#paint'/></technique_common></bind_material>"
            "</instance_geometry></node></visual_scene></library_visual_scenes>"
            "<scene><instance_visual_scene url='#scene'/></scene></COLLADA>",
            shading, material_name);
    fclose(file);
}

#define BY_CORNER                                                                                  \
    "MappingInformationType: \"ByPolygonVertex\"\nReferenceInformationType: \"Direct\"\n"
#define LAYER(kind) "LayerElement: {\nType: \"LayerElement" kind "\"\nTypedIndex: 0\n}\n"

static void write_fbx_geometry(FILE *file, const char *colors) {
    fputs(
        "Geometry: 1, \"Geometry::\", \"Mesh\" {\nVertices: *12 {\na: 0,0,0,1,0,0,1,1,0,0,1,0\n}\n"
        "PolygonVertexIndex: *4 {\na: 0,1,2,-4\n}\n"
        "LayerElementUV: 0 {\n" BY_CORNER "UV: *8 {\na: 0,0,1,0,1,1,0,1\n}\n}\n"
        "LayerElementMaterial: 0 {\nMappingInformationType: \"AllSame\"\n"
        "ReferenceInformationType: \"IndexToDirect\"\nMaterials: *1 {\na: 0\n}\n}\n",
        file);
    if (colors) {
        fprintf(file, "LayerElementColor: 0 {\n" BY_CORNER "Colors: *16 {\na: %s\n}\n}\n", colors);
    }
    fprintf(file, "Layer: 0 {\n" LAYER("UV") LAYER("Material") "%s}\n}\n",
            colors ? LAYER("Color") : "");
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

void write_fbx_square(const char *path, fbx_square square) {
    FILE *file = create(path);
    fprintf(file,
            "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
            "GlobalSettings: {\nProperties70: {\n%s}\n}\nObjects: {\n",
            or_empty(square.settings));
    write_fbx_geometry(file, square.vertex_colors);
    fprintf(file,
            "Model: 2, \"Model::square\", \"Mesh\" {\n}\n"
            "Material: 3, \"Material::paint\", \"\" {\nProperties70: {\n%s}\n}\n"
            "Texture: 4, \"Texture::\", \"\" {\nRelativeFilename: \"base.png\"\n"
            "Properties70: {\n%s}\n}\n"
            "Texture: 5, \"Texture::\", \"\" {\nRelativeFilename: \"mask.png\"\n}\n"
            "}\nConnections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n%s%s",
            or_empty(square.material), or_empty(square.base_map),
            square.material ? "C: \"OO\",3,2\n" : "",
            square.base_map ? "C: \"OP\",4,3,\"DiffuseColor\"\n" : "");
    if (square.mask_use) {
        fprintf(file, "C: \"OP\",5,3,\"%s\"\n", square.mask_use);
    }
    fputs("}\n", file);
    fclose(file);
}

void write_amf_square(const char *path, const char *tag, const char *in_root,
                      const char *in_triangle) {
    FILE *file = create(path);
    fprintf(file, "<?xml version='1.0'?>\n<!-- <a unit='foot'> -->\n<amf %s>%s", tag, in_root);
    fputs("<object id='0'><mesh><vertices>", file);
    for (int i = 0; i < 4; i++) {
        fprintf(file, "<vertex><coordinates><x>%d</x><y>0</y><z>%d</z></coordinates></vertex>",
                i % 2, i / 2);
    }
    fprintf(file,
            "</vertices><volume><triangle><v1>0</v1><v2>1</v2><v3>3</v3></triangle><triangle>%s"
            "<v1>0</v1><v2>3</v2><v3>2</v3></triangle></volume></mesh></object></amf>",
            in_triangle);
    fclose(file);
}

void write_quarters(const char *path, const rgba8 colors[4]) {
    enum { SIDE = 32 };
    rgba8 pixels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        pixels[i] = colors[i / SIDE / (SIDE / 2) * 2 + i % SIDE / (SIDE / 2)];
    }
    assert_true(write_picture(&(picture){SIDE, SIDE, pixels}, PICTURE_PNG, path, &(failure){0}));
}

// The pixels lie off the diagonal, the left ones above it and the right ones below, and stay inside
// a quarter of a texture that repeats twice.
const char *assert_quarters(const char *arguments, const rgba8 wanted[4]) {
    static const int places[4][2] = {{8, 8}, {56, 24}, {8, 40}, {56, 56}};
    char command[256];
    snprintf(command, sizeof command, "render %s -o a.png --view front --size 64", arguments);
    const char *printed = run_pivotry(0, command)->err;
    picture image = load_png("a.png");
    for (int i = 0; i < 4; i++) {
        rgba8 pixel = pixel_at(&image, places[i][0], places[i][1]);
        assert_color(wanted[i].a ? pixel : (rgba8){0, 0, 0, pixel.a}, wanted[i], 20);
    }
    free(image.pixels);
    return printed;
}

const char *assert_square(const char *arguments, rgba8 wanted) {
    return assert_quarters(arguments, (rgba8[]){wanted, wanted, wanted, wanted});
}
