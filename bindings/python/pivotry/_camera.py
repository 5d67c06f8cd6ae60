"""The camera."""

from __future__ import annotations

import ctypes
import math
from pathlib import Path
from typing import Any, Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _interchange, _native, _values
from ._calls import checked
from ._interchange import from_matrix
from ._native import core, renderer
from ._values import Axis, FilePath, Floats, Size, View, from_vector, number, radians, vector

_BEHIND = 3


def _require(status: int, cause: str) -> None:
    if status:
        raise ValueError("the point is behind the camera" if status == _BEHIND else cause)


def _rows(value: ArrayLike, name: str, length: int) -> NDArray[Any]:
    array = _values.numeric(value, name)
    if array.shape[-1:] != (length,):
        raise ValueError(f"{name} must have the shape (..., {length}), not {array.shape}")
    return array


def _start(size: Size, up: Axis, distance: float) -> _native.Camera:
    state: _native.Camera = core.pvy_default_camera()
    core.pvy_set_viewport(state, *_values.sides(size))
    _require(core.pvy_set_world_up(state, _values.direction(up, "up")), "up is out of range")
    state.distance = number(distance, "distance")
    state.lens.near_plane *= state.distance
    state.lens.far_plane *= state.distance
    _require(core.pvy_check_camera(state), "the distance to the target must be above 0")
    return state


class Camera:
    """A pose, a lens and a size in pixels. It never changes: each move returns a new one.

    It looks down its own -Z, with +Y up. Pixels count from the top left, and pixel (i, j) has its
    centre at (i + 0.5, j + 0.5). Depth is measured along the view axis.
    """

    __slots__ = ("_state",)

    def __init__(
        self,
        eye: ArrayLike = (0, 0, 1),
        target: ArrayLike = (0, 0, 0),
        up: Axis = "y",
        *,
        size: Size = 512,
        fov: float = 30,
        ortho_height: float | None = None,
    ) -> None:
        """`up` is the world's. `fov` is vertical. `ortho_height`, in the model's units, makes the
        camera orthographic.
        """
        ends = vector(eye, "eye"), vector(target, "target")
        state = _start(size, up, math.dist(*map(from_vector, ends)))
        _require(core.pvy_look_at(state, *ends, state.world_up), "eye or target is out of range")
        _require(
            core.pvy_set_perspective(state, radians(fov, "fov")), "fov must be between 0 and 180"
        )
        if ortho_height is not None:
            status = core.pvy_set_orthographic(state, number(ortho_height, "ortho_height"))
            _require(status, "ortho_height must be above 0")
        self._state = state

    @classmethod
    def _of(cls, state: _native.Camera) -> Camera:
        camera = cls.__new__(cls)
        camera._state = _native.Camera.from_buffer_copy(state)
        return camera

    def _after(self, move: Any, *arguments: Any) -> Camera:
        moved = self._of(self._state)
        _require(move(moved._state, *arguments), "the move is out of range")
        return moved

    # The struct's layout is the same in every release.
    def __getstate__(self) -> bytes:
        return bytes(self._state)

    def __setstate__(self, state: bytes) -> None:
        self._state = _native.Camera.from_buffer_copy(state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Camera) and bytes(self._state) == bytes(other._state)

    def __hash__(self) -> int:
        return hash(bytes(self._state))

    def __repr__(self) -> str:
        eye, target = (", ".join(f"{x + 0:.6g}" for x in at) for at in (self.eye, self.target))
        lens = "orthographic" if self.orthographic else f"fov={self.fov:.6g}"
        return f"<Camera eye=({eye}) target=({target}) {lens} size={self.size}>"

    @property
    def eye(self) -> Floats:
        """Where it stands."""
        return from_vector(self._state.eye)

    @property
    def target(self) -> Floats:
        """The point on the view axis that it orbits and zooms about."""
        return from_vector(core.pvy_target(self._state))

    @property
    def world_up(self) -> Floats:
        """The axis that views and orbits refer to."""
        return from_vector(self._state.world_up)

    @property
    def pose(self) -> Floats:
        """4 x 4, from the camera to the world, as pyrender, trimesh and Nerfstudio have it."""
        return from_matrix(core.pvy_inverse_view_matrix(self._state))

    @property
    def view(self) -> tuple[float, float]:
        """The azimuth and the elevation."""
        azimuth, elevation = ctypes.c_double(), ctypes.c_double()
        core.pvy_view_angles(self._state, azimuth, elevation)
        return math.degrees(azimuth.value), math.degrees(elevation.value)

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height."""
        return int(self._state.width), int(self._state.height)

    @property
    def orthographic(self) -> bool:
        """False in perspective."""
        return bool(self._state.lens.projection)

    @property
    def fov(self) -> float:
        """The vertical field of view, or 0 if it is orthographic."""
        return math.degrees(core.pvy_field_of_view(self._state))

    @property
    def planes(self) -> tuple[float, float]:
        """The near and far depths, for other renderers. `render` places its own."""
        return self._state.lens.near_plane, self._state.lens.far_plane

    def orbit(
        self, yaw: float, pitch: float = 0, *, pivot: ArrayLike | None = None, free: bool = False
    ) -> Camera:
        """Carries the eye right and up, about the target or a pivot, which keeps its pixel.

        Yaw is about the world's up, or with `free` about the camera's own.
        """
        about = None if pivot is None else vector(pivot, "pivot")
        return self._after(
            core.pvy_orbit, about, radians(yaw, "yaw"), radians(pitch, "pitch"), bool(free)
        )

    def roll(self, angle: float, *, pivot: ArrayLike | None = None) -> Camera:
        """Turns the picture clockwise, about the target or a pivot."""
        about = None if pivot is None else vector(pivot, "pivot")
        return self._after(core.pvy_roll, about, radians(angle, "angle"))

    def pan(self, right: float, up: float = 0) -> Camera:
        """Moves the eye and the target sideways, in the model's units."""
        return self._after(core.pvy_pan, number(right, "right"), number(up, "up"))

    def pan_to(self, point: ArrayLike, pixel: ArrayLike) -> Camera:
        """Pans until the point appears at the pixel."""
        place = _native.Vec2(*_values.finite(pixel, "pixel", 2))
        return self._after(core.pvy_pan_to_pixel, vector(point, "point"), place)

    def zoom(self, factor: float, *, toward: ArrayLike | None = None) -> Camera:
        """Multiplies the distance, so 0.5 moves in. The target, or `toward`, keeps its pixel."""
        point = vector(self.target if toward is None else toward, "toward")
        return self._after(core.pvy_zoom_toward, point, number(factor, "factor"), 0, math.inf)

    def look_at(self, eye: ArrayLike, target: ArrayLike) -> Camera:
        """The same lens, upright at another place."""
        ends = vector(eye, "eye"), vector(target, "target")
        return self._after(core.pvy_look_at, *ends, self._state.world_up)

    def with_view(self, view: View) -> Camera:
        """Turns about the target to a name such as "top", or to (azimuth, elevation)."""
        return self._after(core.pvy_set_view, *_values.view_angles(view))

    def with_size(self, size: Size) -> Camera:
        """The lens keeps its height, and pixels their shape."""
        return self._after(core.pvy_set_viewport, *_values.sides(size))

    def with_planes(self, bounds: ArrayLike) -> Camera:
        """Puts near and far around a box, such as `Scene.bounds`. No move changes them."""
        box = _native.Box(*map(tuple, _values.finite(bounds, "bounds", 2, 3)))
        return self._after(core.pvy_fit_planes_to_box, box)

    def interpolate(self, other: Camera, t: float) -> Camera:
        """The camera at `t`, from 0 to 1, on a smooth way to the other. Its size is this one's."""
        if not isinstance(other, Camera):
            raise TypeError(f"other must be a Camera, not {type(other).__name__}")
        result = _native.Camera()
        _require(
            core.pvy_interpolate(self._state, other._state, number(t, "t"), result),
            "t must be from 0 to 1",
        )
        return self._of(result)

    def _to_local(self, points: ArrayLike) -> Floats:
        local: Floats = (_rows(points, "points", 3) - self.eye) @ self.pose[:3, :3]
        return local

    def _pixel_grid(self) -> tuple[Floats, Floats]:
        """The picture's top left, and one pixel's step, in the units of the lens's edges."""
        lens = self._state.lens
        corner = np.array([lens.left, lens.top])
        return corner, (np.array([lens.right, lens.bottom]) - corner) / self.size

    def depth_of(self, points: ArrayLike) -> Floats:
        """From (..., 3) points to their (...) depths, which are negative behind the eye."""
        return -self._to_local(points)[..., 2]

    def project(self, points: ArrayLike) -> Floats:
        """From (..., 3) points to (..., 2) pixels. In perspective, those not in front get NaN."""
        local = self._to_local(points)
        corner, step = self._pixel_grid()
        divisor: Any = (
            1 if self.orthographic else np.where(local[..., 2:] < 0, -local[..., 2:], np.nan)
        )
        pixels: Floats = (local[..., :2] / divisor - corner) / step
        return pixels

    def unproject(self, pixels: ArrayLike, depth: ArrayLike) -> Floats:
        """From (..., 2) pixels and their depths, which broadcast, to (..., 3) points."""
        corner, step = self._pixel_grid()
        depths = _values.numeric(depth, "depth").astype(np.float64)[..., None]
        sideways = (corner + _rows(pixels, "pixels", 2) * step) * (
            1 if self.orthographic else depths
        )
        axes = self.pose[:3, :3].T
        points: Floats = self.eye + (sideways @ axes[:2] - depths * axes[2])
        return points

    def to_opencv(self) -> tuple[Floats, Floats, Floats]:
        """K, R and t. OpenCV's pixel centres are whole numbers: half a pixel less than here."""
        return _interchange.to_opencv(self._state)

    @classmethod
    def from_opencv(
        cls,
        K: ArrayLike,
        R: ArrayLike,
        t: ArrayLike,
        size: Size,
        *,
        up: Axis = "y",
        distance: float = 1,
    ) -> Camera:
        """OpenCV has no world's up and no target, so `up` and `distance` give them.

        Near and far are 0.01 and 100 times that distance, until `with_planes`.
        """
        state = _start(size, up, distance)
        _interchange.from_opencv(state, K, R, t)
        return cls._of(state)

    def to_opengl(self) -> tuple[Floats, Floats]:
        """The view and projection matrices: a point's clip space is `projection @ view @ point`."""
        projection = core.pvy_projection_matrix(self._state, 0, 0)
        return from_matrix(core.pvy_view_matrix(self._state)), from_matrix(projection)

    @classmethod
    def from_opengl(
        cls,
        view: ArrayLike,
        projection: ArrayLike,
        size: Size,
        *,
        up: Axis = "y",
        distance: float = 1,
    ) -> Camera:
        """`view` is the inverse of a pose. `up` and `distance` are as in `from_opencv`."""
        state = _start(size, up, distance)
        _interchange.from_opengl(state, view, projection)
        return cls._of(state)

    def to_gltf(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """An item for a glTF file's "cameras", and one for its "nodes"."""
        return _interchange.to_gltf(self._state)

    @classmethod
    def from_gltf(
        cls,
        camera: Mapping[str, Any],
        node: Mapping[str, Any],
        size: Size,
        *,
        up: Axis = "y",
        distance: float = 1,
    ) -> Camera:
        """The node's transform must be into the world. The lens grows to suit the size."""
        state = _start(size, up, distance)
        _interchange.from_gltf(state, camera, node)
        return cls._of(state)

    def to_json(self) -> str:
        """The text of a camera file, which the pivotry command takes as --camera."""
        text = ctypes.create_string_buffer(4096)
        checked(renderer.pvy_camera_to_json, self._state, text, len(text))
        return text.value.decode()

    @classmethod
    def from_json(cls, text: str | bytes, *, up: Axis = "y") -> Camera:
        """From the text of a camera file. `up` is for one that has no "world_up"."""
        state = _start(512, up, 1)
        data = text if isinstance(text, bytes) else _values.c_text(text, "text")
        checked(renderer.pvy_camera_from_json, state, data, len(data))
        return cls._of(state)

    def save(self, path: FilePath) -> None:
        """Writes a camera file."""
        Path(path).write_bytes(self.to_json().encode())

    @classmethod
    def load(cls, path: FilePath, *, up: Axis = "y") -> Camera:
        """Reads a camera file, as `from_json` does."""
        with open(path, "rb") as file:
            return cls.from_json(file.read(1 << 20), up=up)
