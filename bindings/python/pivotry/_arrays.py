"""From arrays to the parts that the C library takes."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._values import c_text, color_bytes, finite, numeric

_PRIMITIVES = {3: 0, 2: 1, 1: 2}  # By their corners.


def _table(value: Any, name: str, *widths: int, rows: int | None = None) -> NDArray[Any]:
    array = numeric(value, name)
    if array.ndim != 2 or array.shape[1] not in widths or rows not in (None, len(array)):
        shapes = " or ".join(f"({'n' if rows is None else rows}, {width})" for width in widths)
        raise ValueError(f"{name} must have the shape {shapes}, not {array.shape}")
    return array


def view_points(points: ArrayLike, name: str) -> tuple[_native.PointSet, NDArray[Any]]:
    """The set, and the array that it points into. Floats and doubles are not copied."""
    array = _table(points, name, 3)
    if array.dtype not in (np.float32, np.float64):
        array = array.astype(np.float64, order="C")
    elif array.strides[1] != array.itemsize or array.strides[0] < 3 * array.itemsize:
        array = array.copy(order="C")
    stride = max(array.strides[0], 3 * array.itemsize)
    return (
        _native.PointSet(array.ctypes.data, len(array), stride, scalar=array.itemsize == 8),
        array,
    )


def _indices(faces: ArrayLike, vertex_count: int) -> NDArray[np.uint32]:
    array = _table(faces, "faces", 3, 4, 2)
    if array.dtype.kind == "f":
        raise TypeError(f"faces must be whole numbers, not {array.dtype}")
    for index in (array.min(), array.max()) if array.size else ():
        if not 0 <= index < vertex_count:
            raise IndexError(f"faces has the index {index}, and there are {vertex_count} vertices")
    array = array.view(np.uint32) if array.dtype == np.int32 else array
    return np.ascontiguousarray(array, np.uint32)


def _colors(value: Any, name: str, count: int) -> NDArray[np.uint8]:
    array = color_bytes(value, name)
    return np.tile(array, (count, 1)) if array.ndim == 1 else _table(array, name, 4, rows=count)


def _texels(texture: Any) -> NDArray[np.uint8]:
    # Pillow's images may have a palette, which their arrays lack.
    array = numeric(texture.convert("RGBA") if hasattr(texture, "convert") else texture, "texture")
    array = np.dstack([array] * 3) if array.ndim == 2 else array
    if array.ndim != 3:
        raise ValueError(f"texture must have the shape (height, width, 3 or 4), not {array.shape}")
    return color_bytes(array, "texture")


class PartArrays:
    """The C struct of one part, with the arrays that it points into."""

    def __init__(
        self,
        vertices: ArrayLike,
        faces: ArrayLike | None = None,
        *,
        colors: ArrayLike | None = None,
        face_colors: ArrayLike | None = None,
        normals: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        texture: ArrayLike | None = None,
        name: str = "",
    ) -> None:
        points, positions = view_points(vertices, "vertices")
        count = len(positions)
        self._kept = [positions]
        self.struct = part = _native.PartArrays(
            _native.Mesh(points, None, count, _PRIMITIVES[1]), c_text(name, "name")
        )
        if face_colors is not None and (faces is None or colors is not None):
            raise ValueError("face_colors needs faces, and no colors")
        if faces is not None:
            self._add_faces(_indices(faces, count), face_colors)
        if colors is not None:
            part.colors = self._keep(_colors(colors, "colors", count), np.uint8)
        if normals is not None:
            part.normals = self._keep(_table(normals, "normals", 3, rows=count), np.float32)
        if uvs is not None:
            part.uvs = self._keep(_table(uvs, "uvs", 2, rows=count), np.float32)
        if texture is not None:
            texels = _texels(texture)
            part.texture = self._keep(texels, np.uint8)
            part.texture_height, part.texture_width = np.minimum(texels.shape[:2], 1 << 30)

    def place(self, transform: ArrayLike) -> None:
        self.struct.mesh.vertices.transform = self._keep(
            finite(transform, "transform", 4, 4).T, np.float64
        )

    def _keep(self, array: NDArray[Any], dtype: type) -> int:
        self._kept.append(np.ascontiguousarray(array, dtype))
        return self._kept[-1].ctypes.data

    def _add_faces(self, indices: NDArray[np.uint32], face_colors: ArrayLike | None) -> None:
        part, is_quads = self.struct, indices.shape[1] == 4
        if face_colors is not None:
            colors = _colors(face_colors, "face_colors", len(indices))
            part.colors = self._keep(colors.repeat(2, axis=0) if is_quads else colors, np.uint8)
            part.colors_per_primitive = True
        indices = indices[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3) if is_quads else indices
        part.mesh.indices = self._keep(indices, np.uint32)
        part.mesh.count, part.mesh.primitive = len(indices), _PRIMITIVES[indices.shape[1]]
