// FBX, Collada and the long tail, which Assimp reads in a child, pivotry-import.
#include "base/bytes.h"
#include "base/lines.h"
#include "base/path.h"
#include "formats/assimp/xml_text.h"
#include "formats/child.h"
#include "formats/gltf/gltf.h"

#include <ctype.h>
#include <stdio.h>

enum { FBX_VERSION_AT = 23, FBX_2011 = 7100, XML_HEAD_SIZE = 8192 };

static const child_program importer = {"pivotry-import", "Assimp", read_converted_gltf,
                                       "it belongs in the same folder as pivotry"};

static const char *extension_by_xml_root(span bytes) {
    char utf8[XML_HEAD_SIZE];
    const char *encoding = wide_xml_encoding(bytes);
    span text =
        encoding ? (span){utf8, utf8 + convert_to_utf8(bytes, encoding, utf8, sizeof utf8)} : bytes;
    span root = peek_word(xml_root_tag(text));
    if (span_is(root, "collada")) {
        return "dae";
    }
    if (span_among(root, "amf x3d")) {
        return span_is(root, "amf") ? "amf" : "x3d";
    }
    // XGL's root has too common a name to go by, unless the file would be refused otherwise.
    return encoding && span_is(root, "world") ? "xgl" : NULL;
}

// The extension of the formats whose content shows what they are, or null.
static const char *extension_by_content(const file_head *head) {
    span text = span_trimmed(without_byte_order_mark(head->bytes));
    if (span_begins(text, "kaydara fbx binary") || span_begins(text, "; fbx")) {
        return "fbx";
    }
    if (is_gltf_1(head)) {
        return span_begins(text, "gltf") ? "glb" : "gltf";
    }
    return extension_by_xml_root(head->bytes);
}

static bool recognize_imported(const file_head *head) {
    return extension_by_content(head) != NULL;
}

// 6100 for version 6.1, or 0 if the file does not say.
static double fbx_version(span bytes) {
    static const char key[] = "FBXVersion:";
    if (span_begins(bytes, "kaydara fbx binary")) {
        return span_length(bytes) >= FBX_VERSION_AT + 4 ? load_uint32(bytes.start + FBX_VERSION_AT)
                                                        : 0;
    }
    const char *found = memmem(bytes.start, span_length(bytes), key, strlen(key));
    double version = 0;
    // A number that the end of the bytes may have cut does not count.
    span rest = {found ? found + strlen(key) : bytes.end, bytes.end};
    return take_number(&rest, &version) && !span_is_empty(rest) ? version : 0;
}

static bool check_fbx_version(const reading *source) {
    double version = fbx_version(source->head.bytes);
    return !(version > 0 && version < FBX_2011) ||
           FAIL(source->why,
                "is FBX %.1f, from before 2011: save it as FBX 2011 or later, or as glTF. "
                "Autodesk's FBX Converter can update it",
                version / 1000);
}

static bool read_imported(reading *source) {
    struct asset *asset = source->asset;
    const char *by_content = extension_by_content(&source->head);
    char extension[sizeof asset->format];
    snprintf(extension, sizeof extension, "%s",
             by_content ? by_content : path_extension(source->path));
    for (char *at = extension; *at; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    snprintf(asset->format, sizeof asset->format, "%s",
             strcmp(extension, "glb") == 0 ? "gltf" : extension);
    // These have an up axis, in the file or in the specification, that Assimp respects.
    if (span_among(span_of(asset->format), "fbx dae zae 3ds x3d x3db lwo lws lxo ac ac3d acc "
                                           "amf ase blend gltf md2 md3 md5mesh ogex pmx")) {
        asset->up_source = UP_DECLARED;
    }
    return (strcmp(extension, "fbx") != 0 || check_fbx_version(source)) &&
           read_through_child(source, importer, extension);
}

const model_format assimp_format = {"",
                                    "fbx dae zae 3ds x x3d x3db lwo lws lxo ac ac3d acc amf ase "
                                    "b3d blend cob dxf iqm md2 md3 md5mesh mdl ms3d "
                                    "ndo nff ogex pmx q3o q3s sib smd ter xgl zgl",
                                    {0, 1, 0},
                                    UP_USUAL,
                                    recognize_imported,
                                    read_imported,
                                    true,
                                    read_imported};
