"""Buildings, street furniture, terrain and rooms."""

import numpy as np

from chance import Chance
from families import creatures, furniture, vehicles, vessels
from solids import Array, Mesh, ball, box, cone, height_field, join, prism, rod


def block(pick: Chance, width: float, height: float, gabled: bool) -> Mesh:
    """One wing of a building, 1 deep."""
    parts = [box(width, 0, height, 1), box(0.18, 0, min(0.36, height * 0.8), 1.04, pick(-0.2, 0.2))]
    if gabled:
        eaves = 0.5 + pick(0, 0.1)
        parts.append(
            prism(
                [(-eaves, height), (eaves, height), (0, height + pick(0.15, 0.6))],
                width + 2 * eaves - 1,
            )
        )
        parts += [box(0.12, height, height + 0.55, 0.12, width / 4, 0.15)] * pick.often(0.5)
    else:
        rim = height + pick(0.02, 0.08)
        parts += [box(0.06, height, rim, 1.05, width / 2).paired()]
        parts += [box(width, height, rim, 0.06, 0, z) for z in (-0.5, 0.5)]
        parts += [box(0.25, height, height + pick(0.05, 0.3), 0.2, pick(-0.2, 0.2))] * pick.often(
            0.6
        )
    relief = pick(0.005, 0.05)
    for y in np.arange(0.18, height - 0.2, 0.42):
        parts += [
            box(0.16, y, y + 0.18, 1 + relief, x)
            for x in np.arange(0.2 - width / 2, width / 2 - 0.1, 0.35)
        ]
        parts += [box(width + relief, y, y + 0.18, 0.16, 0, z) for z in (-0.22, 0.22)]
    return join(parts)


def house(pick: Chance) -> list[Mesh]:
    gabled, width = pick.often(0.6), pick(0.9, 2)
    height = pick(0.35, 1.1) if gabled else pick(0.35, 2.6)
    parts = [block(pick, width, height, gabled)]
    for _ in range(pick.randint(0, 2)):
        size = pick(0.5, 0.9)
        wing = block(pick, pick(1, 1.6), height * pick(0.6, 1), gabled).scaled(size, size, size)
        parts.append(
            wing.turned(1, pick.choice([0, np.pi / 2])).moved(
                width * pick(-0.6, 0.6), 0, pick(-0.5, 0.5)
            )
        )
    return parts + [box(width + pick(0.1, 1), -pick(0.01, 0.08), 0, pick(1.1, 2))] * pick.often(0.3)


def post(pick: Chance) -> list[Mesh]:
    """A street lamp, a sign, a mailbox or a turbine."""
    radius, reach, size = pick(0.007, 0.04), pick(0.08, 0.4), pick(0.04, 0.2)
    parts = [cone(radius * pick(1, 1.6), radius, 0, 1, pick.choice([4, 10]))]
    if pick.often(0.6):
        parts.append(cone(radius * pick(1.8, 4), radius * 1.6, 0, pick(0.01, 0.2), 8))
    blade = rod((0, 0, 0.04), (0, 0.5, 0.04), 0.025, 0.3)
    return parts + pick.choice(
        [
            [
                rod((0, 0.95, 0), (0, 1.02, reach), radius),
                ball((0, 1, reach), (0.025, size / 3, 0.05), 0.4),
            ],
            [box(size * 2, 1 - size * 2, 1, 0.01, 0, radius)],
            [ball((0, 1, 0), (size * 0.7, size * 0.8, size * 1.4), 0.6)],
            [
                cone(size / 4, size / 2, 1, 1 + size, 6),
                cone(size * 0.6, 0, 1 + size, 1 + size * 1.5, 6),
            ],
            [box(reach, y, y + 0.015, 0.02) for y in (0.85, 0.94)],
            [blade.turned(2, reach * 9 + i * 2.094).moved(y=1) for i in range(3)],
        ]
    )


def hills(pick: Chance, side: int) -> Array:
    """Fractal noise from 0 to 1. As in real land, the valleys are broad and the peaks narrow."""
    frequencies = np.hypot(*np.meshgrid(*[np.fft.fftfreq(2 * side, 1.0)] * 2))
    noise = np.random.default_rng(pick.getrandbits(32)).normal(size=frequencies.shape)
    spectrum = np.fft.fft2(noise) / (frequencies + pick(0.01, 0.04)) ** pick(1.8, 3)
    heights = np.fft.ifft2(spectrum).real[:side, :side]
    return np.asarray(((heights - heights.min()) / np.ptp(heights)) ** pick(1, 3))


def terrain(pick: Chance) -> list[Mesh]:
    width, relief, side = pick(1, 2), pick(0.02, 0.35), 40
    heights = hills(pick, side) * relief
    for _ in range(pick.choice([0, 0, pick.randint(3, 30)])):  # Buildings and trees.
        row, column = pick.randrange(side), pick.randrange(side)
        heights[row : row + pick.randint(1, 5), column : column + pick.randint(1, 5)] += pick(
            0.02, 0.12
        )
    if pick.often(0.25):  # A solid, as for printing.
        heights[[0, -1], :] = heights[:, [0, -1]] = -0.03
        return [height_field(heights, width, 1), box(width, -0.04, -0.03, 1)]
    return [height_field(heights, width, 1)]


def scatter(pick: Chance, things: list[list[Mesh]], width: float, size: float) -> list[Mesh]:
    """Stands each thing on a floor that is `width` by 1."""
    placed = []
    for parts in things:
        whole = join(parts).turned(1, pick.randrange(4) * np.pi / 2)
        factor = size * pick(0.5, 1.2) / np.ptp(whole.vertices, axis=0).max()
        whole = whole.scaled(factor, factor, factor)
        low, high = whole.vertices.min(axis=0), whole.vertices.max(axis=0)
        placed.append(
            whole.moved(
                pick(-width / 2 - low[0], width / 2 - high[0]),
                -low[1],
                pick(-0.5 - low[2], 0.5 - high[2]),
            )
        )
    return placed


def crate(pick: Chance) -> list[Mesh]:
    """Furniture, as a rough scan shows it."""
    return [box(1, 0, pick(0.2, 1.2), pick(0.4, 1))]


def room(pick: Chance) -> list[Mesh]:
    """Its surfaces face inward, as in a scan. The ceiling and some walls may be missing."""
    width, height = pick(1, 2), pick(0.35, 0.9)
    shell = box(width, 0, height, 1).inside_out()
    keeps = {(1, 1): True, (1, -1): pick.often(0.4)}
    keeps.update({(axis, sign): pick.often(0.8) for axis in (0, 2) for sign in (-1, 1)})
    kept = [
        keeps[int(np.abs(normal).argmax()), 1 if normal.sum() > 0 else -1]
        for normal in shell.normals()
    ]
    makers = [furniture.table, furniture.seat, furniture.cabinet, furniture.bed, crate, crate]
    things = [pick.choice(makers)(pick) for _ in range(pick.randint(1, 7))]
    walls = Mesh(shell.vertices, shell.triangles[kept])
    whole = join([walls] + scatter(pick, things, width, height * pick(0.45, 0.8)))
    return [whole.turned(1, pick(0, 1.6)) if pick.often(0.3) else whole]


def diorama(pick: Chance) -> list[Mesh]:
    """A few things side by side, on a ground or on nothing."""
    width, size = pick(1, 1.8), pick(0.2, 0.6)
    makers = [house, creatures.tree, vehicles.car, vessels.bottle, vessels.cup, creatures.biped]
    things = scatter(
        pick, [pick.choice(makers)(pick) for _ in range(pick.randint(1, 5))], width, size
    )
    return things + pick.choice(
        [[], [box(width, -pick(0.005, 0.1), 0, 1)], [height_field(np.zeros((2, 2)), width, 1)]]
    )
