// Small FBX and Collada files as text. The only shape in
// them is the triangle with its corners at (1, 0, 0), (0, 2, 0) and (0, 0, 3).
#ifndef SUPPORT_IMPORTED_H
#define SUPPORT_IMPORTED_H

#define FBX_VECTOR(name, values) "P: \"" name "\", \"Vector3D\", \"\", \"\"," values "\n"

#define FBX_MODEL(id, name, properties)                                                            \
    "Model: " #id ", \"Model::" name "\", \"Mesh\" {\nProperties70: {\n" properties "}\n}\n"

#define FBX_LINK(child, parent) "C: \"OO\"," #child "," #parent "\n"

// Puts a model under a parent, or under 0 for the root, and gives it the triangle.
#define FBX_PLACE(model, parent) FBX_LINK(model, parent) FBX_LINK(1, model)

// The triangle is object 1.
void write_fbx(const char *path, const char *objects, const char *connections);

#define COLLADA_TRIANGLE "<instance_geometry url='#triangle'/>"

void write_collada(const char *path, const char *libraries, const char *nodes);

#endif
