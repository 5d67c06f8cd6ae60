"""Renders a folder of models to a data set, on a Dask cluster.

    python data_set.py MODELS OUT [--views 24] [--size 512] [--scheduler tcp://host:8786]

Each model with one of EXTENSIONS gets a folder of colours and depths with a transforms.json for
Nerfstudio. Run it again to resume. With no scheduler it uses this machine's cores; with one, every
worker needs pivotry and the same two folders.
"""

from __future__ import annotations

import argparse
import json
import logging
import os
import sys
import warnings
from pathlib import Path
from typing import Any

import pivotry
from distributed import Client, as_completed

EXTENSIONS = {".stl", ".obj", ".ply", ".glb", ".gltf", ".3mf", ".off", ".fbx", ".dae", ".pcd"}


def describe(cameras: list[pivotry.Camera]) -> dict[str, Any]:
    (fl_x, _, cx), (_, fl_y, cy), _ = cameras[0].to_opencv()[0].tolist()
    width, height = cameras[0].size
    frames = [
        {
            "file_path": f"{number:04}.png",
            "depth_file_path": f"{number:04}.depth.npy",
            "transform_matrix": camera.pose.tolist(),
        }
        for number, camera in enumerate(cameras)
    ]
    # Nerfstudio's pixel centres are at halves, and OpenCV's at whole numbers.
    return dict(fl_x=fl_x, fl_y=fl_y, cx=cx + 0.5, cy=cy + 0.5, w=width, h=height, frames=frames)


def is_done(folder: Path, views: int, size: int) -> bool:
    try:
        described = json.loads((folder / "transforms.json").read_text())
    except (OSError, ValueError):
        return False
    return (len(described["frames"]), described["w"]) == (views, size)


def render_model(model: Path, folder: Path, views: int, size: int) -> tuple[str, ...]:
    """Returns the warnings. Dask has a task on each core, so each uses one thread."""
    warnings.simplefilter("ignore", pivotry.ModelWarning)
    scene = pivotry.load(model, threads=1)
    cameras = pivotry.around(scene, views, size=size, up="auto", elevation=(-10, 70))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "transforms.json").unlink(missing_ok=True)
    for number, camera in enumerate(cameras):
        image = pivotry.render(scene, camera, outputs=("color", "depth"), threads=1)
        image.save(folder / f"{number:04}.png")
    # It marks the folder as done, so it comes last and arrives whole.
    (folder / "transforms.tmp").write_text(json.dumps(describe(cameras)))
    os.replace(folder / "transforms.tmp", folder / "transforms.json")
    return scene.warnings


def render_folder(client: Client, models: Path, out: Path, views: int, size: int) -> int:
    """Returns how many models failed. Dask gives the task of a worker that dies to another."""
    found = sorted(path for path in models.rglob("*") if path.suffix.lower() in EXTENSIONS)
    folders = {path: out / path.relative_to(models) for path in found}
    due = [path for path in found if not is_done(folders[path], views, size)]
    futures = client.map(
        render_model, due, [folders[path] for path in due], views=views, size=size, pure=False
    )
    names = {future.key: repr(str(path)) for future, path in zip(futures, due)}
    failures = 0
    for future in as_completed(futures):
        try:
            for warning in future.result():
                print(f"{names[future.key]}: warning: {warning}", file=sys.stderr)
        except Exception as error:  # A bad file, a full disk, or a task that kills every worker.
            print(f"{names[future.key]} failed: {error}", file=sys.stderr)
            failures += 1
    print(f"{len(due) - failures} drawn, {len(found) - len(due)} skipped, {failures} failed")
    return failures


def main() -> None:
    parser = argparse.ArgumentParser(description="Renders a folder of models to a data set.")
    parser.add_argument("models", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--views", type=int, default=24)
    parser.add_argument("--size", type=int, default=512)
    parser.add_argument("--scheduler")
    chosen = parser.parse_args()
    if not chosen.models.is_dir():
        parser.error("models must be a folder")
    local = (
        {}
        if chosen.scheduler
        else {"threads_per_worker": 1, "dashboard_address": None, "silence_logs": logging.CRITICAL}
    )
    with Client(chosen.scheduler, **local) as client:
        failures = render_folder(
            client, chosen.models.resolve(), chosen.out.resolve(), chosen.views, chosen.size
        )
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
