import copy
import json
import pickle

import numpy as np
import pivotry
import pytest
from conftest import FILES, assert_same_view, run_command
from numpy.testing import assert_allclose
from pivotry import Camera

POINTS = np.random.default_rng(1).normal(size=(5, 4, 3))
PLAIN = Camera((7, 3, 5), (0.2, 0, 0.1), "z", size=(320, 200), fov=40).roll(10)
FLAT = Camera((7, 3, 5), (0.2, 0, 0.1), size=(320, 200), ortho_height=6)
K = np.array([[500, 0, 140.25], [0, 450, 120], [0, 0, 1]])
CALIBRATED = Camera.from_opencv(K, *PLAIN.to_opencv()[1:], (320, 200), up="z", distance=9)


@pytest.mark.parametrize("camera", [PLAIN, FLAT, CALIBRATED])
def test_points_project_as_the_matrices_say_and_come_back(camera):
    view, projection = camera.to_opengl()
    clip = np.insert(POINTS, 3, 1, axis=-1) @ (projection @ view).T
    pixels = camera.project(POINTS)
    assert_allclose(pixels, (clip[..., :2] / clip[..., 3:] * (1, -1) + 1) / 2 * camera.size)
    assert_allclose(camera.unproject(pixels, camera.depth_of(POINTS)), POINTS)
    assert_allclose(camera.pose @ view, np.eye(4), atol=1e-14)
    assert np.isnan(camera.project(2 * camera.eye)).all() != camera.orthographic
    assert camera.unproject(pixels, 2).shape == POINTS.shape


def test_opencv_has_whole_numbers_at_pixel_centers():
    intrinsics, R, t = CALIBRATED.to_opencv()
    seen = (POINTS @ R.T + t) @ K.T
    assert_allclose(intrinsics, K)
    assert_allclose(seen[..., :2] / seen[..., 2:] + 0.5, CALIBRATED.project(POINTS))
    assert_allclose(PLAIN.to_opencv()[0][:2, 2], (159.5, 99.5))
    assert_same_view(Camera.from_opencv(K, R, t[:, None], (320, 200), distance=9), CALIBRATED)


@pytest.mark.parametrize("camera", [PLAIN, FLAT, CALIBRATED])
def test_each_conversion_comes_back(camera):
    assert_same_view(Camera.from_opengl(*camera.to_opengl(), camera.size), camera)
    camera.save("camera.json")
    assert_same_view(Camera.load("camera.json"), camera)
    assert_allclose(Camera.load("camera.json").world_up, camera.world_up)
    assert pickle.loads(pickle.dumps(camera)) == copy.deepcopy(camera) == camera != camera.pan(1)
    assert b"_camera" not in pickle.dumps(camera) and len({camera, copy.copy(camera)}) == 1
    if camera is not CALIBRATED:
        assert_same_view(
            Camera.from_gltf(*json.loads(json.dumps(camera.to_gltf())), camera.size), camera
        )


def test_a_gltf_node_may_have_a_rotation_and_no_far_plane():
    described = {"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}
    camera = Camera.from_gltf(
        described, {"translation": [5, 0, 0], "rotation": [0, 0.5**0.5, 0, 0.5**0.5]}, 100
    )
    assert_allclose(camera.project([0, 0, -5 * np.tan(0.5)]), (100, 50))
    for again in Camera.from_json(camera.to_json()), Camera.from_opengl(*camera.to_opengl(), 100):
        assert_allclose(again.planes, (0.1, np.inf))
    assert "zfar" not in camera.to_gltf()[0]["perspective"]


def test_the_command_and_the_package_read_each_others_cameras():
    written = run_command("fit", FILES / "binary.stl", "--json", "--size", "90x70")
    assert_same_view(
        Camera.from_json(written), pivotry.fit(pivotry.load(FILES / "binary.stl"), size=(90, 70))
    )
    again = json.loads(
        run_command("fit", FILES / "binary.stl", "--json", "--camera", CALIBRATED.to_json())
    )
    assert_allclose(Camera.from_json(json.dumps(again)).project(POINTS), CALIBRATED.project(POINTS))


@pytest.mark.parametrize("camera", [PLAIN, FLAT])
def test_a_move_keeps_its_point_at_its_pixel(camera):
    point = POINTS[0, 0]
    before = camera.project(point)
    for moved in (
        camera.orbit(40, -25, pivot=point),
        camera.roll(30, pivot=point),
        camera.zoom(0.5, toward=point),
    ):
        assert_allclose(moved.project(point), before)
        assert not np.allclose(moved.project(POINTS), camera.project(POINTS))
    assert_allclose(camera.pan_to(point, (10, 20)).project(point), (10, 20))
    assert_allclose(camera.pan(2, 1).eye - camera.eye, camera.pose[:3, :2] @ (2, 1))
    assert_allclose(camera.with_view("front").orbit(20, 10).view, (20, 10))
    assert_allclose(camera.interpolate(camera.orbit(60), 0.5).eye, camera.orbit(30).eye)
    assert_allclose(camera.look_at((1, 2, 3), point).project(point), (160, 100))
    assert_allclose(camera.with_size((640, 400)).project(point), 2 * before)
    near, far = camera.with_planes([point - 1, point + 1]).planes
    assert 0 < camera.depth_of(point) - near < 2 and 0 < far - camera.depth_of(point) < 2


@pytest.mark.parametrize(
    "call, kind, cause",
    [
        (lambda: Camera((0, 0, 0)), ValueError, "distance"),
        (lambda: Camera((1, 2)), ValueError, r"eye must have the shape \(3,\)"),
        (lambda: Camera(fov=180), ValueError, "fov"),
        (lambda: Camera(size=(0, 5)), ValueError, "size"),
        (lambda: Camera(size=2.5), TypeError, "whole number"),
        (lambda: Camera(up="w"), ValueError, "'-z'"),
        (lambda: PLAIN.zoom(0), ValueError, "range"),
        (lambda: PLAIN.orbit(np.nan), ValueError, "yaw must be finite"),
        (lambda: PLAIN.orbit("left"), TypeError, "yaw"),
        (lambda: PLAIN.pan_to(2 * PLAIN.eye, (0, 0)), ValueError, "behind"),
        (lambda: PLAIN.project(np.zeros((3, 4))), ValueError, "shape"),
        (lambda: PLAIN.interpolate(None, 0), TypeError, "Camera"),
        (FLAT.to_opencv, ValueError, "orthographic"),
        (CALIBRATED.to_gltf, ValueError, "off-centre"),
        (lambda: Camera.from_opencv(K, K, (0, 0, 1), 9), ValueError, "R must"),
        (lambda: Camera.from_opencv(K.T, np.eye(3), (0, 0, 1), 9), ValueError, "K must"),
        (lambda: Camera.from_opengl(PLAIN.to_opengl()[0].T, np.eye(4), 9), ValueError, "view"),
        (
            lambda: Camera.from_opengl(np.eye(4), PLAIN.to_opengl()[1].T, 9),
            ValueError,
            "projection",
        ),
        (lambda: Camera.from_gltf({"type": "perspective"}, {}, 9), ValueError, "lacks"),
        (lambda: Camera.from_json('{"eye": 1}'), pivotry.LoadError, '"eye" must be three'),
    ],
)
def test_a_wrong_argument_is_named(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()
