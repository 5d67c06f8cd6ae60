"""Framed pictures, depth, normals and cameras of 3D models, with no OpenGL.

    scene = pivotry.load("part.stl")
    camera = pivotry.fit(scene, size=(320, 200))
    image = pivotry.render(scene, camera, outputs=("color", "depth"))

Angles are in degrees, and a size is (width, height).
"""

from ._calls import LoadError, ModelWarning
from ._camera import Camera
from ._fitting import around, fit, turntable
from ._image import Image
from ._native import core as _core
from ._rendering import Environment, render
from ._scene import Animation, Part, Scene, load

__version__: str = _core.pvy_version().decode()
__all__ = [
    "Animation",
    "Camera",
    "Environment",
    "Image",
    "LoadError",
    "ModelWarning",
    "Part",
    "Scene",
    "around",
    "fit",
    "load",
    "render",
    "turntable",
]

# Pickles, tracebacks and help then give the public names, which never change.
for _name in __all__:
    globals()[_name].__module__ = __name__
