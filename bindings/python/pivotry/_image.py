"""What `render` returns, and its files."""

from __future__ import annotations

import struct
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._camera import Camera
from ._values import FilePath, Floats


def _png(pixels: NDArray[np.uint8]) -> bytes:
    """From RGBA. Each row has the Up filter: its bytes less those above them."""
    height, width, _ = pixels.shape
    differences = np.diff(pixels.reshape(height, -1), axis=0, prepend=np.uint8(0))
    rows = np.insert(differences, 0, 2, axis=1)
    chunks = (
        b"IHDR" + struct.pack(">IIB4B", width, height, 8, 6, 0, 0, 0),
        b"IDAT" + zlib.compress(rows.tobytes(), 1),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def _clear_outside(fractions: NDArray[Any], shown: NDArray[np.bool_]) -> NDArray[np.uint8]:
    """RGBA from colours that run from 0 to 1."""
    pixels = np.zeros((*shown.shape, 4), np.uint8)
    pixels[shown, :3] = fractions[shown] * 255 + 0.5
    pixels[shown, 3] = 255
    return pixels


class Image:
    """The arrays of one picture, row by row from the top. It shows itself in Jupyter.

    Only the colours are antialiased: the others are exact at each pixel's centre. Reading one that
    was not among the `outputs` raises AttributeError.
    """

    def __init__(self, camera: Camera, planes: dict[str, NDArray[Any]]) -> None:
        self.camera = camera
        self._planes = planes

    def _plane(self, name: str) -> NDArray[Any]:
        if name not in self._planes:
            raise AttributeError(f'the image has no {name}: add "{name}" to the outputs of render')
        return self._planes[name]

    @property
    def color(self) -> NDArray[np.uint8]:
        """(height, width, 4): sRGB, and an alpha that is not multiplied in."""
        return self._plane("color")

    @property
    def depth(self) -> NDArray[np.float32]:
        """(height, width): along the view axis, in the model's units. 0 where there is nothing."""
        return self._plane("depth")

    @property
    def normal(self) -> NDArray[np.float32]:
        """(height, width, 3): in the world, on the side that is seen. Zero where there is none."""
        return self._plane("normal")

    @property
    def id(self) -> NDArray[np.int32]:
        """(height, width): places in `Scene.parts`. -1 where there is nothing."""
        return self._plane("id")

    def points(self) -> Floats:
        """(n, 3): where in the world the pixels with a depth lie, as `depth != 0` orders them."""
        rows, columns = np.nonzero(self.depth)
        return self.camera.unproject(
            np.column_stack([columns, rows]) + 0.5, self.depth[rows, columns]
        )

    def save(self, path: FilePath) -> None:
        """Writes the files of the command's --outputs.

        For "a.png" those are a.png, a.depth.npy, a.normal.png and a.id.npy, as far as it has them.
        """
        path = Path(path)
        if path.suffix.lower() != ".png":
            raise ValueError(f"the path must end in .png, not {path.suffix!r}")
        for name, plane in self._planes.items():
            if name in ("depth", "id"):
                np.save(path.with_suffix(f".{name}.npy"), plane)
            else:
                (path if name == "color" else path.with_suffix(".normal.png")).write_bytes(
                    _png(self._picture(name))
                )

    def _picture(self, name: str) -> NDArray[np.uint8]:
        """Any plane as RGBA."""
        plane = self._planes[name]
        if name == "normal":
            return _clear_outside(plane / 2 + 0.5, plane.any(axis=2))
        if name == "id":
            hues = plane[..., None] * 2.4 + np.array([0, 2.1, 4.2])
            return _clear_outside(0.55 + 0.35 * np.cos(hues), plane >= 0)
        if name == "depth":
            shown = plane != 0
            ends = (plane[shown].min(), plane[shown].max()) if shown.any() else (0, 1)
            return _clear_outside(np.interp(plane, ends, (0.9, 0.15))[..., None], shown)
        return plane

    def _repr_png_(self) -> bytes:
        """All the planes side by side."""
        return _png(np.hstack([self._picture(name) for name in self._planes]))

    def __repr__(self) -> str:
        return f"<Image size={self.camera.size} outputs={tuple(self._planes)}>"
