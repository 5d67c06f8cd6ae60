"""From what users pass to what the C libraries take. Each check names the argument."""

from __future__ import annotations

import math
import operator
import os
from typing import Any, Sequence, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

Floats = NDArray[np.float64]
Axis = Union[str, ArrayLike]
Color = Union[str, ArrayLike]
FilePath = Union[str, "os.PathLike[str]"]
Size = Union[int, Sequence[int]]
View = Union[str, Sequence[float]]

AXES = {
    "x": (1, 0, 0),
    "y": (0, 1, 0),
    "z": (0, 0, 1),
    "-x": (-1, 0, 0),
    "-y": (0, -1, 0),
    "-z": (0, 0, -1),
}
VIEWS = {
    "front": (0, 0),
    "back": (180, 0),
    "left": (-90, 0),
    "right": (90, 0),
    "top": (0, 90),
    "bottom": (0, -90),
    "iso": (45, 35.264),
}
MOST_PIXELS = 16384


def numeric(value: Any, name: str) -> NDArray[Any]:
    """Any array of real numbers, and a view of it if it is one already."""
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} must have rows of one length") from error
    if array.dtype.kind not in "fiu":
        kind = array.dtype if isinstance(value, np.ndarray) else type(value).__name__
        raise TypeError(f"{name} must be real numbers, not {kind}")
    return array


def finite(value: Any, name: str, *shape: int) -> Floats:
    array = numeric(value, name).astype(np.float64)
    if array.shape != shape:
        raise ValueError(f"{name} must have the shape {shape}, not {array.shape}")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite")
    return array


def number(value: Any, name: str) -> float:
    return float(finite(value, name))


def radians(degrees: Any, name: str) -> float:
    return math.radians(number(degrees, name))


def whole(value: Any, name: str, least: int, most: int) -> int:
    try:
        found = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not least <= found <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {found}")
    return found


def thread_count(threads: int | None) -> int:
    return 0 if threads is None else whole(threads, "threads", 1, 1 << 20)


def choice(value: Any, name: str, words: Sequence[str]) -> int:
    if not isinstance(value, str) or value not in words:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, words))}, not {value!r}")
    return words.index(value)


def vector(value: ArrayLike, name: str) -> _native.Vec3:
    return _native.Vec3(*finite(value, name, 3))


def from_vector(value: _native.Vec3) -> Floats:
    return np.array([value.x, value.y, value.z])


def direction(value: Axis, name: str) -> _native.Vec3:
    if isinstance(value, str):
        word = value.lower().removeprefix("+")
        choice(word, name, list(AXES))
        return _native.Vec3(*AXES[word])
    if not finite(value, name, 3).any():
        raise ValueError(f"{name} must not be zero")
    return vector(value, name)


def view_angles(view: View) -> tuple[float, float]:
    """In radians."""
    if isinstance(view, str):
        choice(view, "view", list(VIEWS))
    azimuth, elevation = finite(VIEWS[view] if isinstance(view, str) else view, "view", 2)
    return math.radians(azimuth), math.radians(elevation)


def sides(size: Size) -> tuple[int, int]:
    array = numeric(size, "size")
    if array.shape not in ((), (2,)):
        raise ValueError("size must be (width, height), or one number for a square")
    width, height = (
        whole(side, "size", 1, MOST_PIXELS) for side in np.broadcast_to(array, 2).tolist()
    )
    return width, height


def color_bytes(value: Any, name: str) -> NDArray[np.uint8]:
    """RGB or RGBA along the last axis, as whole numbers to 255 or fractions of 1. Gives RGBA."""
    array = numeric(value, name)
    if array.shape[-1:] not in ((3,), (4,)):
        raise ValueError(f"{name} must have 3 or 4 channels, not the shape {array.shape}")
    # (1, 0, 0) is red, and not all but black.
    is_fractions = array.dtype.kind == "f" or (
        array.dtype != np.uint8 and array.max(initial=0) <= 1
    )
    full = 1 if is_fractions else 255
    slack = 1e-3 * (full == 1)  # For rounding in the caller's arithmetic.
    if array.dtype != np.uint8 and not np.all((array >= -slack) & (array <= full + slack)):
        raise ValueError(f"{name} must be from 0 to {full}, since its type is {array.dtype}")
    array = np.rint(array * 255.0) if full == 1 else array
    if array.shape[-1] == 3:
        array = np.concatenate([array, np.full((*array.shape[:-1], 1), 255, np.uint8)], axis=-1)
    return np.ascontiguousarray(array, np.uint8)


def opaque_color(color: Color | None, name: str) -> Any:
    """All zero for None."""
    if color is None or (isinstance(color, str) and color == "transparent"):
        return _native.Color()
    if isinstance(color, str):
        if len(color) != 7 or color[0] != "#" or set(color[1:].lower()) - set("0123456789abcdef"):
            raise ValueError(f'{name} must be "#rrggbb" or three numbers, not {color!r}')
        color = np.frombuffer(bytes.fromhex(color[1:]), np.uint8)
    channels = color_bytes(color, name)
    if channels.shape != (4,) or channels[3] != 255:
        raise ValueError(f"{name} must be one opaque colour")
    return _native.Color(*channels)


def c_text(text: Any, name: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"{name} must be text, not {type(text).__name__}")
    if "\0" in text:
        raise ValueError(f"{name} must not hold a NUL")
    return text.encode(errors="surrogateescape")


def c_path(path: FilePath) -> bytes:
    """It raises Python's own exception for a file that is not there."""
    os.stat(os.fspath(path))
    return os.fsencode(path)
