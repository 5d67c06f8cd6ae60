"""The tests run against the installed package: `make test-python` installs the wheel first."""

import subprocess
from pathlib import Path

import numpy as np
import pivotry
import pytest

ROOT = Path(__file__).resolve().parents[2]
FILES = ROOT / "tests/files"
COMMAND = Path(pivotry.__file__).with_name("_binaries") / "pivotry"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_command(*arguments):
    return subprocess.run(
        [COMMAND, *map(str, arguments)], check=True, stdout=subprocess.PIPE
    ).stdout


def make_ring(rows=12, center=(0, 0, 0)):
    """A bumpy ring about Z, of 4 * rows**2 triangles, which hides parts of itself."""
    row, column = np.mgrid[:rows, : 2 * rows].reshape(2, -1)
    around, across = np.pi * column / rows, 2 * np.pi * row / rows
    tube = 0.4 + 0.1 * np.sin(3 * around)
    radius = 1 + tube * np.cos(across)
    vertices = np.column_stack(
        [radius * np.cos(around), radius * np.sin(around), tube * np.sin(across)]
    )
    grid = np.arange(len(row)).reshape(rows, -1)
    quads = np.stack(
        [np.roll(grid, shift, (0, 1)).ravel() for shift in ((0, 0), (0, 1), (1, 1), (1, 0))], axis=1
    )
    return vertices + center, quads[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)


def write_obj(path, vertices, faces):
    lines = [f"v {x!r} {y!r} {z!r}" for x, y, z in vertices.tolist()]
    Path(path).write_text("\n".join(lines + [f"f {a} {b} {c}" for a, b, c in faces + 1]))


def opencv_rays(camera, pixels):
    """The eye, and for each whole pixel the step that is one unit of depth. By OpenCV's rules."""
    K, R, t = camera.to_opencv()
    return -R.T @ t, np.column_stack([pixels, np.ones(len(pixels))]) @ np.linalg.inv(K).T @ R


def assert_same_view(camera, other, tolerance=1e-9):
    assert camera.size == other.size
    for ours, theirs in zip(camera.to_opengl(), other.to_opengl()):
        np.testing.assert_allclose(ours, theirs, rtol=tolerance, atol=tolerance)
