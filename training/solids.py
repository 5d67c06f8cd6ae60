"""Simple solids, from which the generated shapes are put together."""

from dataclasses import dataclass
from typing import Any, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Point = Sequence[float]


@dataclass(frozen=True)
class Mesh:
    """Triangles are counter-clockwise from outside. With none, the mesh is a point cloud."""

    vertices: Array
    triangles: Array

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Mesh":
        return Mesh(self.vertices + np.array([x, y, z]), self.triangles)

    def transformed(self, matrix: Array) -> "Mesh":
        mirrors = np.linalg.det(matrix) < 0
        triangles = self.triangles[:, ::-1] if mirrors else self.triangles
        return Mesh(self.vertices @ matrix.T, triangles)

    def scaled(self, x: float = 1, y: float = 1, z: float = 1) -> "Mesh":
        return self.transformed(np.diag([x, y, z]))

    def turned(self, axis: int, angle: float) -> "Mesh":
        first, second = (axis + 1) % 3, (axis + 2) % 3
        matrix = np.eye(3)
        matrix[first, first] = matrix[second, second] = np.cos(angle)
        matrix[second, first], matrix[first, second] = np.sin(angle), -np.sin(angle)
        return self.transformed(matrix)

    def paired(self) -> "Mesh":
        """With its mirror image across x = 0."""
        return join([self, self.scaled(x=-1)])

    def inside_out(self) -> "Mesh":
        return Mesh(self.vertices, self.triangles[:, ::-1])

    def normals(self) -> Array:
        """Each is twice as long as its triangle's area."""
        a, b, c = self.vertices[self.triangles].transpose(1, 0, 2)
        return np.asarray(np.cross(b - a, c - a))


def join(meshes: Iterable[Mesh]) -> Mesh:
    parts = list(meshes)
    starts = np.cumsum([0] + [len(part.vertices) for part in parts])
    return Mesh(
        np.concatenate([part.vertices for part in parts]),
        np.concatenate([part.triangles + start for part, start in zip(parts, starts)]),
    )


def sheet(points: Array) -> Mesh:
    """A grid of points. Its front is toward (step to the next column) x (step to the next row)."""
    rows, columns = points.shape[:2]
    corner = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    steps = np.array([0, 1, columns + 1, 0, columns + 1, columns])
    return Mesh(points.reshape(-1, 3), (corner + steps).reshape(-1, 3))


def lathe(profile: Sequence[Point], sides: int = 16) -> Mesh:
    """Turns (radius, y) points about Y. They go outward along the bottom, and then up."""
    radii, heights = np.array(profile, float).T[:, :, None]
    angles = (np.arange(sides + 1) + 0.5) * 2 * np.pi / sides
    columns = np.broadcast_arrays(radii * np.sin(angles), heights, radii * np.cos(angles))
    return sheet(np.stack(columns, axis=-1))


def cone(bottom_radius: float, top_radius: float, low: float, high: float, sides: int = 16) -> Mesh:
    return lathe([(0, low), (bottom_radius, low), (top_radius, high), (0, high)], sides)


UNIT_BOX = cone(0.5**0.5, 0.5**0.5, 0, 1, 4)


def box(width: float, low: float, high: float, depth: float, x: float = 0, z: float = 0) -> Mesh:
    return UNIT_BOX.scaled(width, high - low, depth).moved(x, low, z)


def ball(center: Point, radii: Point, squareness: float = 0) -> Mesh:
    """An ellipsoid, which becomes a rounded box as the squareness nears 1."""
    angles = np.linspace(0, np.pi, 9)
    sphere = lathe(list(zip(np.sin(angles), -np.cos(angles))), 12)
    rounded = np.round(sphere.vertices, 9)
    points = np.sign(rounded) * np.abs(rounded) ** (1 - squareness)
    return Mesh(points * np.array(radii) + np.array(center), sphere.triangles)


def rod(start: Point, end: Point, radius: float, taper: float = 1, sides: int = 8) -> Mesh:
    along = np.array(end, float) - np.array(start, float)
    length = float(np.linalg.norm(along))
    tilted = cone(radius, radius * taper, 0, length, sides).turned(0, np.arccos(along[1] / length))
    return tilted.turned(1, np.arctan2(along[0], along[2])).moved(*start)


def prism(outline: Sequence[Point], width: float) -> Mesh:
    """Extrudes (z, y) points along X. They go counter-clockwise, all in sight of their mean."""
    z, y = np.array([*outline, outline[0]], float).T
    rings = [(-width / 2, 0), (-width / 2, 1), (width / 2, 1), (width / 2, 0)]
    rows = [
        np.stack(
            [
                np.full_like(z, x),
                y.mean() + (y - y.mean()) * reach,
                z.mean() + (z - z.mean()) * reach,
            ],
            axis=-1,
        )
        for x, reach in rings
    ]
    return sheet(np.array(rows)).inside_out()


def height_field(heights: Array, width: float, depth: float) -> Mesh:
    rows, columns = heights.shape
    x, z = np.meshgrid(np.linspace(-0.5, 0.5, columns), np.linspace(0.5, -0.5, rows))
    return sheet(np.stack([x * width, heights, z * depth], axis=-1))
