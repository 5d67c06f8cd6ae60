"""Other libraries' meshes. Anything with `vertices` will do, and of trimesh's more is known."""

from __future__ import annotations

from typing import Any

import numpy as np

from ._arrays import PartArrays


def _gltf_appearance(visual: Any) -> dict[str, Any]:
    """glTF's factor and vertex colours are linear, and its alpha counts only where it says so."""
    material = visual.material
    factor = material.baseColorFactor
    linear = np.ones(4) if factor is None else np.array(factor) / 255
    vertex_colors = getattr(visual, "vertex_attributes", {}).get("color")
    if vertex_colors is not None:
        full = 1 if vertex_colors.dtype.kind == "f" else np.iinfo(vertex_colors.dtype).max
        linear = (
            linear * np.column_stack([vertex_colors / full, np.ones(len(vertex_colors))])[:, :4]
        )
    colors = np.where(linear > 0.0031308, 1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear)
    blends = material.alphaMode in ("BLEND", "MASK")
    colors[..., 3] = linear[..., 3] if blends else 1
    image = material.baseColorTexture
    if image is None or visual.uv is None:
        return {"colors": colors}
    return {
        "colors": colors,
        "uvs": visual.uv,
        "texture": image if blends else image.convert("RGB"),
    }


def _appearance(visual: Any) -> dict[str, Any]:
    kind = getattr(visual, "kind", None)
    if kind == "vertex":
        return {"colors": visual.vertex_colors} if len(visual.vertex_colors) else {}
    if kind == "face":
        return {"face_colors": visual.face_colors}
    if kind != "texture":
        return {}
    if hasattr(visual.material, "baseColorFactor"):
        return _gltf_appearance(visual)
    image = getattr(visual.material, "image", None)
    if image is None or visual.uv is None:
        return {"colors": visual.material.main_color}
    return {"uvs": visual.uv, "texture": image}


def _part(mesh: Any, name: object) -> PartArrays:
    faces = (
        mesh.faces if hasattr(mesh, "faces") else getattr(mesh, "vertex_nodes", None)
    )  # A path's.
    faces = faces if faces is not None and len(faces) else None
    return PartArrays(
        mesh.vertices, faces, name=str(name), **_appearance(getattr(mesh, "visual", None))
    )


def _is_mesh(value: Any) -> bool:
    return hasattr(value, "vertices") or (hasattr(value, "graph") and hasattr(value, "geometry"))


def holds_meshes(value: Any) -> bool:
    """Whether it is one, or a list that begins with one."""
    return _is_mesh(value) or (isinstance(value, (list, tuple)) and any(map(_is_mesh, value[:1])))


def parts_of(value: Any) -> list[PartArrays]:
    """Of a mesh or a trimesh scene, or of several."""
    if hasattr(value, "vertices"):
        return [_part(value, dict(getattr(value, "metadata", None) or {}).get("name") or "")]
    if _is_mesh(value):
        parts = []
        for node in value.graph.nodes_geometry:
            transform, geometry = value.graph[node]
            parts.append(_part(value.geometry[geometry], node))
            parts[-1].place(transform)
        return parts
    if isinstance(value, (str, np.ndarray)) or not hasattr(value, "__iter__"):
        raise TypeError(f"a mesh must have vertices and faces, and {type(value).__name__} has not")
    return [part for mesh in value for part in parts_of(mesh)]
