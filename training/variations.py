"""Random changes that leave a model's up and front as they are."""

import numpy as np

from chance import Chance
from solids import Mesh, box, join


def as_point_cloud(mesh: Mesh, count: int, pick: Chance) -> Mesh:
    generator = np.random.default_rng(pick.getrandbits(32))
    areas = np.linalg.norm(mesh.normals(), axis=1)
    corners = mesh.vertices[
        mesh.triangles[generator.choice(len(areas), count, p=areas / areas.sum())]
    ]
    points = (corners * generator.dirichlet([1, 1, 1], count)[:, :, None]).sum(axis=1)
    noise = np.ptp(points, axis=0).max() * pick.choice([0, pick(0.0005, 0.004)])
    return Mesh(points + generator.normal(0, noise, points.shape), np.zeros((0, 3), int))


def without_side(mesh: Mesh, axis: int, depth: float) -> Mesh:
    """Scans and game assets often lack their underside, or their back."""
    places = mesh.vertices[:, axis]
    low = places[mesh.triangles].max(axis=1) < places.min() + depth * np.ptp(places)
    kept = ~(low & (mesh.normals()[:, axis] < 0))
    return Mesh(mesh.vertices, mesh.triangles[kept]) if kept.sum() > 8 else mesh


def with_trimmings(mesh: Mesh, pick: Chance) -> Mesh:
    """Small blocks on the surface, clear of the floor: real things have more detail."""
    size = np.ptp(mesh.vertices, axis=0)
    floor = mesh.vertices[:, 1].min()
    parts = [mesh]
    for x, y, z in as_point_cloud(mesh, int(pick(2, 30)), pick).vertices:
        width, height, depth = (side * pick(0.02, 0.25) for side in size)
        if y - height / 2 > floor:
            parts.append(box(width, y - height / 2, y + height / 2, depth, x, z))
    return join(parts)


def warped(mesh: Mesh, strength: float, pick: Chance) -> Mesh:
    """Smoothly bent, so that no face stays flat and no symmetry exact."""
    generator = np.random.default_rng(pick.getrandbits(32))
    size = np.ptp(mesh.vertices, axis=0)
    phases = mesh.vertices / size.max() @ generator.normal(0, 6, (3, 3)) + generator.uniform(
        0, 7, 3
    )
    return Mesh(mesh.vertices + strength * size * np.sin(phases), mesh.triangles)


def reproportioned(mesh: Mesh, pick: Chance) -> Mesh:
    """Moves the middle up or down, and forward or back."""
    low, size = mesh.vertices.min(axis=0), np.ptp(mesh.vertices, axis=0) + 1e-9
    places = (mesh.vertices - low) / size
    shifts = np.array([0, pick(-0.35, 0.35), pick(-0.25, 0.25)])
    return Mesh((places + shifts * places * (1 - places)) * size, mesh.triangles)


def vary(mesh: Mesh, pick: Chance, cloud_odds: float = 0.15) -> Mesh:
    width = pick(0.78, 1.28)
    mesh = mesh.scaled(width, pick(0.78, 1.28), pick.choice([width, pick(0.78, 1.28)]))
    mesh = with_trimmings(mesh, pick) if pick.often(0.25) else mesh
    mesh = without_side(mesh, 1, pick(0.02, 0.15)) if pick.often(0.12) else mesh
    mesh = without_side(mesh, 2, 0.05) if pick.often(0.04) else mesh
    mesh = join([mesh, mesh.inside_out()]) if pick.often(0.06) else mesh
    mesh = reproportioned(mesh, pick) if pick.often(0.3) else mesh
    mesh = warped(mesh, pick(0.002, 0.03), pick) if pick.often(0.2) else mesh
    mesh = mesh.turned(1, pick(-0.5, 0.5)) if pick.often(0.1) else mesh
    if pick.often(0.08):
        mesh = mesh.turned(0, pick(-0.06, 0.06)).turned(2, pick(-0.06, 0.06))
    mesh = mesh.inside_out() if pick.often(0.04) else mesh
    return as_point_cloud(mesh, int(pick(1000, 24000)), pick) if pick.often(cloud_odds) else mesh
