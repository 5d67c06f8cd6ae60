"""Depth and normals, beside rays that are cast through `to_opencv`."""

import numpy as np
import pivotry
import pytest
from conftest import make_ring, opencv_rays


def cast_rays(eye, steps, triangles):
    """The depth of each ray's nearest hit or 0, and the triangle. By Cramer's rule."""
    first, second = (triangles[:, 1:] - triangles[:, :1]).transpose(1, 0, 2)
    offset, normals = eye - triangles[:, 0], np.cross(first, second)
    scale = -1 / (steps @ normals.T)
    u, v = steps @ np.cross(second, offset).T * scale, steps @ np.cross(offset, first).T * scale
    depths = (offset * normals).sum(axis=1) * scale
    depths[(u < 0) | (v < 0) | (u + v > 1) | (depths <= 0)] = np.inf
    return np.nan_to_num(depths.min(axis=1), posinf=0), depths.argmin(axis=1)


def all_pixels(camera):
    return np.mgrid[: camera.size[1], : camera.size[0]][::-1].reshape(2, -1).T


@pytest.mark.parametrize("center", [(0, 0, 0), (5e5, 4e6, 100)])
@pytest.mark.parametrize("outputs", ["depth", ("normal", "depth", "color")])
def test_depth_is_where_the_rays_hit(center, outputs):
    vertices, faces = make_ring(center=center)
    scene = pivotry.Scene.from_arrays(vertices, faces)
    size = np.linalg.norm(np.ptp(vertices, axis=0))
    cameras = pivotry.around(scene, 3, size=(71, 50), kind="tight", seed=1)
    cameras.append(
        pivotry.Camera(np.add(center, 0.1), np.add(center, (1, 0, 0)), "z", size=(71, 50), fov=100)
    )
    for image in pivotry.render(scene, cameras, outputs=outputs):
        eye, steps = opencv_rays(image.camera, all_pixels(image.camera))
        wanted, hit = cast_rays(eye, steps, vertices[faces])
        assert np.count_nonzero(wanted) > 500
        assert np.abs(image.depth.ravel() - wanted).max() < 1e-5 * size
        shown = wanted > 0
        assert np.abs(image.points() - (eye + steps * wanted[:, None])[shown]).max() < 1e-5 * size
        if "normal" in outputs:
            normals, corners = image.normal.reshape(-1, 3), vertices[faces[hit]]
            assert np.abs(np.einsum("ij,ikj->ik", normals, corners - corners[:, :1])).max() < 1e-5
            assert ((normals * steps).sum(axis=1)[shown] < 0).all() and not normals[~shown].any()


def test_depth_agrees_with_trimesh():
    trimesh = pytest.importorskip("trimesh")
    pytest.importorskip("rtree")
    mesh = trimesh.Trimesh(*make_ring(40))
    image = pivotry.render(mesh, pivotry.fit(mesh, size=(80, 60)), outputs="depth")
    eye, steps = opencv_rays(image.camera, all_pixels(image.camera))
    points = eye + steps * image.depth.reshape(-1, 1)
    hits, rays, _ = mesh.ray.intersects_location(
        np.tile(eye, (len(steps), 1)), steps, multiple_hits=False
    )
    assert sorted(rays) == np.flatnonzero(image.depth).tolist()
    assert np.abs(points[rays] - hits).max() < 1e-5 * mesh.scale
