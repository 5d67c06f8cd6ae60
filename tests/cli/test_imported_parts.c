// The names, the hierarchy and the hidden parts of the formats that Assimp reads.
#include "support/imported.h"
#include "support/info.h"
#include "support/programs.h"
#include "support/testing.h"

#define AT(place) FBX_VECTOR("Lcl Translation", place)
#define HIDDEN "P: \"Visibility\", \"Visibility\", \"\", \"A\",0\n"
#define VISIBLE "P: \"Visibility\", \"Visibility\", \"\", \"A+\",1\n"
#define ON_ITS_OWN "P: \"Visibility Inheritance\", \"Visibility Inheritance\", \"\", \"\",0\n"

// A geometric transform moves the node's own mesh, and not its children.
TEST(fbx_pivots_and_root_are_no_parts) {
    write_fbx("a.fbx",
              FBX_MODEL(2, "body", AT("10,0,0") FBX_VECTOR("GeometricTranslation", "0,0,-7"))
                  FBX_MODEL(3, "left", AT("0,5,0")) FBX_MODEL(4, "right", "")
                      FBX_MODEL(5, "hat", FBX_VECTOR("PreRotation", "0,0,90")),
              FBX_PLACE(2, 0) FBX_PLACE(3, 2) FBX_PLACE(4, 2) FBX_PLACE(5, 0));
    assert_parts("a.fbx", "body(left,right),hat");
    assert_bounds("a.fbx", pvy_xyz(-2, 0, -7), pvy_xyz(11, 7, 3));
}

TEST(names_may_repeat_and_be_in_any_encoding) {
    write_fbx("a.fbx",
              FBX_MODEL(2, "Würfel", "") FBX_MODEL(3, "W\xfcrst", "") FBX_MODEL(4, "Würfel", ""),
              FBX_PLACE(2, 0) FBX_PLACE(3, 0) FBX_PLACE(4, 0));
    assert_parts("a.fbx", "Würfel,W?rst,Würfel");
}

TEST(a_collada_node_goes_by_its_name_or_else_its_id) {
    write_collada("a.dae", "",
                  "<node name='Car'><node id='n1' name='Wheel'>" COLLADA_TRIANGLE "</node>"
                  "<node><node id='n2'>" COLLADA_TRIANGLE "</node></node></node>");
    assert_parts("a.dae", "Car(Wheel,n2)");
}

TEST(a_made_up_root_gives_way_to_the_file_name) {
    write_text("a.nff", "p 3\n0 0 0\n1 0 0\n0 1 0\n");
    assert_parts("a.nff", "a.nff");
}

TEST(fbx_visibility_is_inherited_unless_a_child_opts_out) {
    const char *objects = FBX_MODEL(2, "shown", VISIBLE) FBX_MODEL(3, "hidden", HIDDEN AT("10,0,0"))
        FBX_MODEL(4, "heir", VISIBLE AT("0,20,0") FBX_VECTOR("PreRotation", "0,0,90"))
            FBX_MODEL(5, "rebel", ON_ITS_OWN AT("-10,0,30"));
    write_fbx("a.fbx", objects, FBX_PLACE(2, 0) FBX_PLACE(3, 0) FBX_PLACE(4, 3));
    assert_bounds("a.fbx", pvy_xyz(0, 0, 0), pvy_xyz(1, 2, 3));
    write_fbx("a.fbx", objects, FBX_PLACE(2, 0) FBX_PLACE(3, 0) FBX_PLACE(4, 3) FBX_PLACE(5, 3));
    assert_bounds("a.fbx", pvy_xyz(0, 0, 0), pvy_xyz(1, 2, 33));
}

TEST(an_fbx_file_that_hides_everything_still_opens) {
    write_fbx("a.fbx", FBX_MODEL(2, "hidden", HIDDEN), FBX_PLACE(2, 0));
    assert_bounds("a.fbx", pvy_xyz(0, 0, 0), pvy_xyz(1, 2, 3));
}

// Binary FBX: a record is its end, the count and size of its values, its name, and the values.
typedef struct binary_fbx {
    char bytes[4096];
    uint32_t size;
} binary_fbx;

static void put(binary_fbx *file, const void *bytes, size_t size) {
    REQUIRE(file->size + size <= sizeof file->bytes, "the file outgrows its buffer");
    memcpy(file->bytes + file->size, bytes, size);
    file->size += (uint32_t)size;
}

// `types` has FBX's letter for each value. An array is a pointer and a count.
static uint32_t begin_record(binary_fbx *file, const char *name, const char *types, ...) {
    uint32_t start = file->size;
    put(file, (uint32_t[]){0, (uint32_t)strlen(types), 0}, 12);
    put(file, &(uint8_t){(uint8_t)strlen(name)}, 1);
    put(file, name, strlen(name));
    uint32_t first_value = file->size;
    va_list values;
    va_start(values, types);
    for (const char *type = types; *type; type++) {
        put(file, type, 1);
        if (*type == 'S') {
            const char *text = va_arg(values, const char *);
            put(file, &(uint32_t){(uint32_t)strlen(text)}, 4);
            put(file, text, strlen(text));
        } else if (*type == 'D') {
            put(file, &(double){va_arg(values, double)}, 8);
        } else if (*type == 'I' || *type == 'L') {
            put(file, &(int64_t){va_arg(values, int)}, *type == 'I' ? 4 : 8);
        } else {
            const void *array = va_arg(values, const void *);
            uint32_t count = (uint32_t)va_arg(values, int);
            uint32_t size = count * (*type == 'd' ? 8 : 4);
            put(file, (uint32_t[]){count, 0, size}, 12);
            put(file, array, size);
        }
    }
    va_end(values);
    memcpy(file->bytes + start + 8, &(uint32_t){file->size - first_value}, 4);
    memcpy(file->bytes + start, &file->size, 4);
    return start;
}

// Only for a record with others in it.
static void end_record(binary_fbx *file, uint32_t start) {
    put(file, (char[13]){0}, 13);
    memcpy(file->bytes + start, &file->size, 4);
}

static void put_model(binary_fbx *file, int id, double visibility, int inherits, double x) {
    uint32_t model = begin_record(file, "Model", "LSS", id, "part", "Mesh");
    uint32_t properties = begin_record(file, "Properties70", "");
    begin_record(file, "P", "SSSSD", "Visibility", "Visibility", "", "A", visibility);
    begin_record(file, "P", "SSSSI", "Visibility Inheritance", "Visibility Inheritance", "", "",
                 inherits);
    begin_record(file, "P", "SSSSDDD", "Lcl Translation", "Lcl Translation", "", "A", x, 0., 0.);
    end_record(file, properties);
    end_record(file, model);
}

TEST(binary_fbx_hides_as_text_does) {
    binary_fbx file = {0};
    put(&file, "Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0", 27);
    uint32_t section = begin_record(&file, "FBXHeaderExtension", "");
    begin_record(&file, "FBXVersion", "I", 7400);
    end_record(&file, section);
    section = begin_record(&file, "Objects", "");
    uint32_t geometry = begin_record(&file, "Geometry", "LSS", 1, "", "Mesh");
    begin_record(&file, "Vertices", "d", (double[]){1, 0, 0, 0, 2, 0, 0, 0, 3}, 9);
    begin_record(&file, "PolygonVertexIndex", "i", (int32_t[]){0, 1, -3}, 3);
    end_record(&file, geometry);
    put_model(&file, 2, 1, 1, 0);
    put_model(&file, 3, 0, 1, -10);
    put_model(&file, 4, 1, 1, 100);
    put_model(&file, 5, 1, 0, 15);
    end_record(&file, section);
    section = begin_record(&file, "Connections", "");
    for (int id = 2; id <= 5; id++) {
        begin_record(&file, "C", "SLL", "OO", id, id > 3 ? 3 : 0);
        begin_record(&file, "C", "SLL", "OO", 1, id);
    }
    end_record(&file, section);
    put(&file, (char[13]){0}, 13);
    write_bytes("a.fbx", file.bytes, file.size);
    assert_bounds("a.fbx", pvy_xyz(0, 0, 0), pvy_xyz(6, 2, 3));
}

static int alpha_with_transparency(const char *transparency) {
    char text[512];
    snprintf(text, sizeof text,
             "AC3Db\nMATERIAL \"a\" rgb 1 0 0 amb 0 0 0 emis 0 0 0 spec 0 0 0 shi 0 trans %s\n"
             "OBJECT world\nkids 1\nOBJECT poly\nnumvert 4\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n"
             "numsurf 1\nSURF 0x0\nmat 0\nrefs 4\n0 0 0\n1 0 0\n2 0 0\n3 0 0\nkids 0\n",
             transparency);
    write_text("a.ac", text);
    run_pivotry(0, "render a.ac -o a.png --view front --size 32");
    picture image = load_png("a.png");
    int alpha = pixel_at(&image, 10, 12).a;
    free(image.pixels);
    return alpha;
}

TEST(a_material_that_would_be_invisible_is_opaque) {
    assert_in_range(alpha_with_transparency("0.75"), 62, 66);
    assert_int_equal(alpha_with_transparency("1"), 255);
}

RUN_TESTS(CASE(fbx_pivots_and_root_are_no_parts), CASE(names_may_repeat_and_be_in_any_encoding),
          CASE(a_collada_node_goes_by_its_name_or_else_its_id),
          CASE(a_made_up_root_gives_way_to_the_file_name),
          CASE(fbx_visibility_is_inherited_unless_a_child_opts_out),
          CASE(an_fbx_file_that_hides_everything_still_opens), CASE(binary_fbx_hides_as_text_does),
          CASE(a_material_that_would_be_invisible_is_opaque))
