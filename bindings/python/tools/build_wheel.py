"""Builds the wheel. It is pip's build backend (PEP 517), and needs no Python package itself.

As a script it takes a CMake build folder that is up to date, and the folder for the wheel.
"""

from __future__ import annotations

import base64
import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from bundling import bundle, find_licences, least_glibc

ROOT = Path(__file__).resolve().parents[3]
SOURCE = ROOT / "bindings/python"
TARGETS = ["pivotry_program", "pivotry-import", "pivotry_shared", "pivotry_render_shared"]
BINARIES = [
    "bin/pivotry",
    "bin/pivotry-import",
    "bin/pivotry-unpackers.so",
    "bin/libpivotry-render.so.0",
    "src/camera/libpivotry.so.0",
]
HEADER_LIBRARIES = ["libstb-dev", "libfast-float-dev"]  # They are compiled in.


def read_version() -> str:
    return ".".join(
        re.findall(r"PVY_VERSION_\w+ (\d+)", (ROOT / "include/pivotry/core.h").read_text())
    )


def add_licences(libraries: list[Path], folder: Path) -> bool:
    """False if some are missing."""
    try:
        licences = find_licences(libraries, HEADER_LIBRARIES)
    except LookupError as error:
        print(f"This wheel is for this machine only: {error}.", file=sys.stderr)
        licences = {}
    for name, source in {"LICENSE": ROOT / "LICENSE", **licences}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)
    return bool(licences)


def describe(folder: Path, tag: str) -> None:
    manual = (ROOT / "docs/python.md").read_text("utf-8")
    (folder / "METADATA").write_text(
        f"Metadata-Version: 2.1\nName: pivotry\nVersion: {read_version()}\n"
        "Summary: Framed pictures, depth, normals and cameras of 3D models, with no OpenGL\n"
        "License: MIT. The libraries that it carries have their own, in licenses/\n"
        "Requires-Python: >=3.9\nRequires-Dist: numpy>=1.21\n"
        f"Description-Content-Type: text/markdown\n\n{manual}",
        "utf-8",
    )
    (folder / "WHEEL").write_text(
        f"Wheel-Version: 1.0\nGenerator: pivotry\nRoot-Is-Purelib: false\nTag: {tag}\n"
    )
    (folder / "entry_points.txt").write_text("[console_scripts]\npivotry = _pivotry_command:main\n")


def pack(stage: Path, record: str, wheel: Path) -> None:
    """The record lists every file's hash, and goes last."""
    lines = []
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        files = (path for path in stage.rglob("*") if path.is_file())
        for path in sorted(files, key=lambda path: (".dist-info" in str(path), path)):
            name, data = str(path.relative_to(stage)), path.read_bytes()
            digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
            lines.append(f"{name},sha256={digest},{len(data)}\n")
            archive.write(path, name)
        archive.writestr(record, "".join(lines) + f"{record},,\n")


def make_wheel(build: Path, destination: Path) -> str:
    """Returns the wheel's name."""
    name = f"pivotry-{read_version()}"
    with tempfile.TemporaryDirectory() as scratch:
        stage = Path(scratch)
        shutil.copytree(
            SOURCE / "pivotry", stage / "pivotry", ignore=shutil.ignore_patterns("__pycache__")
        )
        shutil.copy(SOURCE / "_pivotry_command.py", stage)
        binaries, information = stage / "pivotry/_binaries", stage / f"{name}.dist-info"
        libraries = bundle([build / path for path in BINARIES], binaries)
        may_be_shared = add_licences(libraries, information / "licenses")
        system = f"manylinux_2_{least_glibc(binaries)}" if may_be_shared else "linux"
        tag = f"py3-none-{system}_{platform.machine()}"
        describe(information, tag)
        pack(stage, f"{information.name}/RECORD", destination / f"{name}-{tag}.whl")
    return f"{name}-{tag}.whl"


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    missing = [tool for tool in ("cmake", "pkg-config", "patchelf") if not shutil.which(tool)]
    remedy = "The groups `build` and `wheel` of packaging/packages.txt list what a build needs."
    if missing:
        sys.exit(f"pivotry cannot be built without {' and '.join(missing)}. {remedy}")
    with tempfile.TemporaryDirectory() as build:
        if subprocess.run(
            ["cmake", "-S", str(ROOT), "-B", build, "-DPIVOTRY_VIEWER=OFF"]
        ).returncode:
            sys.exit(remedy)
        cores = str(len(os.sched_getaffinity(0)))
        subprocess.run(
            ["cmake", "--build", build, "--parallel", cores, "--target", *TARGETS], check=True
        )
        return make_wheel(Path(build), Path(wheel_directory))


if __name__ == "__main__":
    print(Path(sys.argv[2], make_wheel(Path(sys.argv[1]), Path(sys.argv[2]))))
