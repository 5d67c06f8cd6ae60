#include "support/imported.h"

#include "support/testing.h"

void write_fbx(const char *path, const char *objects, const char *connections) {
    FILE *file = fopen(path, "w");
    REQUIRE(file, "cannot write %s", path);
    fprintf(file,
            "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
            "GlobalSettings: {\nProperties70: {\nP: \"TimeMode\", \"enum\", \"\", \"\",6\n}\n}\n"
            "Objects: {\nGeometry: 1, \"Geometry::\", \"Mesh\" {\n"
            "Vertices: *9 {\na: 1,0,0,0,2,0,0,0,3\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
            "%s}\nConnections: {\n%s}\n",
            objects, connections);
    fclose(file);
}

void write_collada(const char *path, const char *libraries, const char *nodes) {
    FILE *file = fopen(path, "w");
    REQUIRE(file, "cannot write %s", path);
    fprintf(
        file,
        "<COLLADA version='1.4.1'><library_geometries><geometry id='triangle'><mesh>"
        "<source id='p'><float_array id='a' count='9'>1 0 0 0 2 0 0 0 3</float_array>"
        "<technique_common><accessor source='#a' count='3' stride='3'><param name='X'/>"
        "<param name='Y'/><param name='Z'/></accessor></technique_common></source>"
        "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>"
        "<triangles count='1'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p>"
        "</triangles></mesh></geometry></library_geometries>%s"
        "<library_visual_scenes><visual_scene id='scene' name='Scene'>%s</visual_scene>"
        "</library_visual_scenes><scene><instance_visual_scene url='#scene'/></scene></COLLADA>",
        libraries, nodes);
    fclose(file);
}
