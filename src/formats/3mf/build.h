// From a 3MF file's build to the asset's nodes.
#ifndef FORMATS_3MF_BUILD_H
#define FORMATS_3MF_BUILD_H

#include "formats/3mf/objects.h"

// After objects_count. It leaves out what is not printed, and gives each plate a node.
bool add_build(const object_table *table, const slicer_project *project, struct asset *asset,
               failure *why);

#endif
