"""examples/python/data_set.py, on a local cluster."""

import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT, make_ring, write_obj

distributed = pytest.importorskip("distributed")
EXAMPLE = ROOT / "examples/python/data_set.py"


def run_example(*arguments):
    command = [sys.executable, EXAMPLE, "models", "out", "--views", "3", "--size", "32", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=200)


def test_it_survives_a_bad_file_and_a_killed_worker_and_resumes():
    Path("models/more").mkdir(parents=True)
    for name in "a.obj", "b.obj", "more/c.obj":
        write_obj(f"models/{name}", *make_ring())
    Path("models/bad.stl").write_text("solid\nfacet x")
    # Whichever worker draws a.obj stops at this pipe, in the middle of its files.
    Path("out/a.obj").mkdir(parents=True)
    os.mkfifo("out/a.obj/0001.png")
    with distributed.Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        with ThreadPoolExecutor() as threads:
            running = threads.submit(run_example, "--scheduler", client.scheduler.address)
            while not Path("out/a.obj/0000.depth.npy").exists() and not running.done():
                time.sleep(0.02)
            time.sleep(0.5)
            workers = client.run(os.getpid).values()
            os.remove("out/a.obj/0001.png")
            assert not Path("out/a.obj/transforms.json").exists()
            for worker in workers:
                os.kill(worker, signal.SIGKILL)
    result = running.result()
    assert (result.returncode, result.stdout) == (
        1,
        "3 drawn, 0 skipped, 1 failed\n",
    ), result.stderr
    assert "bad.stl' failed" in result.stderr

    described = json.loads(Path("out/a.obj/transforms.json").read_text())
    for frame in described["frames"]:
        depth = np.load(Path("out/a.obj", frame["depth_file_path"]))
        y, x = np.nonzero(depth)
        rays = [
            (x + 0.5 - described["cx"]) / described["fl_x"],
            (described["cy"] - y - 0.5) / described["fl_y"],
            -np.ones(len(x)),
        ]
        points = np.array(frame["transform_matrix"]) @ np.vstack(
            [rays * depth[y, x], np.ones(len(x))]
        )
        tube = np.hypot(np.hypot(*points[:2]) - 1, points[2])
        assert len(x) > 50 and 0.27 < tube.min() and tube.max() < 0.51

    write_obj("models/bad.obj", *make_ring())
    os.remove("models/bad.stl")
    Path("out/b.obj/transforms.json").write_text(json.dumps({**described, "w": 64}))
    result = run_example()
    assert (result.returncode, result.stdout) == (
        0,
        "2 drawn, 2 skipped, 0 failed\n",
    ), result.stderr
