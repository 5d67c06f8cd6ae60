import json
import tracemalloc

import numpy as np
import pivotry
import pytest
from conftest import assert_same_view, make_ring, run_command, write_obj
from numpy.testing import assert_allclose

VERTICES, FACES = make_ring()


@pytest.mark.parametrize(
    "options, words",
    [
        ({}, ""),
        (
            {"size": (90, 40), "view": "top", "up": "-x", "ortho": True},
            "--size 90x40 --view top --up -x --ortho",
        ),
        ({"kind": "cover", "align": (0, 1), "fov": 50}, "--fit cover --align 0,1 --fov 50"),
        (
            {"kind": "sphere", "margin": 0.2, "inset": (1, 20, 3, 4)},
            "--fit sphere --margin 0.2 --inset 1,20,3,4",
        ),
        ({"auto": True}, "--auto"),
        ({"auto": True, "view": (10, 20), "shadow": True}, "--auto --view 10,20 --shadow"),
        (
            {"view": "best", "up": "z", "ignore_outliers": True},
            "--view best --up z --ignore-outliers",
        ),
    ],
)
def test_each_option_is_the_commands(options, words):
    stray = [[40, 30, 20], [40.1, 30, 20], [40, 30.1, 20]]
    write_obj(
        "ring.obj", np.vstack([VERTICES, stray]), np.vstack([FACES, np.arange(3) + len(VERTICES)])
    )
    wanted = pivotry.Camera.from_json(run_command("fit", "ring.obj", "--json", *words.split()))
    assert_same_view(pivotry.fit(pivotry.load("ring.obj"), **options), wanted)


@pytest.mark.parametrize(
    "series, words",
    [
        (lambda scene: pivotry.turntable(scene, 5, size=8, view="iso"), "--turntable 5 --view iso"),
        (
            lambda scene: pivotry.around(scene, 5, size=8, elevation=(10, 60), seed=3),
            "--around 5 --elevation 10,60 --seed 3",
        ),
    ],
)
def test_a_series_is_the_commands(series, words, tmp_path):
    write_obj("ring.obj", VERTICES, FACES)
    run_command("render", "ring.obj", "--size", 8, "-o", "set", *words.split())
    frames = json.loads((tmp_path / "set/transforms.json").read_text())["frames"]
    poses = [camera.pose for camera in series(pivotry.load("ring.obj"))]
    assert_allclose(poses, [frame["transform_matrix"] for frame in frames], atol=1e-12)


def test_one_elevation_gives_a_ring():
    assert_allclose([camera.view[1] for camera in pivotry.around(VERTICES, 3, elevation=30)], 30)


def gaps(camera, points):
    pixels = camera.project(points)
    return np.concatenate([pixels.min(axis=0), camera.size - pixels.max(axis=0)])


@pytest.mark.parametrize(
    "points",
    [
        VERTICES,
        VERTICES.tolist(),
        np.asfortranarray(VERTICES),
        VERTICES[::-1],
        VERTICES.astype(">f4"),
        np.hstack([VERTICES, VERTICES])[::2, 1:4],
        (VERTICES * 100).astype(np.int16),
        VERTICES + 1e7,
    ],
)
def test_points_in_any_layout_touch_the_margins(points):
    assert_allclose(
        gaps(pivotry.fit(points, size=(300, 200), margin=0.1), points).min(), 20, atol=1e-5
    )


def test_bare_points_are_not_copied():
    points = np.random.default_rng(1).random((300000, 6), np.float32)[:, :3]
    tracemalloc.start()
    camera = pivotry.fit(points)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100000 and abs(gaps(camera, points).min() - 0.04 * 512) < 1e-6


def test_a_calibrated_camera_keeps_its_lens_and_direction():
    K = [[500, 0, 100], [0, 450, 120], [0, 0, 1]]
    given = pivotry.Camera.from_opencv(K, np.eye(3), (0, 0, 1), (320, 200))
    fitted = pivotry.fit(pivotry.Scene.from_arrays(VERTICES, FACES), camera=given, margin=0)
    assert_allclose(np.array(fitted.to_opencv()[:2]), [K, np.eye(3)], atol=1e-12)
    assert abs(gaps(fitted, VERTICES).min()) < 1e-4


@pytest.mark.parametrize(
    "call, kind, cause",
    [
        (lambda: pivotry.fit("ring.obj"), TypeError, "pivotry.load"),
        (lambda: pivotry.fit(None), TypeError, "NoneType"),
        (lambda: pivotry.fit(np.zeros((4, 2))), ValueError, "shape"),
        (lambda: pivotry.fit(np.zeros((0, 3))), ValueError, "empty"),
        (lambda: pivotry.fit(np.full((2, 3), np.nan)), ValueError, "finite"),
        (lambda: pivotry.fit(VERTICES, margin=0.5), ValueError, "margin"),
        (lambda: pivotry.fit(VERTICES, kind="loose"), ValueError, "'tight'"),
        (lambda: pivotry.fit(VERTICES, view="side"), ValueError, "'front'"),
        (lambda: pivotry.fit(VERTICES, camera=pivotry.Camera(), fov=9), ValueError, "its own"),
        (lambda: pivotry.around(VERTICES, 0), ValueError, "count"),
        (lambda: pivotry.around(VERTICES, 2, elevation=(50, 10)), ValueError, "elevations"),
        (lambda: pivotry.turntable(VERTICES, 2, sise=9), TypeError, "^turntable.*sise"),
        (lambda: pivotry.around(VERTICES, 2, view="top"), TypeError, "view"),
    ],
)
def test_a_wrong_argument_is_named(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()
