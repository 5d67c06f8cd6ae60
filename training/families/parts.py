"""Shapes that have no way up, so that the network learns to leave such shapes to the prior."""

import numpy as np

from chance import Chance
from solids import Mesh, ball, box, cone, height_field, lathe, prism


def solid(pick: Chance) -> Mesh:
    """One plain solid, at a random quarter turn."""
    height, bore, count = pick(0.05, 3), pick(0.1, 0.45), pick.choice([3, 4, 5, 6, 10, 12, 24])
    angles, notch = np.arange(count) * 2 * np.pi / count, pick.choice([1, pick(0.4, 0.9)])
    radii = np.where(np.arange(count) % 2, notch, 1) / 2
    turn, tube = np.linspace(0, 2 * np.pi, 13), pick(0.03, 0.22)
    made = pick.choice(
        [
            lathe(list(zip(0.5 + tube * (np.cos(turn) - 1), tube * np.sin(turn))), 24),
            box(1, -0.5, 0.5, 1),
            box(1, 0, height, pick(0.1, 1)),
            height_field(np.zeros((2, 2)), 1, pick(0.4, 1)),
            cone(0.5, 0.5, 0, height, pick.choice([6, 24])),
            ball(
                (0, 0, 0),
                (0.5, pick.choice([0.5, pick(0.2, 0.8)]), 0.5),
                pick.choice([0, pick(0, 0.8)]),
            ),
            lathe(
                [(bore, 0), (0.5, 0), (0.5, height / 2), (bore, height / 2), (bore, 0)],
                pick.choice([4, 24]),
            ),
            prism(list(zip(radii * np.cos(angles), radii * np.sin(angles))), height / 3),
        ]
    )
    return made.turned(0, pick.randrange(4) * np.pi / 2).turned(1, pick.randrange(4) * np.pi / 2)


def abstract(pick: Chance) -> list[Mesh]:
    parts = [solid(pick)]
    for _ in range(pick.choice([0, 0, 0, 1, 2, 3, 6])):
        size = pick(0.3, 1)
        parts.append(
            solid(pick).scaled(size, size, size).moved(*(pick(-0.5, 0.5) for _ in range(3)))
        )
    return parts


def samples(pick: Chance) -> list[Mesh]:
    """Solids apart from each other: in a row, in a grid or anywhere."""
    spreads = pick.choice([(1, 0, 0), (1, 1, 0), (1, 1, 1)])
    tumbled, parts = pick.often(0.4), []
    for _ in range(pick.randint(2, 8)):
        made = ball((0, 0, 0), (1, 1, 1)) if pick.often(0.2) else solid(pick)
        made = made.turned(0, pick(0, 3)).turned(1, pick(0, 3)) if tumbled else made
        size = pick(0.5, 0.9) / np.ptp(made.vertices, axis=0).max()
        place = (spread * pick.choice([pick.randint(-1, 1), pick(-1.5, 1.5)]) for spread in spreads)
        parts.append(made.scaled(size, size, size).moved(*place))
    return parts


def dust(pick: Chance) -> list[Mesh]:
    """Loose specks in a few drifts, as in a sparse or failed scan."""
    generator = np.random.default_rng(pick.getrandbits(32))
    drifts = [
        generator.normal(0, 1, (int(pick(10, 400)), 1, 3)) * [pick(0.05, 1) for _ in range(3)]
        + generator.normal(0, 0.5, 3)
        for _ in range(pick.randint(1, 4))
    ]
    centers = np.concatenate(drifts)
    vertices = (centers + generator.normal(0, 0.03, (len(centers), 3, 3))).reshape(-1, 3)
    return [Mesh(vertices, np.arange(len(vertices)).reshape(-1, 3))]
