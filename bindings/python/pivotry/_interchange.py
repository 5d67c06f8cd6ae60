"""Cameras as OpenCV, OpenGL and glTF describe them. Each `from` fills in the camera."""

from __future__ import annotations

import math
from typing import Any, Mapping

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._native import core
from ._values import Floats, choice, finite, from_vector, number, numeric

PROJECTIONS = ("perspective", "orthographic")


def from_matrix(matrix: _native.Mat4) -> Floats:
    return np.array(matrix.m).reshape(4, 4).T.copy()


def to_opencv(camera: _native.Camera) -> tuple[Floats, Floats, Floats]:
    found = _native.OpencvCamera()
    if core.pvy_to_opencv(camera, found):
        raise ValueError("OpenCV has no orthographic camera")
    intrinsics, rotation = np.array([found.intrinsics, found.rotation]).reshape(2, 3, 3)
    return intrinsics, rotation, from_vector(found.translation)


def from_opencv(
    camera: _native.Camera, intrinsics: ArrayLike, rotation: ArrayLike, translation: ArrayLike
) -> None:
    given = _native.OpencvCamera(
        tuple(finite(intrinsics, "K", 3, 3).flat),
        tuple(finite(rotation, "R", 3, 3).flat),
        tuple(finite(numeric(translation, "t").squeeze(), "t", 3)),
        camera.width,
        camera.height,
    )
    if core.pvy_from_opencv(camera, given):
        given.rotation = tuple(np.eye(3).flat)
        if core.pvy_from_opencv(camera, given):
            raise ValueError(
                "K must be [[fx, 0, cx], [0, fy, cy], [0, 0, 1]], with fx and fy above 0"
            )
        raise ValueError("R must be a rotation, to within 0.001 and with no mirroring")


def _read_projection(matrix: Floats) -> _native.Lens:
    scales, (depth_scale, depth_shift) = matrix.diagonal()[:2], matrix[2, 2:]
    perspective = matrix[3, 3] == 0
    with np.errstate(all="ignore"):
        middles = (matrix[:2, 2] if perspective else -matrix[:2, 3]) / scales
        if perspective:
            near, far = depth_shift / (depth_scale - 1), abs(depth_shift / (depth_scale + 1))
        else:
            near, far = (depth_shift + 1) / depth_scale, (depth_shift - 1) / depth_scale
        (left, bottom), (right, top) = middles - 1 / scales, middles + 1 / scales
    return _native.Lens(0 if perspective else 1, left, right, bottom, top, near, far)


def from_opengl(camera: _native.Camera, view: ArrayLike, projection: ArrayLike) -> None:
    to_view, to_clip = finite(view, "view", 4, 4), finite(projection, "projection", 4, 4)
    rows = to_view[:3] * [[1], [-1], [-1]]
    pose = _native.OpencvCamera(
        tuple(np.eye(3).flat),
        tuple(rows[:, :3].flat),
        tuple(rows[:, 3]),
        camera.width,
        camera.height,
    )
    if not np.allclose(to_view[3], [0, 0, 0, 1]) or core.pvy_from_opencv(camera, pose):
        raise ValueError("view must be a rotation with a translation in its last column")
    camera.lens = _read_projection(to_clip)
    if core.pvy_check_camera(camera) or not np.allclose(
        from_matrix(core.pvy_projection_matrix(camera, 0, 0)), to_clip
    ):
        raise ValueError("projection must be OpenGL's, for column vectors and depth from -1 to 1")


def to_gltf(camera: _native.Camera) -> tuple[dict[str, Any], dict[str, Any]]:
    found = _native.GltfCamera()
    if core.pvy_to_gltf(camera, found):
        raise ValueError("glTF has no perspective camera with an off-centre lens")
    if found.type == 0:
        lens = {"yfov": found.yfov, "aspectRatio": found.aspect_ratio}
    else:
        lens = {"xmag": found.xmag, "ymag": found.ymag}
    lens["znear"] = found.znear
    if math.isfinite(found.zfar):
        lens["zfar"] = found.zfar
    kind = PROJECTIONS[found.type]
    return {"type": kind, kind: lens}, {"matrix": list(found.matrix.m)}


def _node_matrix(node: Mapping[str, Any]) -> Floats:
    """Column by column, and without the scale."""
    if "matrix" in node:
        return finite(node["matrix"], "matrix", 16)
    quaternion = finite(node.get("rotation", (0, 0, 0, 1)), "rotation", 4)
    turned = core.pvy_default_camera()
    turned.eye = tuple(finite(node.get("translation", (0, 0, 0)), "translation", 3))
    turned.orientation = tuple(quaternion / (np.linalg.norm(quaternion) or math.nan))
    return np.array(core.pvy_inverse_view_matrix(turned).m)


def from_gltf(
    camera: _native.Camera, described: Mapping[str, Any], node: Mapping[str, Any]
) -> None:
    if not isinstance(described, Mapping) or not isinstance(node, Mapping):
        raise TypeError("a glTF camera and its node must be dictionaries")
    kind = choice(described.get("type"), "the camera's type", PROJECTIONS)
    lens = dict(described.get(PROJECTIONS[kind], {}))
    numbers = [number(lens.get(key, 0), key) for key in "yfov aspectRatio xmag ymag znear".split()]
    far = number(lens["zfar"], "zfar") if "zfar" in lens else math.inf
    given = _native.GltfCamera(kind, *numbers, far, _native.Mat4(tuple(_node_matrix(node))))
    if core.pvy_from_gltf(camera, given):
        raise ValueError("the glTF camera or its node lacks a number, or has one out of range")
