"""The structs and functions of the two C libraries. ctypes releases the GIL during each call."""

from __future__ import annotations

import ctypes
from ctypes import POINTER, Structure, c_bool, c_char, c_char_p, c_double, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any

TEXT_SIZE = 1024
Color = ctypes.c_uint8 * 4
Matrix = c_double * 16


def _fields(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class Vec2(Structure):
    _fields_ = _fields(c_double, "x y")


class Vec3(Structure):
    _fields_ = _fields(c_double, "x y z")


class Mat4(Structure):
    _fields_ = [("m", Matrix)]


class Box(Structure):
    _fields_ = _fields(Vec3, "min max")


class Lens(Structure):
    _fields_ = [
        ("projection", c_int),
        *_fields(c_double, "left right bottom top near_plane far_plane"),
    ]


class Camera(Structure):
    _fields_ = [
        ("eye", Vec3),
        ("orientation", c_double * 4),
        ("distance", c_double),
        ("world_up", Vec3),
        ("lens", Lens),
        *_fields(c_double, "width height"),
        ("reserved", c_double * 4),
    ]


class OpencvCamera(Structure):
    _fields_ = [
        *_fields(c_double * 9, "intrinsics rotation"),
        ("translation", Vec3),
        *_fields(c_double, "width height"),
    ]


class GltfCamera(Structure):
    _fields_ = [
        ("type", c_int),
        *_fields(c_double, "yfov aspect_ratio xmag ymag znear zfar"),
        ("matrix", Mat4),
    ]


class PointSet(Structure):
    _fields_ = [
        ("data", c_void_p),
        *_fields(c_size_t, "count stride"),
        ("transform", c_void_p),
        ("scalar", c_int),
        ("inliers", c_void_p),
        ("reserved", c_size_t * 2),
    ]


class Mesh(Structure):
    _fields_ = [
        ("vertices", PointSet),
        ("indices", c_void_p),
        ("count", c_size_t),
        *_fields(c_int, "primitive index_type"),
        ("reserved", c_size_t * 4),
    ]


class FitOptions(Structure):
    _fields_ = [
        ("margin", c_double),
        ("insets", c_double * 4),
        ("alignment", Vec2),
        ("reserved", c_double * 6),
    ]


class Error(Structure):
    _fields_ = [("kind", c_int), ("message", c_char * TEXT_SIZE)]


class LoadOptions(Structure):
    _fields_ = [
        *_fields(c_int, "side_files threads"),
        ("cancel", c_void_p),
        ("reserved", c_size_t * 8),
    ]


class PartArrays(Structure):
    _fields_ = [
        ("mesh", Mesh),
        ("name", c_char_p),
        ("colors", c_void_p),
        ("colors_per_primitive", c_bool),
        *_fields(c_void_p, "normals uvs texture"),
        *_fields(c_int, "texture_width texture_height"),
        ("reserved", c_size_t * 8),
    ]


class Patterns(Structure):
    _fields_ = [("items", POINTER(c_char_p)), ("count", c_size_t)]


class SceneOptions(Structure):
    _fields_ = [
        *_fields(Patterns, "only hide focus"),
        *_fields(c_char_p, "variant animation"),
        ("has_time", c_bool),
        ("time", c_double),
        ("color", Color),
        ("first_plate", c_bool),
        ("section", Vec3),
        ("section_at", c_double),
        ("reserved", c_size_t * 8),
    ]


class SceneInfo(Structure):
    _fields_ = [
        *_fields(c_size_t, "triangles lines points parts animations variants warnings"),
        ("box", Box),
        ("up", Vec3),
        *_fields(c_char_p, "format unit"),
        ("reserved", c_size_t * 8),
    ]


class Item(Structure):
    _fields_ = [
        ("text", c_char * TEXT_SIZE),
        ("parent", ctypes.c_int32),
        ("seconds", c_double),
        ("reserved", c_size_t * 16),
    ]


class Framing(Structure):
    _fields_ = [
        ("kind", c_int),
        ("fit", FitOptions),
        *_fields(c_bool, "choose_up best_view ignore_outliers shadow"),
        ("series", c_int),
        *_fields(c_double, "min_elevation max_elevation"),
        ("seed", ctypes.c_uint32),
        ("reserved", c_size_t * 8),
    ]


class RenderOptions(Structure):
    _fields_ = [
        ("background", Color),
        ("environment", c_void_p),
        *_fields(c_double, "exposure point_size"),
        *_fields(c_int, "outlines ambient_occlusion"),
        *_fields(c_bool, "unlit edges shadow ignore_outliers"),
        ("threads", c_int),
        ("cancel", c_void_p),
        ("reserved", c_size_t * 16),
    ]


class Buffers(Structure):
    _fields_ = [*_fields(c_void_p, "color depth normal id"), ("reserved", c_size_t * 4)]


def _open(name: str, signatures: dict[str, tuple[Any, ...]]) -> ctypes.CDLL:
    """Each signature is the result's type, and then the arguments'."""
    library = ctypes.CDLL(str(Path(__file__).with_name("_binaries") / name))
    for function_name, (result, *arguments) in signatures.items():
        function = getattr(library, function_name)
        function.restype, function.argtypes = result, arguments
    return library


_camera, _error, _handle, _status = POINTER(Camera), POINTER(Error), c_void_p, c_int

core = _open(
    "libpivotry.so.0",
    {
        "pvy_version": (c_char_p,),
        "pvy_default_camera": (Camera,),
        "pvy_check_camera": (_status, _camera),
        "pvy_target": (Vec3, _camera),
        "pvy_look_at": (_status, _camera, Vec3, Vec3, Vec3),
        "pvy_set_world_up": (_status, _camera, Vec3),
        "pvy_set_view": (_status, _camera, c_double, c_double),
        "pvy_view_angles": (None, _camera, POINTER(c_double), POINTER(c_double)),
        "pvy_set_viewport": (_status, _camera, c_double, c_double),
        "pvy_set_perspective": (_status, _camera, c_double),
        "pvy_set_orthographic": (_status, _camera, c_double),
        "pvy_field_of_view": (c_double, _camera),
        "pvy_view_matrix": (Mat4, _camera),
        "pvy_inverse_view_matrix": (Mat4, _camera),
        "pvy_projection_matrix": (Mat4, _camera, c_int, c_int),
        "pvy_zoom_toward": (_status, _camera, Vec3, c_double, c_double, c_double),
        "pvy_pan": (_status, _camera, c_double, c_double),
        "pvy_pan_to_pixel": (_status, _camera, Vec3, Vec2),
        "pvy_orbit": (_status, _camera, POINTER(Vec3), c_double, c_double, c_int),
        "pvy_roll": (_status, _camera, POINTER(Vec3), c_double),
        "pvy_interpolate": (_status, _camera, _camera, c_double, _camera),
        "pvy_fit": (_status, _camera, c_int, POINTER(PointSet), c_size_t, POINTER(FitOptions)),
        "pvy_fit_planes_to_box": (_status, _camera, Box),
        "pvy_to_opencv": (_status, _camera, POINTER(OpencvCamera)),
        "pvy_from_opencv": (_status, _camera, POINTER(OpencvCamera)),
        "pvy_to_gltf": (_status, _camera, POINTER(GltfCamera)),
        "pvy_from_gltf": (_status, _camera, POINTER(GltfCamera)),
    },
)

renderer = _open(
    "libpivotry-render.so.0",
    {
        "pvy_create_cancel_token": (_handle,),
        "pvy_cancel": (None, _handle),
        "pvy_free_cancel_token": (None, _handle),
        "pvy_load_scene": (_handle, POINTER(c_char_p), c_size_t, POINTER(LoadOptions), _error),
        "pvy_load_scene_from_memory": (
            _handle,
            c_void_p,
            c_size_t,
            c_char_p,
            POINTER(LoadOptions),
            _error,
        ),
        "pvy_create_scene": (_handle, POINTER(PartArrays), c_size_t, _error),
        "pvy_derive_scene": (_handle, _handle, POINTER(SceneOptions), _error),
        "pvy_free_scene": (None, _handle),
        "pvy_describe_scene": (SceneInfo, _handle),
        "pvy_get_item": (c_bool, _handle, c_int, c_size_t, POINTER(Item)),
        "pvy_default_framing": (Framing,),
        "pvy_fit_scene": (c_bool, _handle, _camera, POINTER(Framing), _camera, c_size_t, _error),
        "pvy_load_environment": (_handle, c_char_p, _error),
        "pvy_free_environment": (None, _handle),
        "pvy_render": (
            c_bool,
            _handle,
            _camera,
            POINTER(Buffers),
            c_size_t,
            POINTER(RenderOptions),
            _error,
        ),
        "pvy_camera_from_json": (c_bool, _camera, c_char_p, c_size_t, _error),
        "pvy_camera_to_json": (c_bool, _camera, c_char_p, c_size_t, _error),
    },
)
