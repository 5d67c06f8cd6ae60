// What the two C++ files of the shim share.
#ifndef IMPORT_CAD_DOCUMENT_H
#define IMPORT_CAD_DOCUMENT_H

#include "import/cad/shim.h"

#include <IGESCAFControl_Reader.hxx>
#include <STEPCAFControl_Reader.hxx>
#include <TDocStd_Document.hxx>

#include <memory>

struct cad_document {
    std::unique_ptr<STEPCAFControl_Reader> step; // One of these two.
    std::unique_ptr<IGESCAFControl_Reader> iges;
    Handle(TDocStd_Document) labels;
    bool has_faces = false; // Without any, curves are drawn.
};

#endif
