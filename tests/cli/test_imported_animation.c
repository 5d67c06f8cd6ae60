// The animations of the formats that Assimp reads. Each position is worked out from the file.
#include "support/imported.h"
#include "support/info.h"
#include "support/programs.h"
#include "support/testing.h"

// FBX counts 46,186,158,000 ticks in a second.
#define TWO_SECONDS "92372316000"
#define FOUR_SECONDS "184744632000"

#define FBX_TAKE(properties)                                                                       \
    "AnimationStack: 90, \"AnimStack::go\", \"\" {\nProperties70: {\n" properties "}\n}\n"         \
    "AnimationLayer: 91, \"AnimLayer::\", \"\" {\n}\n"

// Curve node N has curve N0, which has two keys.
#define FBX_CURVE(id, times, values)                                                               \
    "AnimationCurveNode: " #id ", \"AnimCurveNode::\", \"\" {\n}\n"                                \
    "AnimationCurve: " #id "0, \"AnimCurve::\", \"\" {\nKeyTime: *2 {\na: " times "\n}\n"          \
    "KeyValueFloat: *2 {\na: " values "\n}\n}\n"

#define FBX_DRIVE(id, target, property, component)                                                 \
    FBX_LINK(id, 91)                                                                               \
    "C: \"OP\"," #id "," #target ",\"" property "\"\n"                                             \
    "C: \"OP\"," #id "0," #id ",\"d|" component "\"\n"

// The node's rotation about Z goes from 0 to 120 degrees in two seconds, and so is 90 at 1.5.
static void write_turning_fbx(const char *properties) {
    char objects[1024];
    snprintf(objects, sizeof objects,
             FBX_MODEL(2, "part", "%s") FBX_TAKE("") FBX_CURVE(8, "0," TWO_SECONDS, "0,120"),
             properties);
    write_fbx("a.fbx", objects,
              FBX_PLACE(2, 0) FBX_LINK(91, 90) FBX_DRIVE(8, 2, "Lcl Rotation", "Z"));
}

TEST(an_fbx_take_has_its_name_and_its_seconds) {
    write_turning_fbx("");
    assert_clips("a.fbx", "go 2");
    assert_bounds("a.fbx", pvy_xyz(0, 0, 0), pvy_xyz(1, 2, 3));
    assert_bounds("a.fbx --animation go --time 1.5", pvy_xyz(-2, 0, 0), pvy_xyz(0, 1, 3));
}

TEST(fbx_pivots_and_fixed_rotations_apply_once) {
    const char *posed = "a.fbx --animation go --time 1.5";
    write_turning_fbx(FBX_VECTOR("RotationPivot", "1,0,0"));
    assert_bounds(posed, pvy_xyz(-1, -1, 0), pvy_xyz(1, 0, 3));
    assert_parts("a.fbx", "part");
    write_turning_fbx(FBX_VECTOR("Lcl Translation", "10,0,0") FBX_VECTOR("PreRotation", "0,0,90"));
    assert_bounds("a.fbx", pvy_xyz(8, 0, 0), pvy_xyz(10, 1, 3));
    assert_bounds(posed, pvy_xyz(9, -2, 0), pvy_xyz(10, 0, 3));
    // It is inverted, so it takes (x, y, z) to (x, z, -y).
    write_turning_fbx(FBX_VECTOR("PostRotation", "90,0,0"));
    assert_bounds("a.fbx", pvy_xyz(0, 0, -2), pvy_xyz(1, 3, 0));
    assert_bounds(posed, pvy_xyz(-3, 0, -2), pvy_xyz(0, 1, 0));
}

// The bone has the mesh's name. It was bound at x = 0 and saved at x = 4, and it holds the second
// corner only.
#define FBX_SKIN                                                                                   \
    FBX_MODEL(3, "part", FBX_VECTOR("Lcl Translation", "4,0,0"))                                   \
    "Deformer: 4, \"Deformer::\", \"Skin\" {\n}\nDeformer: 5, \"SubDeformer::\", \"Cluster\" {\n"  \
    "Indexes: *1 {\na: 1\n}\nWeights: *1 {\na: 1\n}\n"                                             \
    "Transform: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1\n}\n"                                    \
    "TransformLink: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1\n}\n}\n"
#define FBX_SKIN_LINKS FBX_LINK(4, 1) FBX_LINK(5, 4) FBX_LINK(3, 5)

TEST(an_fbx_skin_applies_only_in_a_clip) {
    write_fbx("a.fbx",
              FBX_MODEL(2, "part", FBX_VECTOR("GeometricTranslation", "0,10,0"))
                  FBX_SKIN FBX_TAKE("") FBX_CURVE(8, "0," TWO_SECONDS, "4,8"),
              FBX_PLACE(2, 0) FBX_LINK(3, 0) FBX_SKIN_LINKS FBX_LINK(91, 90)
                  FBX_DRIVE(8, 3, "Lcl Translation", "X"));
    assert_bounds("a.fbx", pvy_xyz(0, 10, 0), pvy_xyz(1, 12, 3));
    assert_bounds("a.fbx --animation go --time 1", pvy_xyz(0, 10, 0), pvy_xyz(6, 12, 3));
}

TEST(a_skeleton_that_rests_at_no_size_leaves_the_mesh_as_it_is) {
    write_fbx("a.fbx",
              FBX_MODEL(2, "mesh", "") FBX_MODEL(6, "pop", FBX_VECTOR("Lcl Scaling", "0,0,0"))
                  FBX_SKIN FBX_TAKE("") FBX_CURVE(8, "0," TWO_SECONDS, "0,1"),
              FBX_PLACE(2, 0) FBX_LINK(6, 0) FBX_LINK(3, 6) FBX_SKIN_LINKS FBX_LINK(91, 90)
                  FBX_DRIVE(8, 6, "Lcl Scaling", "X"));
    assert_bounds("a.fbx", pvy_xyz(0, 0, 0), pvy_xyz(1, 2, 3));
}

// Channel N has shape N0, which moves one corner.
#define FBX_SHAPE(id, corner, change)                                                              \
    "Deformer: " #id ", \"SubDeformer::shape" #id "\", \"BlendShapeChannel\" {\n}\n"               \
    "Geometry: " #id "0, \"Geometry::\", \"Shape\" {\nIndexes: *1 {\na: " #corner "\n}\n"          \
    "Vertices: *3 {\na: " change "\n}\nNormals: *3 {\na: 0,0,0\n}\n}\n"

static void write_morphing_fbx(const char *take_properties) {
    char objects[2048];
    snprintf(objects, sizeof objects,
             FBX_MODEL(2, "face", "") "Deformer: 3, \"Deformer::\", \"BlendShape\" {\n}\n" //
             FBX_SHAPE(4, 0, "8,0,0") FBX_SHAPE(5, 1, "0,4,0") FBX_TAKE("%s")
                 FBX_CURVE(7, "0," FOUR_SECONDS, "0,100") FBX_CURVE(8, "0," TWO_SECONDS, "0,100"),
             take_properties);
    write_fbx("a.fbx", objects,
              FBX_PLACE(2, 0) FBX_LINK(3, 1) FBX_LINK(4, 3) FBX_LINK(5, 3) FBX_LINK(40, 4)
                  FBX_LINK(50, 5) FBX_LINK(91, 90) FBX_DRIVE(7, 4, "DeformPercent", "DeformPercent")
                      FBX_DRIVE(8, 5, "DeformPercent", "DeformPercent"));
}

TEST(fbx_blend_shapes_each_keep_their_own_keys) {
    write_morphing_fbx("");
    assert_clips("a.fbx", "go 4");
    assert_bounds("a.fbx", pvy_xyz(0, 0, 0), pvy_xyz(1, 2, 3));
    assert_bounds("a.fbx --animation go --time 1", pvy_xyz(0, 0, 0), pvy_xyz(3, 4, 3));
    assert_bounds("a.fbx --animation go --time 3", pvy_xyz(0, 0, 0), pvy_xyz(7, 6, 3));
    // This take runs from the first second to the third.
    write_morphing_fbx("P: \"LocalStart\", \"KTime\", \"\", \"\",46186158000\n"
                       "P: \"LocalStop\", \"KTime\", \"\", \"\",138558474000\n");
    assert_clips("a.fbx", "go 2");
    assert_bounds("a.fbx --animation go --time 0", pvy_xyz(0, 0, 0), pvy_xyz(3, 4, 3));
    assert_bounds("a.fbx --animation go --time 2", pvy_xyz(0, 0, 0), pvy_xyz(7, 6, 3));
}

#define COLLADA_PAIR(id, values)                                                                   \
    "<source id='" id "'><float_array id='" id "s' count='2'>" values "</float_array>"             \
    "<technique_common><accessor source='#" id "s' count='2'><param name='X' type='float'/>"       \
    "</accessor></technique_common></source>"

#define COLLADA_ANIMATION(id, target, times, values)                                               \
    "<animation id='" id "'>" COLLADA_PAIR(id "t", times)                                          \
        COLLADA_PAIR(id "v", values) "<sampler id='" id "k'><input semantic='INPUT' source='#" id  \
                                     "t'/>"                                                        \
                                     "<input semantic='OUTPUT' source='#" id "v'/></sampler>"      \
                                     "<channel source='#" id "k' target='" target                  \
                                     "'/></animation>"

// Assimp keeps these two apart, since the second has two channels.
#define COLLADA_MOVERS                                                                             \
    "<library_animations>" COLLADA_ANIMATION(                                                      \
        "east", "one/place.X", "0 2",                                                              \
        "0 10") "<animation>" COLLADA_ANIMATION("north", "two/place.Y", "0 4", "0 20")             \
        COLLADA_ANIMATION("stay", "two/place.Z", "0 4", "0 0") "</animation>"                      \
                                                               "</library_animations>"

#define COLLADA_TWIN(id)                                                                           \
    "<node id='" id "' name='twin'><translate sid='place'>0 0 0</translate>" COLLADA_TRIANGLE      \
    "</node>"

TEST(collada_animations_play_together) {
    write_collada("a.dae", COLLADA_MOVERS, COLLADA_TWIN("one") COLLADA_TWIN("two"));
    assert_parts("a.dae", "twin,twin");
    assert_clips("a.dae", "Animation 0 4");
    assert_bounds("a.dae --animation 0 --time 1", pvy_xyz(0, 0, 0), pvy_xyz(6, 7, 3));
}

TEST(every_instance_of_a_collada_node_moves) {
    write_collada(
        "a.dae", COLLADA_MOVERS,
        COLLADA_TWIN(
            "one") "<node id='b'><translate>0 0 4</translate><instance_node url='#one'/></node>");
    assert_bounds("a.dae --animation 0 --time 1", pvy_xyz(5, 0, 0), pvy_xyz(6, 2, 7));
}

#define X_MATRIX(x_and_y) "1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, " x_and_y ", 0, 1;;"

// Each bone has an equal share of every corner, and bone N goes 6 N along X in the clip, from a
// rest that is 100 up. The mesh's own frame is elsewhere. X is left-handed, so Z comes out
// reversed.
static void write_skinned_x(int bone_count, const char *rate, const char *last_key) {
    FILE *file = fopen("a.x", "w");
    REQUIRE(file, "cannot write a.x");
    fprintf(file,
            "xof 0303txt 0032\n%s\nFrame body {\n"
            "FrameTransformMatrix { " X_MATRIX(
                "-50, 0") " }\n"
                          "Mesh { 3; 1;0;0;, 0;2;0;, 0;0;3;; 1; 3;0,1,2;;\n",
            rate);
    for (int i = 0; i < bone_count; i++) {
        fprintf(file, "SkinWeights { \"b%d\"; 3; 0,1,2; 1, 1, 1; " X_MATRIX("0, 0") " }\n", i);
    }
    fputs("}\n}\n", file);
    for (int i = 0; i < bone_count; i++) {
        fprintf(file, "Frame b%d { FrameTransformMatrix { " X_MATRIX("0, 100") " } }\n", i);
    }
    fputs("AnimationSet spread {\n", file);
    for (int i = 0; i < bone_count; i++) {
        fprintf(file, "Animation { { b%d } AnimationKey { 2; 2; 0;3;0, 0, 0;;, %s%d, 0, 0;;; } }\n",
                i, last_key, 6 * i);
    }
    fputs("}\n", file);
    fclose(file);
}

TEST(a_vertex_may_follow_many_bones) {
    write_skinned_x(11, "AnimTicksPerSecond { 10; }", "20;3;");
    assert_clips("a.x", "spread 2");
    assert_bounds("a.x", pvy_xyz(0, 100, -3), pvy_xyz(1, 102, 0));
    assert_bounds("a.x --animation spread --time 1", pvy_xyz(15, 0, -3), pvy_xyz(16, 2, 0));
}

TEST(a_missing_tick_rate_has_a_default) {
    write_skinned_x(1, "", "9600;3;");
    assert_clips("a.x", "spread 2");
    write_skinned_x(1, "AnimTicksPerSecond { 0; }", "50;3;");
    assert_clips("a.x", "spread 2");
}

TEST(a_key_that_is_not_finite_is_a_warning) {
    write_skinned_x(1, "", "50;3;1e9");
    assert_contains(run_pivotry(0, "info a.x")->err, "warning: an animation is damaged");
    assert_bounds("a.x --animation spread", pvy_xyz(0, 0, -3), pvy_xyz(1, 2, 0));
}

TEST(a_reference_pose_is_no_clip) {
    write_text("a.smd",
               "version 1\nnodes\n0 \"root\" -1\nend\nskeleton\ntime 0\n0 0 0 0 0 0 0\nend\n"
               "triangles\nskin\n0 1 0 0 0 0 1 0 0\n0 0 2 0 0 0 1 0 0\n"
               "0 0 0 3 0 0 1 0 0\nend\n");
    assert_clips("a.smd", "");
}

// Each frame is the first one, scaled. MD2 has Z up, so its Y comes out as -Z.
TEST(md2_frames_with_one_name_make_a_clip) {
    struct {
        int32_t header[17];
        uint16_t corners[6];
        struct md2_frame {
            float scale[3], offset[3];
            char name[16];
            uint8_t vertices[3][4];
        } frames[5];
    } file = {{0x32504449, 8, 1, 1, sizeof(struct md2_frame), 0, 3, 0, 1, 0, 5, 68, 68, 68, 80,
               sizeof file, sizeof file},
              {0, 1, 2},
              {{.name = "stand001"},
               {.name = "stand002"},
               {.name = "pain201"},
               {.name = "pain202"},
               {.name = "pain203"}}};
    for (int i = 0; i < 5; i++) {
        for (int axis = 0; axis < 3; axis++) {
            file.frames[i].scale[axis] = (float)(i + 1);
            file.frames[i].vertices[axis][axis] = 2;
        }
    }
    // Assimp wants the file to go on after its last frame.
    char bytes[sizeof file + 4] = {0};
    write_bytes("a.md2", memcpy(bytes, &file, sizeof file), sizeof bytes);
    assert_clips("a.md2", "stand 0.1,pain2 0.2");
    assert_bounds("a.md2", pvy_xyz(0, 0, -2), pvy_xyz(2, 2, 0));
    assert_bounds("a.md2 --animation pain2 --time 0.15", pvy_xyz(0, 0, -9), pvy_xyz(9, 9, 0));
}

// A 3DS chunk is an id, a size, its own bytes and then its chunks. This ends one that is at
// `start`.
static void put_chunk_around(char *bytes, size_t *size, size_t start, uint16_t id, const void *own,
                             size_t own_size) {
    size_t inner_size = *size - start;
    uint32_t total = (uint32_t)(6 + own_size + inner_size);
    memmove(bytes + start + 6 + own_size, bytes + start, inner_size);
    memcpy(bytes + start, &id, 2);
    memcpy(bytes + start + 2, &total, 4);
    memcpy(bytes + start + 6, own, own_size);
    *size = start + total;
}

// Each key turns on from the last, clockwise about an axis of the world: at one second the node has
// turned a quarter about X, and at two a quarter about Z as well. That takes (x, y, z) to (x, z,
// -y) and then to (z, -x, -y), which is (z, -y, x) once Y is up.
TEST(rotation_keys_in_3ds_add_up) {
    const float quarter = 1.5707964F;
    const struct __attribute__((packed)) {
        uint16_t count;
        float places[9];
    } vertices = {3, {1, 0, 0, 0, 2, 0, 0, 0, 3}};
    const struct __attribute__((packed)) {
        char unused[10];
        uint32_t count;
        struct __attribute__((packed)) {
            uint32_t frame;
            uint16_t flags;
            float angle, axis[3];
        } keys[3];
    } turns = {
        "", 3, {{0, 0, 0, {1, 0, 0}}, {30, 0, quarter, {1, 0, 0}}, {60, 0, quarter, {0, 0, 1}}}};
    char bytes[512];
    size_t size = 0;
    put_chunk_around(bytes, &size, size, 0x4110, &vertices, sizeof vertices);
    put_chunk_around(bytes, &size, size, 0x4120, (uint16_t[]){1, 0, 1, 2, 0}, 10);
    put_chunk_around(bytes, &size, 0, 0x4100, "", 0);
    put_chunk_around(bytes, &size, 0, 0x4000, "a", 2);
    put_chunk_around(bytes, &size, 0, 0x3d3d, "", 0);
    size_t keyframer = size;
    put_chunk_around(bytes, &size, size, 0xb010, "a\0\0\0\0\0\xff\xff", 8);
    put_chunk_around(bytes, &size, size, 0xb021, &turns, sizeof turns);
    put_chunk_around(bytes, &size, keyframer, 0xb002, "", 0);
    put_chunk_around(bytes, &size, keyframer, 0xb000, "", 0);
    put_chunk_around(bytes, &size, 0, 0x4d4d, "", 0);
    write_bytes("a.3ds", bytes, size);
    assert_clips("a.3ds", "Animation 0 2");
    assert_bounds("a.3ds --animation 0 --time 2", pvy_xyz(0, -2, 0), pvy_xyz(3, 0, 1));
}

RUN_TESTS(CASE(an_fbx_take_has_its_name_and_its_seconds),
          CASE(fbx_pivots_and_fixed_rotations_apply_once), CASE(an_fbx_skin_applies_only_in_a_clip),
          CASE(a_skeleton_that_rests_at_no_size_leaves_the_mesh_as_it_is),
          CASE(fbx_blend_shapes_each_keep_their_own_keys), CASE(collada_animations_play_together),
          CASE(every_instance_of_a_collada_node_moves), CASE(a_vertex_may_follow_many_bones),
          CASE(a_missing_tick_rate_has_a_default), CASE(a_key_that_is_not_finite_is_a_warning),
          CASE(a_reference_pose_is_no_clip), CASE(md2_frames_with_one_name_make_a_clip),
          CASE(rotation_keys_in_3ds_add_up))
