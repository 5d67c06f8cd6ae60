"""Placing cameras."""

from __future__ import annotations

import os
from typing import Any, Sequence

from . import _arrays, _meshes, _native, _values
from ._calls import checked
from ._camera import Camera
from ._native import core, renderer
from ._scene import Scene, as_scene
from ._values import Axis, Size, View, finite

_KINDS = ("tight", "sphere", "turntable", "cover")
_TURNTABLE, _AROUND = 1, 2
_MOST_CAMERAS = 100000


def _is_word(value: Any, word: str) -> bool:
    return isinstance(value, str) and value == word


class _Request:
    """A camera to start from, and what the library is to do with it. See `fit`."""

    def __init__(
        self,
        model: Any,
        *,
        size: Size | None,
        view: View | None,
        up: Axis | None,
        fov: float | None,
        ortho: bool,
        camera: Camera | None,
        kind: str,
        margin: float,
        inset: Sequence[float],
        align: Sequence[float],
        ignore_outliers: bool,
        shadow: bool,
        auto: bool,
    ) -> None:
        self.model = model
        if auto and camera is None:
            up, view = "auto" if up is None else up, "best" if view is None else view
        self.framing = framing = renderer.pvy_default_framing()
        framing.kind = _values.choice(kind, "kind", _KINDS)
        framing.fit.margin = _values.number(margin, "margin")
        framing.fit.insets = tuple(finite(inset, "inset", 4))
        framing.fit.alignment = tuple(2 * finite(align, "align", 2) - 1)
        framing.choose_up, framing.best_view = _is_word(up, "auto"), _is_word(view, "best")
        framing.ignore_outliers, framing.shadow = bool(ignore_outliers or auto), bool(shadow)
        up, view = None if framing.choose_up else up, None if framing.best_view else view
        if camera is None:
            usual_up: Axis = model.up if isinstance(model, Scene) else "y"
            camera = Camera(
                up=usual_up if up is None else up,
                size=512 if size is None else size,
                fov=30 if fov is None else fov,
                ortho_height=1 if ortho else None,
            )
            view = (30, 25) if view is None else view
        elif not isinstance(camera, Camera):
            raise TypeError(f"camera must be a Camera, not {type(camera).__name__}")
        elif up is not None or fov is not None or ortho:
            raise ValueError("camera has its own up, fov and projection")
        elif size is not None:
            camera = camera.with_size(size)
        self.start = camera if view is None else camera.with_view(view)

    def fit_in_place(self) -> Camera | None:
        """The plain fit of bare points, with no copy. None if it takes a scene."""
        framing = self.framing
        if framing.choose_up or framing.best_view or framing.ignore_outliers or framing.shadow:
            return None
        if isinstance(self.model, (Scene, str, bytes, os.PathLike)) or _meshes.holds_meshes(
            self.model
        ):
            return None
        if isinstance(self.model, tuple):  # It may be vertices and faces, which a scene explains.
            return None
        points, _kept = _arrays.view_points(self.model, "points")
        fitted = Camera._of(self.start._state)
        # The fit of a scene gives the cause of a failure.
        return None if core.pvy_fit(fitted._state, framing.kind, points, 1, framing.fit) else fitted

    def place(self, count: int) -> list[Camera]:
        scene = as_scene(self.model)
        cameras = (_native.Camera * _values.whole(count, "count", 1, _MOST_CAMERAS))()
        checked(
            renderer.pvy_fit_scene,
            scene._handle.address,
            self.start._state,
            self.framing,
            cameras,
            len(cameras),
        )
        return [Camera._of(state) for state in cameras]


def fit(
    model: Any,
    *,
    size: Size | None = None,
    view: View | None = None,
    up: Axis | None = None,
    fov: float | None = None,
    ortho: bool = False,
    camera: Camera | None = None,
    kind: str = "tight",
    margin: float = 0.04,
    inset: Sequence[float] = (0, 0, 0, 0),
    align: Sequence[float] = (0.5, 0.5),
    ignore_outliers: bool = False,
    shadow: bool = False,
    auto: bool = False,
) -> Camera:
    """The camera whose picture the model fills.

    model: a `Scene`, anything with `vertices` and `faces`, or (n, 3) points.
    size: (width, height), or one number for a square. By default 512.
    view: "front", "back", "left", "right", "top", "bottom", "iso", "best", or (azimuth, elevation).
        By default (30, 25).
    up: "x", "-x" and so on, a vector, or "auto". By default the format's, and "y" for arrays.
    fov: vertical. By default 30.
    ortho: an orthographic camera.
    camera: one whose lens, size and direction to keep, such as a calibrated one.
    kind: "tight", "sphere" (one distance from every side), "turntable" or "cover".
    margin: the gap on every edge, as a fraction of the shorter side.
    inset: more pixels to keep clear, at the top, right, bottom and left.
    align: where the model sits in the room to spare. 0 is left or top, and 1 right or bottom.
    ignore_outliers: leave strays and a wide ground plane out of the fit.
    shadow: leave room for one.
    auto: up="auto", view="best" and ignore_outliers, but for those of the first two that are given.
    """
    request = _Request(**locals())
    return request.fit_in_place() or request.place(1)[0]


def _series_request(name: str, model: Any, options: dict[str, Any], *unused: str) -> _Request:
    for option in options:
        if option in unused or option not in fit.__kwdefaults__:
            raise TypeError(f"{name}() got an unexpected keyword argument {option!r}")
    return _Request(model, **{**fit.__kwdefaults__, **options})


def turntable(model: Any, count: int, *, kind: str = "turntable", **options: Any) -> list[Camera]:
    """Cameras for a full turn about the up axis, in which the model neither clips nor changes size.

    It takes the options of `fit`. Another `kind` is made for each camera.
    """
    request = _series_request("turntable", model, {**options, "kind": kind})
    request.framing.series = _TURNTABLE
    return request.place(count)


def around(
    model: Any,
    count: int,
    *,
    elevation: float | Sequence[float] = (-90, 90),
    seed: int = 0,
    kind: str = "sphere",
    **options: Any,
) -> list[Camera]:
    """Cameras at one distance, spread evenly between two elevations. Each seed gives another set.

    One elevation gives a ring. It takes the options of `fit` but `view`.
    Another `kind` is made for each camera.
    """
    request = _series_request("around", model, {**options, "kind": kind}, "view")
    limits = [elevation] * 2 if _values.numeric(elevation, "elevation").ndim == 0 else elevation
    framing = request.framing
    framing.series, framing.seed = _AROUND, _values.whole(seed, "seed", 0, (1 << 32) - 1)
    framing.min_elevation, framing.max_elevation = (
        _values.radians(angle, "elevation") for angle in finite(limits, "elevation", 2)
    )
    return request.place(count)
