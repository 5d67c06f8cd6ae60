// From a STEP or IGES file to a document whose faces have triangles.
#include "import/cad/document.h"

#include <BRepBndLib.hxx>
#include <BRepLib.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Tool.hxx>
#include <Interface_Check.hxx>
#include <Interface_InterfaceModel.hxx>
#include <Message.hxx>
#include <StepData_UndefinedEntity.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <XCAFApp_Application.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>

namespace {

// How far triangles may stray from a surface: as a fraction of the part's diagonal, and in radians
// between neighbours.
constexpr double linear_deflection = 5e-4;
constexpr double angular_deflection = 0.3;

void tessellate(const TopoDS_Shape &shape) {
    Bnd_Box box;
    BRepBndLib::Add(shape, box, false);
    box = box.FinitePart();
    if (!box.IsVoid()) {
        BRepLib::EncodeRegularity(shape);
        BRepMesh_IncrementalMesh(shape, linear_deflection * std::sqrt(box.SquareExtent()), false,
                                 angular_deflection, true);
    }
}

void count_omissions(const TopoDS_Shape &shape, cad_document &document, cad_omissions &omitted) {
    for (TopExp_Explorer faces(shape, TopAbs_FACE); faces.More(); faces.Next()) {
        TopLoc_Location unused;
        const auto &mesh = BRep_Tool::Triangulation(TopoDS::Face(faces.Current()), unused);
        omitted.failed_faces += mesh.IsNull() || mesh->NbTriangles() == 0 ? 1 : 0;
        document.has_faces = true;
    }
    for (TopExp_Explorer edges(shape, TopAbs_EDGE, TopAbs_FACE); edges.More(); edges.Next()) {
        omitted.loose_curves++;
    }
}

// OpenCASCADE finds fault with many a sound style and font, so in STEP only geometry counts.
bool is_geometry(const Handle(Standard_Transient) & entity) {
    return entity->IsKind("IGESData_IGESEntity") ||
           entity->IsKind("StepShape_TopologicalRepresentationItem") ||
           (entity->IsKind("StepGeom_GeometricRepresentationItem") &&
            strncmp(entity->DynamicType()->Name(), "StepVisual", 10) != 0);
}

bool is_annotation(const Handle(Standard_Transient) & entity) {
    return entity->IsKind("StepVisual_AnnotationOccurrence") ||
           entity->IsKind("StepVisual_TessellatedAnnotationOccurrence") ||
           entity->IsKind("StepShape_DimensionalSize") ||
           entity->IsKind("StepShape_DimensionalLocation") ||
           entity->IsKind("StepVisual_TextLiteral") || entity->IsKind("IGESDimen_GeneralNote");
}

// AP242's triangles, which OpenCASCADE 7.6 does not know.
bool is_unread_mesh(const Handle(Standard_Transient) & entity) {
    const auto unknown = Handle(StepData_UndefinedEntity)::DownCast(entity);
    return !unknown.IsNull() && strstr(unknown->StepType(), "TRIANGULATED_") != nullptr;
}

void count_unread(const Handle(Interface_InterfaceModel) & model, cad_omissions &omitted) {
    for (int number = 1; number <= model->NbEntities(); number++) {
        const Handle(Standard_Transient) &entity = model->Value(number);
        omitted.damaged_entities += model->IsErrorEntity(number) && is_geometry(entity) ? 1 : 0;
        omitted.annotations += is_annotation(entity) ? 1 : 0;
        omitted.meshes += is_unread_mesh(entity) ? 1 : 0;
    }
}

bool transfer(cad_document &document, cad_omissions &omitted) {
    XCAFApp_Application::GetApplication()->NewDocument("MDTV-XCAF", document.labels);
    XCAFDoc_ShapeTool::SetAutoNaming(false);
    if (document.iges) {
        count_unread(document.iges->Model(), omitted);
        return document.iges->Transfer(document.labels);
    }
    count_unread(document.step->Reader().Model(), omitted);
    // These are bad syntax and missing entities. In IGES they are only about the header.
    omitted.damaged_entities += document.step->Reader().Model()->GlobalCheck()->NbFails();
    document.step->SetGDTMode(false);
    const bool transferred = document.step->Transfer(document.labels);
    omitted.other_files = document.step->ExternFiles().Extent();
    return transferred;
}

} // namespace

cad_document *cad_parse(const char *path, bool is_iges) try {
    Message::DefaultMessenger()->ChangePrinters().Clear();
    auto document = std::make_unique<cad_document>();
    IFSelect_ReturnStatus status = IFSelect_RetVoid;
    if (is_iges) {
        document->iges = std::make_unique<IGESCAFControl_Reader>();
        document->iges->SetReadVisible(true);
        status = document->iges->ReadFile(path);
    } else {
        document->step = std::make_unique<STEPCAFControl_Reader>();
        status = document->step->ReadFile(path);
    }
    return status == IFSelect_RetDone ? document.release() : nullptr;
} catch (...) {
    return nullptr;
}

bool cad_tessellate(cad_document *document, cad_omissions *omitted) try {
    if (!transfer(*document, *omitted)) {
        return false;
    }
    TDF_LabelSequence shapes;
    XCAFDoc_DocumentTool::ShapeTool(document->labels->Main())->GetShapes(shapes);
    for (const TDF_Label &label : shapes) {
        if (XCAFDoc_ShapeTool::IsSimpleShape(label)) {
            tessellate(XCAFDoc_ShapeTool::GetShape(label));
            count_omissions(XCAFDoc_ShapeTool::GetShape(label), *document, *omitted);
        }
    }
    omitted->loose_curves = document->has_faces ? omitted->loose_curves : 0;
    return true;
} catch (...) {
    return false;
}
