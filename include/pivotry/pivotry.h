/// The whole of pivotry: a camera that frames a model, then orbits, pans and zooms about it.
///
/// Space is right-handed and angles are in radians. Pixels count from the top left, and pixel
/// (i, j) has its centre at (i + 0.5, j + 0.5). No call allocates, keeps hidden state or does I/O.
#ifndef PIVOTRY_PIVOTRY_H
#define PIVOTRY_PIVOTRY_H

#include "pivotry/bounds.h"
#include "pivotry/camera.h"
#include "pivotry/controller.h"
#include "pivotry/core.h"
#include "pivotry/editing.h"
#include "pivotry/fit.h"
#include "pivotry/frustum.h"
#include "pivotry/interchange.h"
#include "pivotry/interpolation.h"
#include "pivotry/lens.h"
#include "pivotry/matrices.h"
#include "pivotry/mesh.h"
#include "pivotry/moves.h"
#include "pivotry/outliers.h"
#include "pivotry/shape.h"
#include "pivotry/vector.h"

#endif
