"""cross_validate.py BRIDGE LABELLED_FOLDER: prints how often the library chooses rightly.

Each collection is judged by a network that was trained without it. Each mesh is really turned, and
goes through the library's own calls.
"""

import sys
from collections import defaultdict
from pathlib import Path
from typing import Iterator

import numpy as np

from chance import Chance
from examples import Labelled, generate, read_labelled, vary_labelled
from library import PLUS_Y, PLUS_Z, POSE_FRONTS, POSE_UPS, Library, direction
from library import PRINTED_PRIOR, SCANNED_PRIOR, USUAL_PRIOR
from network import train
from solids import Array
from variations import as_point_cloud

KEPT = "already upright, and kept so"
SWAPPED = "Y and Z mixed up, and mended"
LYING = "lying on any other axis, and mended"
FRONT = "after a quarter turn, seen within 75° of the front"
PRINTED = "printed parts, as STL, kept on Z"
AS_STL = "other things with Y up, as STL, and mended"
CONFIDENT = "right, of the choices with a confidence above 0.9"


def trials(library: Library, network: Array, model: Labelled) -> Iterator[tuple[str, bool]]:
    """Turns the model into each of the 24 poses. Yields a row of the table, and a result for it."""
    prior = USUAL_PRIOR if len(model.mesh.triangles) > 0 else SCANNED_PRIOR
    for up, front in zip(POSE_UPS.tolist(), POSE_FRONTS.tolist()):
        axes = [np.cross(direction(up), direction(front)), direction(up), direction(front)]
        shape = library.measure(model.mesh.transformed(np.array(axes).T), network)[0]
        if model.printed:
            if up == PLUS_Z:
                yield PRINTED, library.choose_up(shape, PLUS_Z, PRINTED_PRIOR)[0] == up
            continue
        if up == PLUS_Y:
            yield AS_STL, library.choose_up(shape, PLUS_Z, PRINTED_PRIOR)[0] == up
        for usual in (PLUS_Y, PLUS_Z):
            chosen, confidence = library.choose_up(shape, usual, prior)
            row = KEPT if up == usual else SWAPPED if up in (PLUS_Y, PLUS_Z) else LYING
            yield row, chosen == up
            if confidence > 0.9:
                yield CONFIDENT, chosen == up
        if model.front_known and up == PLUS_Y and front % 3 == 0:
            yield FRONT, library.choose_view(shape) @ direction(front) > np.cos(np.radians(75))


def main(bridge: str, folder: str) -> None:
    library = Library(bridge)
    models = read_labelled(Path(folder))
    labelled, generated = vary_labelled(library, models), generate(library)
    results: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for collection in sorted({model.collection for model in models}):
        network = train(library, labelled.without(collection), generated)
        for model in (model for model in models if model.collection == collection):
            cloud = as_point_cloud(model.mesh, 20000, Chance(0))
            as_cloud = Labelled(cloud, collection, model.front_known, model.printed)
            for form, tried in (("mesh", model), ("cloud", as_cloud)):
                for row, right in trials(library, network, tried):
                    results[row, form].append(right)
    print("\n| choice | meshes | as 20,000 points |\n|---|---|---|")
    for row in (KEPT, SWAPPED, LYING, FRONT, PRINTED, AS_STL, CONFIDENT):
        meshes, clouds = (np.mean(results[row, form]) for form in ("mesh", "cloud"))
        print(f"| {row} | {meshes:.1%} | {clouds:.1%} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
