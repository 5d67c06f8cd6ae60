// From a tessellated document to records.
#include "formats/cad/records.h"
#include "import/cad/document.h"

#include <BRepAdaptor_Curve.hxx>
#include <BRep_Tool.hxx>
#include <GCPnts_TangentialDeflection.hxx>
#include <RWMesh_FaceIterator.hxx>
#include <TDataStd_Name.hxx>
#include <TopExp_Explorer.hxx>
#include <TopTools_DataMapOfShapeInteger.hxx>
#include <TopoDS.hxx>
#include <XCAFDoc_ColorTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>
#include <XCAFPrs_DocumentExplorer.hxx>

#include <array>
#include <map>
#include <tuple>
#include <vector>

namespace {

template <typename item> void put(FILE *stream, const std::vector<item> &items) {
    if (!items.empty()) {
        fwrite(items.data(), sizeof(item), items.size(), stream);
    }
}

template <typename item> uint32_t count_of(const std::vector<item> &items) {
    return static_cast<uint32_t>(items.size());
}

struct shape_range {
    uint32_t first, count;
};

struct shape_arrays {
    std::vector<cad_face> faces;
    std::vector<cad_boundary> boundaries;
    std::vector<cad_vertex> vertices;
    std::vector<uint32_t> triangles, lines;
    std::vector<TopoDS_Face> sources;           // Of the faces.
    TopTools_DataMapOfShapeInteger edge_owners; // The first face that has each edge.
};

std::array<float, 4> color_of(const XCAFPrs_Style &style) {
    const NCollection_Vec4<float> color =
        style.IsSetColorSurf() ? style.GetColorSurfRGBA() : NCollection_Vec4<float>(0);
    return {color.r(), color.g(), color.b(), color.a()};
}

void add_vertex(shape_arrays &shape, const gp_Pnt &point, const gp_XYZ &normal) {
    shape.vertices.push_back(
        {{point.X(), point.Y(), point.Z()}, {normal.X(), normal.Y(), normal.Z()}});
}

void add_boundaries(shape_arrays &shape, const TopoDS_Face &face) {
    const uint32_t number = count_of(shape.sources);
    for (TopExp_Explorer edges(face, TopAbs_EDGE); edges.More(); edges.Next()) {
        const TopoDS_Edge &edge = TopoDS::Edge(edges.Current());
        const int *owner = shape.edge_owners.Seek(edge);
        if (owner == nullptr) {
            shape.edge_owners.Bind(edge, static_cast<int>(number));
        } else if (const auto other = static_cast<uint32_t>(*owner); other != number) {
            const bool is_seam =
                BRep_Tool::Continuity(edge, face, shape.sources[other]) == GeomAbs_CN;
            shape.boundaries.push_back({{other, number}, is_seam ? 1U : 0U});
        }
    }
    shape.sources.push_back(face);
}

void add_face(shape_arrays &shape, const RWMesh_FaceIterator &face, const XCAFPrs_Style &style) {
    const int first = static_cast<int>(shape.vertices.size()) - face.NodeLower();
    for (int node = face.NodeLower(); node <= face.NodeUpper(); node++) {
        add_vertex(shape, face.NodeTransformed(node),
                   face.HasNormals() ? face.NormalTransformed(node).XYZ() : gp_XYZ());
    }
    for (int triangle = face.ElemLower(); triangle <= face.ElemUpper(); triangle++) {
        for (int corner = 1; corner <= 3; corner++) {
            shape.triangles.push_back(
                static_cast<uint32_t>(first + face.TriangleOriented(triangle)(corner)));
        }
    }
    const auto [red, green, blue, alpha] = color_of(style);
    shape.faces.push_back({{red, green, blue, alpha}, static_cast<uint32_t>(face.NbTriangles())});
    add_boundaries(shape, face.Face());
}

void add_curve(shape_arrays &shape, const TopoDS_Edge &edge) {
    if (!BRep_Tool::IsGeometric(edge)) {
        return;
    }
    const GCPnts_TangentialDeflection points(BRepAdaptor_Curve(edge), 0.1, Precision::Infinite());
    for (int i = 1; i <= points.NbPoints(); i++) {
        if (i > 1) {
            shape.lines.insert(shape.lines.end(),
                               {count_of(shape.vertices) - 1, count_of(shape.vertices)});
        }
        add_vertex(shape, points.Value(i), gp_XYZ());
    }
}

// The solid that each face belongs to, numbered from 1.
TopTools_DataMapOfShapeInteger number_solids(const TopoDS_Shape &part) {
    TopTools_DataMapOfShapeInteger numbers;
    int number = 0;
    for (TopExp_Explorer solids(part, TopAbs_SOLID); solids.More(); solids.Next()) {
        number++;
        for (TopExp_Explorer faces(solids.Current(), TopAbs_FACE); faces.More(); faces.Next()) {
            numbers.Bind(faces.Current(), number);
        }
    }
    return numbers;
}

// A colour on one placement of a part wins over those of its faces.
std::map<int, shape_arrays> gather_shapes(const XCAFPrs_DocumentNode &node, bool is_recolored,
                                          bool with_curves) {
    std::map<int, shape_arrays> shapes;
    const TopoDS_Shape part = XCAFDoc_ShapeTool::GetShape(node.RefLabel).Located(TopLoc_Location());
    const TopTools_DataMapOfShapeInteger solids = number_solids(part);
    for (RWMesh_FaceIterator face(node.RefLabel, TopLoc_Location(), true, node.Style); face.More();
         face.Next()) {
        const int *solid = solids.Seek(face.Face());
        if (face.FaceStyle().IsVisible()) {
            add_face(shapes[solid != nullptr ? *solid : 0], face,
                     is_recolored ? node.Style : face.FaceStyle());
        }
    }
    for (TopExp_Explorer edges(part, TopAbs_EDGE); with_curves && edges.More(); edges.Next()) {
        add_curve(shapes[0], TopoDS::Edge(edges.Current()));
    }
    return shapes;
}

void put_shape(FILE *stream, const shape_arrays &shape) {
    const cad_shape counts = {count_of(shape.faces), count_of(shape.boundaries),
                              count_of(shape.vertices), count_of(shape.triangles) / 3,
                              count_of(shape.lines) / 2};
    fwrite(&counts, sizeof counts, 1, stream);
    put(stream, shape.faces);
    put(stream, shape.boundaries);
    put(stream, shape.vertices);
    put(stream, shape.triangles);
    put(stream, shape.lines);
}

TCollection_AsciiString name_of(const TDF_Label &label) {
    Handle(TDataStd_Name) name;
    return label.FindAttribute(TDataStd_Name::GetID(), name) ? TCollection_AsciiString(name->Get())
                                                             : TCollection_AsciiString();
}

// A placement's own name is mostly a serial number, so the part's comes first.
void put_node(FILE *stream, const XCAFPrs_DocumentNode &node, int depth, shape_range shapes) {
    const auto name = name_of(name_of(node.RefLabel).IsEmpty() ? node.Label : node.RefLabel);
    cad_node record = {{},
                       static_cast<uint32_t>(depth),
                       static_cast<uint32_t>(name.Length()),
                       shapes.first,
                       shapes.count};
    for (int i = 0; i < 12; i++) {
        record.rows[i / 4][i % 4] = node.LocalTrsf.Transformation().Value(1 + i / 4, 1 + i % 4);
    }
    fwrite(&record, sizeof record, 1, stream);
    fwrite(name.ToCString(), 1, record.name_size, stream);
}

bool has_own_color(const XCAFPrs_DocumentExplorer &tree) {
    const XCAFPrs_DocumentNode &node = tree.Current();
    return node.Label != node.RefLabel && (tree.ColorTool()->IsSet(node.Label, XCAFDoc_ColorSurf) ||
                                           tree.ColorTool()->IsSet(node.Label, XCAFDoc_ColorGen));
}

} // namespace

// Placements share a shape unless they give it different colours.
bool cad_write_records(const cad_document *document, FILE *stream) try {
    std::map<std::tuple<int, std::array<float, 4>, bool>, shape_range> ranges;
    uint32_t shape_count = 0;
    for (XCAFPrs_DocumentExplorer tree(document->labels, 0); tree.More(); tree.Next()) {
        const XCAFPrs_DocumentNode &node = tree.Current();
        if (node.IsAssembly || !node.Style.IsVisible()) {
            put_node(stream, node, tree.CurrentDepth(), {});
            continue;
        }
        const bool is_recolored = has_own_color(tree);
        const auto [known, is_new] =
            ranges.try_emplace({node.RefLabel.Tag(), color_of(node.Style), is_recolored});
        std::map<int, shape_arrays> shapes;
        if (is_new) {
            shapes = gather_shapes(node, is_recolored, !document->has_faces);
            known->second = {shape_count, static_cast<uint32_t>(shapes.size())};
            shape_count += known->second.count;
        }
        put_node(stream, node, tree.CurrentDepth(), known->second);
        for (const auto &numbered : shapes) {
            put_shape(stream, numbered.second);
        }
    }
    return true;
} catch (...) {
    return false;
}
