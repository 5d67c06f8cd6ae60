"""Times a frame of colour and depth from Python, beside pyrender on OSMesa and PyVista.

Each renderer runs in a process of its own, on the same mesh and the same cameras. The peers have
no antialiasing, which is their fastest; pivotry has eight samples a pixel.
"""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import time
from importlib.util import find_spec
from typing import Any, Callable

import numpy as np
import pivotry
from numpy.typing import NDArray

Array = NDArray[Any]
Drawer = Callable[[pivotry.Camera], Array]  # It reads back the colours too, and returns the mask.

ROWS = {"10k": 50, "100k": 158, "1M": 500}
FRAMES, ROUNDS = 24, 3


def make_ring(rows: int) -> tuple[Array, Array]:
    """The bumpy ring of the other benchmarks, of 4 * rows**2 triangles."""
    row, column = np.divmod(np.arange(2 * rows * rows), 2 * rows)
    around, across = np.pi * column / rows, 2 * np.pi * row / rows
    thickness = 0.4 + 0.04 * np.sin(9 * around) * np.cos(7 * across)
    radius = 1 + thickness * np.cos(across)
    vertices = np.column_stack(
        [radius * np.cos(around), radius * np.sin(around), thickness * np.sin(across)]
    )
    steps = [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)]
    corners = [(row + down) % rows * 2 * rows + (column + on) % (2 * rows) for down, on in steps]
    return vertices.astype(np.float32), np.column_stack(corners).reshape(-1, 3)


def with_pivotry(vertices: Array, faces: Array, effects: bool = False) -> Drawer:
    scene = pivotry.Scene.from_arrays(vertices, faces)
    return lambda camera: pivotry.render(
        scene, camera, outputs=("color", "depth"), outlines=effects, ambient_occlusion=effects
    ).depth


def with_pyrender(vertices: Array, faces: Array) -> Drawer:
    os.environ["PYOPENGL_PLATFORM"] = "osmesa"
    import pyrender
    import trimesh

    scene = pyrender.Scene(ambient_light=[0.2] * 3)
    scene.add(pyrender.Mesh.from_trimesh(trimesh.Trimesh(vertices, faces, process=False)))
    nodes = scene.add(pyrender.PerspectiveCamera(np.radians(30), 1, 20)), scene.add(
        pyrender.DirectionalLight(intensity=3)
    )
    renderer = pyrender.OffscreenRenderer(512, 512)

    def draw(camera: pivotry.Camera) -> Array:
        for node in nodes:
            scene.set_pose(node, camera.pose)
        return np.asarray(renderer.render(scene)[1])

    return draw


def with_pyvista(vertices: Array, faces: Array) -> Drawer:
    os.environ["VTK_DEFAULT_OPENGL_WINDOW"] = "vtkOSOpenGLRenderWindow"
    import pyvista

    plotter = pyvista.Plotter(off_screen=True, window_size=[512, 512])
    plotter.disable_anti_aliasing()
    plotter.add_mesh(pyvista.PolyData.from_regular_faces(vertices, faces))
    plotter.show(auto_close=False)

    def draw(camera: pivotry.Camera) -> Array:
        own = plotter.camera
        own.SetPosition(camera.eye)
        own.SetFocalPoint(camera.target)
        own.SetViewUp(camera.pose[:3, 1])
        own.SetClippingRange(1, 20)
        plotter.render()
        plotter.image
        return np.asarray(plotter.get_image_depth(fill_value=0, reset_camera_clipping_range=False))

    return draw


RENDERERS: dict[str, Callable[[Array, Array], Drawer]] = {
    "pivotry": with_pivotry,
    "pyrender": with_pyrender,
    "pyvista": with_pyvista,
    "default look": lambda vertices, faces: with_pivotry(vertices, faces, effects=True),
}


def time_frames(name: str, rows: int) -> None:
    """Prints a frame's median milliseconds, and the pixels that it covers."""
    vertices, faces = make_ring(rows)
    cameras = pivotry.turntable(vertices, FRAMES, up="z")
    draw = RENDERERS[name](vertices, faces)
    covered = np.count_nonzero(draw(cameras[-1]))
    seconds = []
    for camera in cameras:
        start = time.perf_counter()
        draw(camera)
        seconds.append(time.perf_counter() - start)
    print(1000 * statistics.median(seconds), covered)


def measure(name: str, rows: int) -> tuple[float, int]:
    words = subprocess.check_output([sys.executable, "-B", __file__, name, str(rows)]).split()
    return float(words[-2]), int(words[-1])


def main() -> None:
    peers = [name for name in ("pyrender", "pyvista") if find_spec(name)]
    names = ["pivotry", *peers, "default look"]
    print("\nA frame of colour and depth from Python, at 512 px, with no occlusion or outlines")
    if len(peers) < 2:
        print("Some peers are not installed: docs/performance.md says how to get them.")
    for label, rows in ROWS.items():
        rounds = [{name: measure(name, rows) for name in names} for _ in range(ROUNDS)]
        own_pixels = rounds[0]["pivotry"][1]
        times = {name: statistics.median(each[name][0] for each in rounds) for name in names}
        cells = [f"{name} {times[name]:.1f} ms" for name in names]
        for place, name in enumerate(peers, 1):
            if abs(rounds[0][name][1] - own_pixels) > 0.01 * own_pixels:
                sys.exit(f"{name} covers {rounds[0][name][1]} pixels, and pivotry {own_pixels}")
            cells[place] += f" ({times[name] / times['pivotry']:.1f}x)"
        print(f"{label:>5} triangles: " + ", ".join(cells), flush=True)


if __name__ == "__main__":
    if len(sys.argv) == 3:
        time_frames(sys.argv[1], int(sys.argv[2]))
    else:
        main()
