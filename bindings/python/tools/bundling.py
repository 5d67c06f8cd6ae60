"""Putting programs and libraries in one folder, with all the libraries that they need."""

from __future__ import annotations

import hashlib
import re
import shutil
import subprocess
from pathlib import Path

# Every Linux with glibc has these, and a second copy in one process would do harm.
SYSTEM_LIBRARIES = re.compile(
    r"(libc|libm|libdl|librt|libpthread|libgcc_s|libstdc\+\+)\.so|ld-linux"
)


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def find_dependencies(binaries: list[Path]) -> dict[str, Path]:
    """By their sonames."""
    found = re.findall(r"^\t(\S+) => (/.*) \(0x", output_of("ldd", *binaries), re.MULTILINE)
    return {name: Path(path) for name, path in found if not SYSTEM_LIBRARIES.match(name)}


def private_name(soname: str, path: Path) -> str:
    """The loader knows a library by its soname, and another package may bring another version."""
    digest = hashlib.sha256(path.read_bytes()).hexdigest()[:8]
    return soname.replace(".so", f"-{digest}.so", 1)


def bundle(binaries: list[Path], folder: Path) -> list[Path]:
    """Returns the libraries that it added, at their places on this machine."""
    dependencies = find_dependencies(binaries)
    names = {soname: private_name(soname, path) for soname, path in dependencies.items()}
    sources = {path.name: path for path in binaries}
    sources.update({names[soname]: path for soname, path in dependencies.items()})
    folder.mkdir(parents=True)
    for name, source in sources.items():
        copy = folder / name
        shutil.copyfile(source, copy)
        copy.chmod(0o755)
        output_of("strip", "--strip-unneeded", copy)
        # patchelf 0.14 can damage a file if it makes several kinds of change at once.
        if name in names.values():
            output_of("patchelf", "--set-soname", name, copy)
        needed = [
            soname
            for soname in output_of("patchelf", "--print-needed", copy).split()
            if soname in names
        ]
        if needed:
            output_of(
                "patchelf",
                *(word for old in needed for word in ("--replace-needed", old, names[old])),
                copy,
            )
            output_of("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN", copy)
    return list(dependencies.values())


def least_glibc(folder: Path) -> int:
    """The minor version of the newest symbol that anything in the folder takes from glibc."""
    symbols = output_of("objdump", "-p", *folder.iterdir())
    return max(map(int, re.findall(r"\bGLIBC_2\.(\d+)", symbols)))


def find_licences(libraries: list[Path], packages: list[str]) -> dict[str, Path]:
    """Debian's copyright files of the libraries and of more packages, and the texts that they cite.

    Raises LookupError where those are not to be had.
    """
    if not shutil.which("dpkg-query"):
        raise LookupError("this system does not have Debian's packages")
    patterns = [f"*/{library.resolve().name}" for library in libraries]
    search = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True)
    owners = {line.split(":")[0] for line in search.stdout.splitlines()}
    found = {
        f"{name}.txt": Path("/usr/share/doc", name, "copyright")
        for name in sorted({*owners, *packages})
    }
    if search.returncode or not all(path.exists() for path in found.values()):
        raise LookupError("a library has no copyright file from Debian")
    for path in list(found.values()):
        for cited in re.findall(r"/usr/share/common-licenses/[\w.-]*\w", path.read_text()):
            if Path(cited).exists():
                found[f"common-licenses/{Path(cited).name}"] = Path(cited)
    return found
