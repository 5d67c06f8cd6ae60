#include "models.h"

#include "pivotry/vector.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

FILE *create_model(const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        exit(1);
    }
    return file;
}

void close_model(FILE *file) {
    if (ferror(file) || fclose(file) != 0) {
        perror("bench");
        exit(1);
    }
}

typedef struct ring {
    int rows, vertex_count, triangle_count;
    float (*positions)[3];
    FILE *file;
} ring;

static void place_vertices(const ring *torus, int variant) {
    int columns = 2 * torus->rows;
    for (int row = 0, i = 0; row < torus->rows; row++) {
        for (int column = 0; column < columns; column++, i++) {
            double around = 2 * PVY_PI * column / columns;
            double across = 2 * PVY_PI * row / torus->rows;
            double thickness = 0.4 + 0.04 * sin(9 * around + variant) * cos(7 * across);
            torus->positions[i][0] = (float)((1 + thickness * cos(across)) * cos(around));
            torus->positions[i][1] = (float)((1 + thickness * cos(across)) * sin(around));
            torus->positions[i][2] = (float)(thickness * sin(across));
        }
    }
}

static int vertex_at(const ring *torus, int corner) {
    static const int steps[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    int columns = 2 * torus->rows;
    int cell = corner / 6;
    return (cell / columns + steps[corner % 6][0]) % torus->rows * columns +
           (cell + steps[corner % 6][1]) % columns;
}

static void write_binary_stl(const ring *torus) {
    static const char zeros[80];
    fwrite(zeros, 80, 1, torus->file);
    fwrite(&torus->triangle_count, 4, 1, torus->file);
    for (int corner = 0; corner < 3 * torus->triangle_count; corner++) {
        fwrite(zeros, 1, corner % 3 == 0 ? 12 : 0, torus->file);
        fwrite(torus->positions[vertex_at(torus, corner)], 12, 1, torus->file);
        fwrite(zeros, 1, corner % 3 == 2 ? 2 : 0, torus->file);
    }
}

static void write_ascii_stl(const ring *torus) {
    fputs("solid ring\n", torus->file);
    for (int corner = 0; corner < 3 * torus->triangle_count; corner++) {
        const float *at = torus->positions[vertex_at(torus, corner)];
        fprintf(torus->file, "%s      vertex %e %e %e\n%s",
                corner % 3 == 0
                    ? "  facet normal 0.000000e+00 0.000000e+00 1.000000e+00\n    outer loop\n"
                    : "",
                (double)at[0], (double)at[1], (double)at[2],
                corner % 3 == 2 ? "    endloop\n  endfacet\n" : "");
    }
    fputs("endsolid ring\n", torus->file);
}

static void write_vertex_lines(const ring *torus, const char *word) {
    for (int i = 0; i < torus->vertex_count; i++) {
        const float *at = torus->positions[i];
        fprintf(torus->file, "%s%f %f %f\n", word, (double)at[0], (double)at[1], (double)at[2]);
    }
}

static void write_lines(const ring *torus, const char *vertex_word, const char *face_word,
                        int first) {
    write_vertex_lines(torus, vertex_word);
    for (int corner = 0; corner < 3 * torus->triangle_count; corner += 3) {
        fprintf(torus->file, "%s %d %d %d\n", face_word, vertex_at(torus, corner) + first,
                vertex_at(torus, corner + 1) + first, vertex_at(torus, corner + 2) + first);
    }
}

static void write_obj(const ring *torus) {
    write_lines(torus, "v ", "f", 1);
}

// The positions, and then the indices, with `lead` bytes of 3 before each triangle's.
static void write_arrays(const ring *torus, size_t lead) {
    fwrite(torus->positions, 12, (size_t)torus->vertex_count, torus->file);
    for (int corner = 0; corner < 3 * torus->triangle_count; corner++) {
        fwrite("\3", 1, corner % 3 == 0 ? lead : 0, torus->file);
        fwrite(&(int32_t){vertex_at(torus, corner)}, 4, 1, torus->file);
    }
}

static void write_ply_header(const ring *torus, const char *encoding, int faces) {
    fprintf(torus->file,
            "ply\nformat %s 1.0\nelement vertex %d\nproperty float x\nproperty float y\nproperty "
            "float z\n"
            "element face %d\nproperty list uchar int vertex_indices\nend_header\n",
            encoding, torus->vertex_count, faces);
}

static void write_ply(const ring *torus) {
    write_ply_header(torus, "binary_little_endian", torus->triangle_count);
    write_arrays(torus, 1);
}

static void write_points(const ring *torus) {
    write_ply_header(torus, "binary_little_endian", 0);
    fwrite(torus->positions, 12, (size_t)torus->vertex_count, torus->file);
}

static void write_ascii_ply(const ring *torus) {
    write_ply_header(torus, "ascii", torus->triangle_count);
    write_lines(torus, "", "3", 0);
}

static void write_off(const ring *torus) {
    fprintf(torus->file, "OFF\n%d %d 0\n", torus->vertex_count, torus->triangle_count);
    write_lines(torus, "", "3", 0);
}

static void write_xyz(const ring *torus) {
    write_vertex_lines(torus, "");
}

static void write_pcd(const ring *torus) {
    fprintf(torus->file,
            "VERSION 0.7\nFIELDS x y z\nSIZE 4 4 4\nTYPE F F F\nCOUNT 1 1 1\nWIDTH %d\nHEIGHT 1\n"
            "POINTS %d\nDATA binary\n",
            torus->vertex_count, torus->vertex_count);
    fwrite(torus->positions, 12, (size_t)torus->vertex_count, torus->file);
}

// Version 1.2 with point format 0, and only the fields that place the points.
static void write_las(const ring *torus) {
    enum { SIZE = 227, RECORD_SIZE = 20, COUNT_AT = 107, SCALES_AT = 131 };
    const double step = 1e-6;
    uint8_t header[SIZE] = {
        'L', 'A', 'S', 'F', [24] = 1, 2, [94] = SIZE, [96] = SIZE, [105] = RECORD_SIZE};
    memcpy(header + COUNT_AT, &torus->vertex_count, 4);
    memcpy(header + SCALES_AT, (double[]){step, step, step}, 3 * sizeof step);
    fwrite(header, SIZE, 1, torus->file);
    for (int i = 0; i < torus->vertex_count; i++) {
        int32_t record[RECORD_SIZE / 4] = {0};
        for (int axis = 0; axis < 3; axis++) {
            record[axis] = (int32_t)lround((double)torus->positions[i][axis] / step);
        }
        fwrite(record, RECORD_SIZE, 1, torus->file);
    }
}

static void write_splats(const ring *torus) {
    static const float scales[3] = {0.01F, 0.01F, 0.01F};
    static const uint8_t color_and_rotation[8] = {200, 120, 40, 255, 255, 128, 128, 128};
    for (int i = 0; i < torus->vertex_count; i++) {
        fwrite(torus->positions[i], 12, 1, torus->file);
        fwrite(scales, sizeof scales, 1, torus->file);
        fwrite(color_and_rotation, sizeof color_and_rotation, 1, torus->file);
    }
}

// The model part, laid out as slicers do.
static void write_3mf_part(const ring *torus) {
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<model unit=\"millimeter\" "
          "xmlns=\"http://schemas.microsoft.com/3dmanufacturing/core/2015/02\">\n"
          " <resources>\n  <object id=\"1\" type=\"model\">\n   <mesh>\n    <vertices>\n",
          torus->file);
    for (int i = 0; i < torus->vertex_count; i++) {
        const float *at = torus->positions[i];
        fprintf(torus->file, "     <vertex x=\"%.9g\" y=\"%.9g\" z=\"%.9g\"/>\n", (double)at[0],
                (double)at[1], (double)at[2]);
    }
    fputs("    </vertices>\n    <triangles>\n", torus->file);
    for (int corner = 0; corner < 3 * torus->triangle_count; corner += 3) {
        fprintf(torus->file, "     <triangle v1=\"%d\" v2=\"%d\" v3=\"%d\"/>\n",
                vertex_at(torus, corner), vertex_at(torus, corner + 1),
                vertex_at(torus, corner + 2));
    }
    fputs("    </triangles>\n   </mesh>\n  </object>\n </resources>\n <build>\n  <item "
          "objectid=\"1\"/>\n </build>\n</model>\n",
          torus->file);
}

// Turns the part at that path into a package.
static void pack_3mf(const char *path) {
    static const char relationships[] =
        "<Relationships "
        "xmlns=\"http://schemas.openxmlformats.org/package/2006/relationships\"><Relationship "
        "Target=\"/3D/3dmodel.model\" "
        "Id=\"a\" "
        "Type=\"http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel\"/></Relationships>";
    zip_t *archive = rename(path, "part.model") == 0 ? zip_open(path, ZIP_CREATE, NULL) : NULL;
    if (!archive ||
        zip_file_add(archive, "3D/3dmodel.model", zip_source_file(archive, "part.model", 0, 0), 0) <
            0 ||
        zip_set_file_compression(archive, 0, ZIP_CM_DEFLATE, 6) != 0 ||
        zip_file_add(archive, "_rels/.rels",
                     zip_source_buffer(archive, relationships, sizeof relationships - 1, 0),
                     0) < 0 ||
        zip_close(archive) != 0) {
        exit(1);
    }
    remove("part.model");
}

static void write_glb(const ring *torus) {
    enum { JSON_SIZE = 1024 };
    int sizes[2] = {12 * torus->vertex_count, 12 * torus->triangle_count};
    char json[JSON_SIZE];
    snprintf(json, sizeof json,
             "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":["
             "{\"mesh\":0}],"
             "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"indices\":1}]}],"
             "\"buffers\":[{\"byteLength\":%d}],"
             "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%d},{\"buffer\":0,\"byteOffset\":%d,"
             "\"byteLength\":%d}],"
             "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":%d,\"type\":"
             "\"VEC3\",\"min\":[-1.44,-1.44,-0.44],\"max\":[1.44,1.44,0.44]},"
             "{\"bufferView\":1,\"componentType\":5125,\"count\":%d,\"type\":\"SCALAR\"}]}",
             sizes[0] + sizes[1], sizes[0], sizes[0], sizes[1], torus->vertex_count,
             3 * torus->triangle_count);
    fputs("glTF", torus->file);
    fwrite((int32_t[]){2, 28 + JSON_SIZE + sizes[0] + sizes[1], JSON_SIZE}, 4, 3, torus->file);
    fprintf(torus->file, "JSON%-*s", JSON_SIZE, json);
    fwrite(&(int32_t){sizes[0] + sizes[1]}, 4, 1, torus->file);
    fwrite("BIN", 4, 1, torus->file);
    write_arrays(torus, 0);
}

void write_ring(const char *path, ring_format format, int triangles, int variant) {
    static void (*const writers[])(const ring *) = {
        write_binary_stl, write_ascii_stl, write_obj,   write_ply,    write_ascii_ply,
        write_glb,        write_3mf_part,  write_off,   write_points, write_xyz,
        write_pcd,        write_las,       write_splats};
    int rows = (int)lround(sqrt(triangles / 4.0));
    ring torus = {rows, 2 * rows * rows, 4 * rows * rows,
                  calloc((size_t)rows * (size_t)rows, 2 * sizeof(float[3])), create_model(path)};
    if (!torus.positions) {
        exit(1);
    }
    place_vertices(&torus, variant);
    writers[format](&torus);
    close_model(torus.file);
    free(torus.positions);
    if (format == THREE_MF) {
        pack_3mf(path);
    }
}

void write_nodes(FILE *file, int count) {
    fputs("{\"asset\":{\"version\":\"2.0\"},\"meshes\":[{\"primitives\":[{\"attributes\":{"
          "\"POSITION\":0}}]}],"
          "\"accessors\":[{\"bufferView\":0,\"componentType\":5121,\"count\":3,\"type\":\"VEC3\"}],"
          "\"bufferViews\":[{\"buffer\":0,\"byteLength\":9}],"
          "\"buffers\":[{\"byteLength\":9,\"uri\":\"data:;base64,AAAAAQAAAAEA\"}],\"nodes\":[",
          file);
    for (int i = 0; i < count; i++) {
        fprintf(file, "%s{\"mesh\":0,\"translation\":[%d,%d,0]}", i ? "," : "", i % 316, i / 316);
    }
    fputs("]}", file);
}
