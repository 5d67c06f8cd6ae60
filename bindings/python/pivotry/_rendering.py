"""Drawing."""

from __future__ import annotations

from typing import Any, Iterable, overload

import numpy as np

from . import _native, _values
from ._calls import Handle, checked, interruptible
from ._camera import Camera
from ._fitting import fit
from ._image import Image
from ._native import renderer
from ._scene import as_scene
from ._values import Color, FilePath, number

# The type of each output, and its shape after the rows and columns.
_OUTPUTS: dict[str, tuple[type, tuple[int, ...]]] = {
    "color": (np.uint8, (4,)),
    "depth": (np.float32, ()),
    "normal": (np.float32, (3,)),
    "id": (np.int32, ()),
}


class Environment:
    """Light from an equirectangular Radiance .hdr file, fixed in the world.

    Filtering it takes longer than a picture, so make one and use it for all.
    """

    def __init__(self, path: FilePath) -> None:
        address = checked(renderer.pvy_load_environment, _values.c_path(path))
        self._handle = Handle(address, renderer.pvy_free_environment)


def _effect(choice: bool | None) -> int:
    return 0 if choice is None else 1 if choice else 2


def _empty_image(camera: Camera, outputs: list[str]) -> Image:
    if not isinstance(camera, Camera):
        raise TypeError(f"a camera must be a Camera, not {type(camera).__name__}")
    width, height = camera.size
    return Image(
        camera,
        {
            name: np.empty((height, width, *_OUTPUTS[name][1]), _OUTPUTS[name][0])
            for name in outputs
        },
    )


def _output_names(outputs: str | Iterable[str]) -> list[str]:
    names = [outputs] if isinstance(outputs, str) else list(outputs)
    for name in names or [""]:
        _values.choice(name, "each of outputs", list(_OUTPUTS))
    return names


@overload
def render(model: Any, camera: Camera | None = None, **options: Any) -> Image:
    ...


@overload
def render(model: Any, camera: Iterable[Camera], **options: Any) -> list[Image]:
    ...


def render(  # type: ignore[misc]  # The overloads leave the options to this signature.
    model: Any,
    camera: Camera | Iterable[Camera] | None = None,
    *,
    outputs: str | Iterable[str] = "color",
    background: Color | None = None,
    environment: Environment | FilePath | None = None,
    exposure: float = 0,
    unlit: bool = False,
    outlines: bool | None = None,
    ambient_occlusion: bool = True,
    edges: bool = False,
    shadow: bool = False,
    ignore_outliers: bool = False,
    point_size: float | None = None,
    threads: int | None = None,
) -> Image | list[Image]:
    """An image for one camera, or a list for many. With none, it makes the default fit.

    model: a `Scene`, anything with `vertices` and `faces`, or (n, 3) points. The last two are
        copied in each call, so make a scene of what you draw often.
    outputs: any of "color", "depth", "normal" and "id".
    background: "#rrggbb", or three numbers to 255 or to 1. By default it is transparent.
    environment: the only light, in place of a studio that follows the camera.
    exposure: in stops.
    unlit: show the colours as they are.
    outlines: silhouettes and creases. By default, on a model with no textures or normals.
    ambient_occlusion: darken hollows and corners.
    edges: draw those of every triangle.
    shadow: on the ground, in the colours only. Give it to `fit` too.
    ignore_outliers: put that ground under the model, and not under its strays.
    point_size: in pixels. By default it goes by the points' density.
    threads: by default, one for each core. It changes no byte of the result.
    """
    scene, names = as_scene(model), _output_names(outputs)
    camera = (
        fit(scene, shadow=shadow, ignore_outliers=ignore_outliers) if camera is None else camera
    )
    images = [
        _empty_image(each, names) for each in (camera if isinstance(camera, Iterable) else [camera])
    ]
    light = (
        environment
        if environment is None or isinstance(environment, Environment)
        else Environment(environment)
    )
    options = _native.RenderOptions(
        background=_values.opaque_color(background, "background"),
        exposure=number(exposure, "exposure"),
        point_size=0 if point_size is None else number(point_size, "point_size"),
        outlines=_effect(outlines),
        ambient_occlusion=_effect(ambient_occlusion),
        unlit=bool(unlit),
        edges=bool(edges),
        shadow=bool(shadow),
        ignore_outliers=bool(ignore_outliers),
        threads=_values.thread_count(threads),
    )

    # It holds all that the call uses, so that a second Ctrl+C cannot free anything under it.
    def draw(token: int | None) -> None:
        options.cancel, options.environment = token, light and light._handle.address
        cameras = (_native.Camera * len(images))(*(image.camera._state for image in images))
        buffers = (_native.Buffers * len(images))()
        for image, target in zip(images, buffers):
            for name, plane in image._planes.items():
                setattr(target, name, plane.ctypes.data)
        checked(renderer.pvy_render, scene._handle.address, cameras, buffers, len(images), options)

    interruptible(draw)
    return images if isinstance(camera, Iterable) else images[0]
