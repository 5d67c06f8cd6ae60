// A proxy: one mesh that stands in for very many instances, each of which would cost a draw call.
//
// It is made by stochastic simplification (Cook and others, 2007). Large primitives are kept, and
// a random few of the small ones, which are enlarged to cover what the others did. Collapsing edges
// would shrink separate pieces to nothing, and clustering vertices aliases with a regular array.
#ifndef SCENE_PROXY_H
#define SCENE_PROXY_H

#include "scene/draw_list.h"

// Reads the list's instances, with its `meshes` as their uncut ones, and its uncut box. An instance
// of a mesh of the list's own is left out. The proxy has about `wanted` primitives, in a submesh
// for each material and kind, and is otherwise as mesh_simplify makes it. False if there is nothing
// to stand in for or memory ran out; it must be freed either way.
bool make_proxy(const draw_list *list, double wanted, struct mesh *proxy);

#endif
