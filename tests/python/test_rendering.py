import ctypes
import multiprocessing
import pickle
import re
import signal
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pivotry
import pytest
from conftest import FILES, ROOT, make_ring, run_command, write_obj
from pivotry import _native

RING = pivotry.Scene.from_arrays(*make_ring(40))
EVERY_OUTPUT = ("color", "depth", "normal", "id")


def decode_png(data):
    """Of one IDAT, whose rows have the Up filter."""
    width, height = np.frombuffer(data, ">u4", 2, 16)
    rows = np.frombuffer(zlib.decompress(data[data.index(b"IDAT") + 4 : -16]), np.uint8).reshape(
        height, -1
    )
    assert (rows[:, 0] == 2).all()
    return rows[:, 1:].cumsum(axis=0, dtype=np.uint8).reshape(height, width, 4)


@pytest.mark.parametrize(
    "options, words",
    [
        ({}, []),
        (
            {"background": "#102030", "exposure": -1, "edges": True},
            "--background #102030 --exposure -1 --edges".split(),
        ),
        (
            {"outlines": False, "ambient_occlusion": False, "shadow": True},
            "--no-outlines --no-ambient-occlusion --shadow".split(),
        ),
        ({"unlit": True, "outlines": True}, ["--unlit", "--outlines"]),
        ({"environment": FILES / "runs.hdr"}, ["--environment", FILES / "runs.hdr"]),
    ],
)
def test_the_files_are_the_commands(options, words):
    write_obj("ring.obj", *make_ring())
    run_command(
        "render",
        "ring.obj",
        "--size",
        "60x40",
        "--outputs",
        ",".join(EVERY_OUTPUT),
        "-o",
        "a.png",
        *words,
    )
    scene = pivotry.load("ring.obj")
    camera = pivotry.fit(scene, size=(60, 40), shadow="shadow" in options)
    image = pivotry.render(scene, camera, outputs=EVERY_OUTPUT, **options)
    image.save("b.png")
    for ending in "png", "normal.png":
        ours, theirs = (
            decode_png(Path(f"{name}.{ending}").read_bytes()).astype(int) for name in "ba"
        )
        assert np.abs(ours - theirs).max() <= (ending != "png")
    for ending in "depth.npy", "id.npy":
        ours, theirs = np.load(f"b.{ending}"), np.load(f"a.{ending}")
        assert ours.dtype == theirs.dtype and np.array_equal(ours, theirs)


def test_many_cameras_give_what_each_does_alone():
    cameras = [
        camera.with_size((20 + i, 30)) for i, camera in enumerate(pivotry.turntable(RING, 17))
    ]
    images = pivotry.render(RING, iter(cameras), outputs=EVERY_OUTPUT, threads=2)
    assert [image.camera for image in images] == cameras and pivotry.render(RING, []) == []
    for image in images:
        assert np.array_equal(image.color, pivotry.render(RING, image.camera).color)


def test_an_image_shows_its_planes_side_by_side():
    image = pickle.loads(
        pickle.dumps(pivotry.render(RING, pivotry.fit(RING, size=(40, 30)), outputs=EVERY_OUTPUT))
    )
    color, *others = np.hsplit(decode_png(image._repr_png_()), 4)
    assert np.array_equal(color, image.color)
    for shown in others:
        assert np.array_equal(shown[..., 3] > 0, image.depth > 0)
    assert others[0][..., 0].ravel()[image.depth.argmax()] < 50


def draw_in_child(camera):
    return (
        pivotry.render(RING, camera),
        pivotry.load(b"p 3\n0 0 0\n1 0 0\n0 1 0\n", name="a.nff").counts,
    )


def test_threads_and_forked_children_share_a_scene():
    cameras = pivotry.turntable(RING, 6, size=64)
    wanted = [image.color.tobytes() for image in pivotry.render(RING, cameras)]
    with multiprocessing.get_context("fork").Pool(2) as children, ThreadPoolExecutor(3) as threads:
        for results in children.map_async(draw_in_child, cameras).get(60), threads.map(
            draw_in_child, cameras
        ):
            assert [image.color.tobytes() for image, _ in results] == wanted


def test_other_threads_run_during_a_picture_and_ctrl_c_stops_it():
    """Unless it is stopped, this picture takes hours."""
    pile = pivotry.Scene.from_arrays(np.eye(3), np.tile([0, 1, 2], (1000000, 1)))
    threads = threading.active_count()
    timer = threading.Timer(0.2, signal.pthread_kill, (threading.get_ident(), signal.SIGINT))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        pivotry.render(pile, pivotry.fit(pile, size=4096), outputs="depth")
    timer.join()
    signal.signal(signal.SIGINT, before)
    assert threading.active_count() == threads


def test_each_struct_has_the_layout_of_its_header():
    """tests/shipping/api.txt has the compiler's offsets."""
    promised = (ROOT / "tests/shipping/api.txt").read_text()
    structs = [
        value
        for value in vars(_native).values()
        if isinstance(value, type) and ctypes.Structure in value.__bases__
    ]
    assert len(structs) > 15
    for struct in structs:
        name = "pvy" + re.sub("[A-Z]", lambda letter: "_" + letter[0].lower(), struct.__name__)
        assert f"size {name} [sizeof={ctypes.sizeof(struct)}," in promised
        for field, _ in struct._fields_:
            assert (
                field == "reserved"
                or f"field {name}.{field} at {getattr(struct, field).offset} " in promised
            )


@pytest.mark.parametrize(
    "options, kind, cause",
    [
        ({"outputs": "rgb"}, ValueError, "'normal'"),
        ({"outputs": ()}, ValueError, "outputs"),
        ({"camera": np.eye(4)}, TypeError, "Camera"),
        ({"background": "red"}, ValueError, "#rrggbb"),
        ({"background": (1, 2, 3, 4)}, ValueError, "opaque"),
        ({"exposure": 99}, ValueError, "exposure"),
        ({"point_size": 1e9}, ValueError, "point_size"),
        ({"threads": -1}, ValueError, "threads"),
        ({"environment": FILES / "text.stl"}, pivotry.LoadError, "text.stl"),
    ],
)
def test_a_wrong_argument_is_named(options, kind, cause):
    with pytest.raises(kind, match=cause):
        pivotry.render(RING, **options)


def test_an_output_that_was_not_drawn_is_named():
    with pytest.raises(AttributeError, match='add "depth"'):
        pivotry.render(RING).points()
