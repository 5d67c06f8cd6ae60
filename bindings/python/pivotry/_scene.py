"""Scenes, and loading them."""

from __future__ import annotations

import ctypes
import math
import os
import warnings
from functools import cached_property
from typing import IO, Any, Iterable, Iterator, NamedTuple, Sequence, Union

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _meshes, _native, _values
from ._calls import Handle, LoadError, ModelWarning, checked, decode_message, interruptible
from ._native import renderer
from ._values import Color, FilePath, Floats, c_text, from_vector

Patterns = Union[str, int, "Part", Iterable[Union[str, int, "Part"]]]
Source = Union[FilePath, Sequence[FilePath], bytes, bytearray, memoryview, IO[bytes]]

_ITEM_KINDS = ("parts", "animations", "variants", "warnings")


class Part(NamedTuple):
    """A named node that draws something. `id` is its place in `Scene.parts`, and in `Image.id`."""

    id: int
    name: str
    parent: int | None


class Animation(NamedTuple):
    """A clip that `Scene.select` can pose a scene by."""

    name: str
    seconds: float


def _pattern_texts(given: Patterns, name: str) -> list[bytes]:
    several = isinstance(given, Iterable) and not isinstance(given, (str, Part))
    items: Any = given
    items = items if several else [items]
    ids = [item.id if isinstance(item, Part) else item for item in items]
    if not ids and name != "hide":
        raise ValueError(f"{name} must name at least one part")
    return [c_text(f"#{id}" if isinstance(id, (int, np.integer)) else id, name) for id in ids]


def _scene_options(chosen: dict[str, Any]) -> _native.SceneOptions:
    options = _native.SceneOptions(
        color=_values.opaque_color(chosen.get("color"), "color"),
        first_plate=bool(chosen.get("first_plate")),
    )
    for name in ("only", "hide", "focus"):
        texts = chosen.get(name, [])
        setattr(options, name, _native.Patterns((ctypes.c_char_p * len(texts))(*texts), len(texts)))
    if "variant" in chosen:
        options.variant = c_text(chosen["variant"], "variant")
    if "animation" in chosen:
        animation = chosen["animation"]
        animation = animation.name if isinstance(animation, Animation) else animation
        options.animation = c_text(
            str(animation) if isinstance(animation, (int, np.integer)) else animation, "animation"
        )
    if "time" in chosen:
        options.has_time, options.time = True, _values.number(chosen["time"], "time")
    if "section" in chosen:
        section = chosen["section"]
        axis, at = (section, None) if isinstance(section, str) else section
        options.section = _values.direction(axis, "section")
        options.section_at = math.nan if at is None else _values.number(at, "section")
    return options


class Scene:
    """A model in one pose, with some of its parts showing. It never changes: threads may share it.

    Get one from `load`, `Scene.from_arrays` or `Scene.from_meshes`.
    """

    _handle: Handle
    _info: _native.SceneInfo
    _chosen: dict[str, Any]

    def __init__(self, *arguments: object) -> None:
        raise TypeError("use pivotry.load, Scene.from_arrays or Scene.from_meshes")

    @classmethod
    def _made_by(cls, function: Any, *arguments: Any) -> Scene:
        scene = cls.__new__(cls)
        scene._handle = Handle(checked(function, *arguments), renderer.pvy_free_scene)
        scene._info = renderer.pvy_describe_scene(scene._handle.address)
        scene._chosen = {}
        return scene

    @classmethod
    def _of_parts(cls, parts: list[_arrays.PartArrays]) -> Scene:
        structs = (_native.PartArrays * len(parts))(*(part.struct for part in parts))
        return cls._made_by(renderer.pvy_create_scene, structs, len(parts))

    def _warn(self, subject: str = "", known: Sequence[str] = ()) -> Scene:
        for text in self.warnings:
            if text not in known:
                warnings.warn(subject + text, ModelWarning, stacklevel=3)
        return self

    @classmethod
    def from_arrays(
        cls,
        vertices: ArrayLike,
        faces: ArrayLike | None = None,
        *,
        colors: ArrayLike | None = None,
        face_colors: ArrayLike | None = None,
        normals: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        texture: ArrayLike | None = None,
    ) -> Scene:
        """A scene of one part, with +Y up. It keeps a copy of the arrays.

        vertices: (n, 3). With no faces, they are drawn as points.
        faces: (m, 3) indices of triangles, (m, 4) of convex quads or (m, 2) of lines.
        colors, face_colors: one for each vertex or face, or one for all. They are sRGB with or
            without alpha, as whole numbers to 255 or as floats to 1.
            Only 0s and 1s are the latter, unless they are uint8.
        normals: (n, 3). Without them, faces are flat.
        uvs: (n, 2), from the texture's bottom left, as in trimesh.
        texture: (height, width, 3 or 4), or an image of Pillow's. Colours multiply it.
        """
        part = _arrays.PartArrays(
            vertices,
            faces,
            colors=colors,
            face_colors=face_colors,
            normals=normals,
            uvs=uvs,
            texture=texture,
        )
        return cls._of_parts([part])._warn()

    @classmethod
    def from_meshes(cls, meshes: Any) -> Scene:
        """A part for each of one or more objects with `vertices` and `faces`, in their order.

        Of trimesh's meshes, clouds and scenes it also takes the names, the base colours and the
        base texture. For normals and the rest of a material, `load` the file.
        """
        return cls._of_parts(_meshes.parts_of(meshes))._warn()

    def select(
        self,
        *,
        only: Patterns | None = None,
        hide: Patterns | None = None,
        focus: Patterns | None = None,
        animation: str | int | Animation | None = None,
        time: float | None = None,
        variant: str | None = None,
        section: str | tuple[str, float] | None = None,
        color: Color | None = None,
        first_plate: bool | None = None,
    ) -> Scene:
        """Another scene that shares this one's meshes.

        `hide` adds to what is hidden here. Any other argument takes the place of its last value.

        only, hide: draw only, or leave out, these parts. Each is a name, a glob, an id or a `Part`.
        focus: fit to these parts, and still draw the rest.
        animation, time: the pose. With no time it is the first, and a fit holds the whole clip.
        variant: the name of a set of materials.
        section: ("z", 2) keeps z <= 2, ("-y", 0) keeps y >= 0, and "x" cuts through the middle.
        color: for what has no colour of its own.
        first_plate: of a slicer's project, show only that.
        """
        given: dict[str, Any] = dict(
            animation=animation,
            time=time,
            variant=variant,
            section=section,
            color=color,
            first_plate=first_plate,
        )
        for name, patterns in dict(only=only, hide=hide, focus=focus).items():
            given[name] = None if patterns is None else _pattern_texts(patterns, name)
        given["hide"] = self._chosen.get("hide", []) + (given["hide"] or [])
        chosen = {
            **self._chosen,
            **{name: value for name, value in given.items() if value is not None},
        }
        scene = self._made_by(
            renderer.pvy_derive_scene, self._handle.address, _scene_options(chosen)
        )
        scene._chosen = chosen
        return scene._warn(known=self.warnings)

    def _items(self, kind: str) -> Iterator[_native.Item]:
        item = _native.Item()
        for index in range(getattr(self._info, kind)):
            renderer.pvy_get_item(self._handle.address, _ITEM_KINDS.index(kind), index, item)
            yield item

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """All of them, hidden or not. Parents come before their children."""
        return tuple(
            Part(index, item.text.decode(), None if item.parent < 0 else item.parent)
            for index, item in enumerate(self._items("parts"))
        )

    @property
    def animations(self) -> tuple[Animation, ...]:
        """Their names and lengths."""
        return tuple(
            Animation(item.text.decode(), item.seconds) for item in self._items("animations")
        )

    @property
    def variants(self) -> tuple[str, ...]:
        """The names of the model's other sets of materials."""
        return tuple(item.text.decode() for item in self._items("variants"))

    @property
    def warnings(self) -> tuple[str, ...]:
        """What was raised as a `ModelWarning` when the scene was made."""
        return tuple(decode_message(item.text) for item in self._items("warnings"))

    @property
    def bounds(self) -> Floats:
        """(2, 3): the least and the greatest coordinates of what is drawn."""
        return np.array([from_vector(self._info.box.min), from_vector(self._info.box.max)])

    @property
    def up(self) -> Floats:
        """The axis that the format has as up."""
        return from_vector(self._info.up)

    @property
    def unit(self) -> str | None:
        """Such as "millimeter", if the file has one."""
        return str(self._info.unit, "ascii") if self._info.unit else None

    @property
    def counts(self) -> dict[str, int]:
        """How many "triangles", "lines" and "points" are drawn, before any section."""
        return {kind: getattr(self._info, kind) for kind in ("triangles", "lines", "points")}

    def __repr__(self) -> str:
        counts = {**self.counts, "parts": self._info.parts}
        return f"<Scene {' '.join(f'{kind}={count}' for kind, count in counts.items() if count)}>"


def as_scene(subject: Any) -> Scene:
    """What `fit` and `render` take: a scene, a mesh or points."""
    if isinstance(subject, (str, bytes, os.PathLike)):
        raise TypeError("a file must be loaded first, with pivotry.load")
    if isinstance(subject, Scene):
        return subject
    if _meshes.holds_meshes(subject):
        return Scene.from_meshes(subject)
    if isinstance(subject, tuple) and len(subject) == 2 and np.ndim(subject[0]) == 2:
        raise TypeError("vertices and faces must be made a scene first, with Scene.from_arrays")
    return Scene.from_arrays(subject)


def load(
    source: Source,
    *,
    name: str | None = None,
    side_files: str = "folder",
    threads: int | None = None,
) -> Scene:
    """Reads a model from a path, from bytes or from a binary file. Several paths make one scene.

    name: for bytes or a file. Its extension tells apart the formats whose content does not.
    side_files: where materials, textures and buffers may lie: in the model's "folder", in "any",
        or in "none" but the model's own archive. Bytes and files always have "none".
    threads: by default, one for each core.

    Raises `LoadError` or `FileNotFoundError`, and warns with `ModelWarning`.
    """
    scope = _values.choice(side_files, "side_files", ("folder", "any", "none"))
    options = _native.LoadOptions(scope, _values.thread_count(threads))
    given: Any = source
    call: tuple[Any, ...]
    if hasattr(given, "read"):
        own_name = getattr(given, "name", None)
        name = name or (own_name if isinstance(own_name, str) else None)
        given = given.read()
        if isinstance(given, str):
            raise TypeError("the file must be opened in binary mode")
    if isinstance(given, (bytes, bytearray, memoryview)):
        data = np.frombuffer(given, np.uint8)
        call = (
            renderer.pvy_load_scene_from_memory,
            data.ctypes.data_as(ctypes.c_void_p),
            data.size,
            c_text(name or "", "name"),
        )
        subject = f"{name}: " if name else ""
    else:
        paths = [
            _values.c_path(path)
            for path in (
                given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
            )
        ]
        call = renderer.pvy_load_scene, (ctypes.c_char_p * len(paths))(*paths), len(paths)
        subject = f"{os.fsdecode(paths[0])!r}: " if len(paths) == 1 else ""

    def read(token: int | None) -> Scene:
        options.cancel = token
        return Scene._made_by(*call, options)

    try:
        scene = interruptible(read)
    except LoadError as error:
        if call[0] is renderer.pvy_load_scene_from_memory and not name and "a format" in str(error):
            raise LoadError(f'{error}. Some formats need a name, such as name="a.obj"') from None
        raise
    return scene._warn(subject)
