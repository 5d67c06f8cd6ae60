"""What the network learns from: labelled meshes, and generated shapes."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from chance import Chance
from families import FAMILIES
from library import Library
from solids import Array, Mesh, join
from variations import vary

GENERATED_COUNT = 20000
VARIATIONS = 24  # Of each labelled mesh.


@dataclass(frozen=True)
class Labelled:
    """It stands on +Y, and faces +Z if its front is known."""

    mesh: Mesh
    collection: str
    front_known: bool
    printed: bool


@dataclass(frozen=True)
class Examples:
    features: Array  # By example, pose and feature.
    # For each, what is known: "front" and up; "up", and there may be a front; "sides", for an up
    # and no front; or "nothing", for a shape that has neither.
    labels: Array
    collections: Array

    def without(self, collection: str) -> "Examples":
        kept = self.collections != collection
        return Examples(self.features[kept], self.labels[kept], self.collections[kept])


def read_ply(path: Path) -> Mesh:
    """Reads only the layout that the labelled meshes have."""
    header, body = path.read_bytes().split(b"end_header\n", 1)
    words = header.split()
    vertex_count, face_count = (int(words[words.index(name) + 1]) for name in (b"vertex", b"face"))
    face = np.dtype([("corners", "u1"), ("indices", "<u2", 3)])
    if len(body) != 12 * vertex_count + face.itemsize * face_count:
        raise ValueError(f"{path} is not binary PLY with float positions and 16-bit triangles")
    vertices = np.frombuffer(body, "<f4", 3 * vertex_count).reshape(-1, 3)
    faces = np.frombuffer(body, face, face_count, vertices.nbytes)
    return Mesh(vertices.astype(float), faces["indices"].astype(int))


def read_labelled(folder: Path) -> list[Labelled]:
    with open(folder / "index.tsv", encoding="utf-8", newline="") as index:
        return [
            Labelled(
                read_ply(folder / row["file"]),
                row["collection"],
                row["front_known"] == "yes",
                row["kind"] == "print",
            )
            for row in csv.DictReader(index, delimiter="\t")
        ]


def vary_labelled(library: Library, labelled: list[Labelled]) -> Examples:
    """Printed parts are left out: a printer's bed says nothing of how a thing stands."""
    features, labels, collections = [], [], []
    for number, model in enumerate(labelled):
        pick = Chance(number)
        for variation in range(0 if model.printed else VARIATIONS):
            features.append(library.measure(vary(model.mesh, pick) if variation else model.mesh)[1])
            labels.append("front" if model.front_known else "up")
            collections.append(model.collection)
    return Examples(np.array(features), np.array(labels), np.array(collections))


def generate(library: Library) -> Examples:
    features, labels = [], []
    for number in range(GENERATED_COUNT):
        pick = Chance(1_000_000 + number)
        family = pick.choices(FAMILIES, [family.weight for family in FAMILIES])[0]
        features.append(library.measure(vary(join(family.make(pick)), pick, family.cloud_odds))[1])
        labels.append(family.label)
    return Examples(np.array(features), np.array(labels), np.full(len(features), ""))
