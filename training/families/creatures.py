"""Animals, people and plants."""

import numpy as np

from chance import Chance
from solids import Mesh, ball, cone, join, lathe, rod


def skull(pick: Chance, snout: float) -> Mesh:
    """Of radius 1, with a nose, eyes and ears."""
    ears = pick.choice(
        [
            rod((0.5, 0.6, -0.1), (pick(0.5, 1.1), pick(1.2, 2), -0.1), 0.3, 0.2),
            ball((1, 0, -0.1), (pick(0.1, 0.6), pick(0.25, 0.5), 0.12)),
        ]
    )
    girth = min(snout, pick(0.4, 0.6))
    return join(
        [
            ball((0, 0, 0), (pick(0.8, 1.05), pick(0.9, 1.2), 1), pick(0, 0.5)),
            ears.paired(),
            ball((0, -0.3, 0.85), (girth, girth, snout)),
            ball((0.38, 0.2, 0.82), (0.2, 0.16, 0.18)).paired(),
        ]
    )


def quadruped(pick: Chance) -> list[Mesh]:
    girth, size, limb = pick(0.17, 0.38), pick(0.12, 0.36), pick(0.04, 0.13)
    spine, reach = girth + pick(0.12, 0.7), pick(0.5, 0.8)
    crown = (0, spine + pick(0, 0.55), reach)
    parts = [
        ball((0, spine, 0), (girth * pick(0.7, 1), girth, 0.58), pick(0, 0.5)),
        rod((0, spine, 0.35), crown, min(girth, size * 1.2) * 0.8, 0.7),
        skull(pick, pick(0.3, 1.4)).turned(0, pick(0, 0.7)).scaled(size, size, size).moved(*crown),
        rod((0, spine + 0.1, -0.5), (0, spine + pick(-0.3, 0.5), -pick(0.6, 1.1)), limb * 0.6),
    ]
    for z in (-0.38, 0.35):
        foot = (girth * 0.55, 0, z + pick(-0.08, 0.08))
        parts.append(rod(foot, (girth * 0.5, spine, z), limb, pick(1.1, 2)).paired())
    return parts


def biped(pick: Chance) -> list[Mesh]:
    hip, size, limb, girth = pick(0.3, 0.95), pick(0.1, 0.45), pick(0.045, 0.1), pick(0.15, 0.28)
    neck, swing, stance = hip + 0.6, pick(0.1, 1.65), pick(0.09, 0.2)
    hand = (girth + 0.62 * np.sin(swing), neck - 0.1 - 0.62 * np.cos(swing), pick(0, 0.2))
    side = join(
        [
            rod((stance, 0.02, 0), (0.1, hip + 0.1, 0), limb, 1.5),
            ball((stance, 0.04, 0.05), (limb, 0.045, limb + pick(0.003, 0.08)), 0.4),
            rod(hand, (girth * 0.8, neck - 0.08, 0), limb * 0.7, 1.3),
            ball(hand, [limb] * 3),
        ]
    )
    parts = [
        ball((0, hip + 0.28, 0.01), (girth, 0.36, girth * pick(0.55, 0.9)), pick(0.1, 0.6)),
        skull(pick, pick(0.03, 0.3)).scaled(size, size, size).moved(0, neck + size * 0.9, 0.03),
        side.paired(),
    ]
    return parts + [cone(0.4, 0.38, -0.08, 0)] * pick.often(0.15)


def bird(pick: Chance) -> list[Mesh]:
    size, crown, leg = pick(0.15, 0.38), (0, pick(0.4, 0.75), pick(0.2, 0.45)), pick(0.3, 0.75)
    parts = [
        ball((0, 0, 0), (pick(0.28, 0.45), 0.35, 0.55), 0.15),
        ball(crown, [size] * 3),
        rod((0, 0, 0.25), crown, size * 0.8),
        rod(crown, (0, crown[1] - 0.05, crown[2] + size + 0.18), size * 0.5, 0.3),
        rod((0, 0, -0.3), (0, pick(0.05, 0.5), -0.75), 0.25, 0.2),
    ]
    limb = join(
        [rod((0.14, -leg, 0), (0.14, 0, 0), 0.03), ball((0.14, -leg, 0.06), (0.1, 0.02, 0.14))]
    )
    return parts + [limb.paired()] * pick.often(0.6)


def bug(pick: Chance) -> list[Mesh]:
    size, level, reach = pick(0.25, 0.5), pick(0.25, 0.6), pick(0.4, 1.1)
    parts = [
        ball((0, level, -size - 0.1), (size * pick(0.7, 1), size * 0.7, size * 1.2)),
        ball((0, level, 0.1), (0.2, 0.16, 0.25)),
        ball((0, level, 0.38), [pick(0.08, 0.16)] * 3),
    ]
    knee = (reach * 0.6, level + pick(0, 0.3), 0)
    leg = join([rod((0, level, 0), knee, 0.035), rod(knee, (reach, 0, 0), 0.03)])
    return parts + [
        leg.turned(1, angle).moved(z=0.1).paired()
        for angle in np.linspace(-0.9, 0.8, pick.randint(3, 4))
    ]


def head(pick: Chance) -> list[Mesh]:
    """Alone, or as a bust."""
    jaw = ball((0, -0.7, 0.45), (pick(0.35, 0.65), pick(0.4, 0.7), 0.5))
    parts = [skull(pick, pick(0.15, 0.4)), jaw]
    if pick.often(0.7):
        parts.append(cone(0.55, 0.5, -pick(1.4, 1.9), -0.5).moved(z=-0.2))
    if len(parts) == 3 and pick.often(0.7):
        chest = lathe([(0, -pick(2.7, 3.5)), (pick(0.5, 1), -2.7), (1, -2), (0.3, -1.4)])
        parts.append(chest.scaled(x=pick(1.2, 2)).moved(z=-0.2))
    return parts


def animal_head(pick: Chance) -> list[Mesh]:
    """Or a cartoon's: a cranium with no neck, large ears and eyes, and a muzzle that hangs."""
    ear, eye, girth = pick(0.25, 0.6), pick(0.2, 0.42), pick(0.3, 0.55)
    chin = (0, -pick(0.5, 1.3), pick(0.55, 1.1))
    ears = ball((0.7 + ear, 0, 0), (ear, ear * pick(0.6, 1), ear * pick(0.15, 0.4)))
    return [
        ball((0, 0, 0), (1, pick(0.75, 1), pick(0.85, 1.1)), pick(0, 0.35)),
        ears.turned(2, pick(-0.15, 0.7)).turned(1, pick(0, 0.45)).paired(),
        ball((0.45, pick(-0.05, 0.3), pick(0.65, 0.85)), (eye * 1.2, eye, eye * 0.8)).paired(),
        rod((0, -0.1, 0.55), chin, girth, pick(0.8, 1.1)),
        ball(chin, (girth * 1.05, girth * 0.6, girth), 0.3),
    ]


def foliage(pick: Chance, level: float, radius: float) -> list[Mesh]:
    """Tiers, clumps or fronds, above `level`."""
    style, count = pick.random(), pick.randint(1, 7)
    if style < 0.3:
        step = radius * pick(2, 4) / (count + 1)
        return [
            cone(radius * (1 - i / (count + 1)), 0, level + i * step, level + (i + 2) * step, 10)
            for i in range(count)
        ]
    if style < 0.65:
        spread, stretch = radius * (count - 1) / 7, pick(0.8, 2)
        size = radius - spread * 0.7
        return [
            ball(
                (
                    pick(-1, 1) * spread,
                    level + size * stretch * 0.8 + pick(0, 1.5) * spread,
                    pick(-1, 1) * spread,
                ),
                (size, size * stretch, size),
            )
            for _ in range(count)
        ]
    frond, rise = ball((radius * 0.6, 0, 0), (radius * 0.7, radius * 0.03, radius * 0.15)), pick(
        -0.4, 1
    )
    return [
        frond.turned(2, rise + pick(0, 0.5)).turned(1, i * 2.4).moved(y=level)
        for i in range(count + 5)
    ]


def tree(pick: Chance) -> list[Mesh]:
    trunk, radius = pick(0.2, 2.5), pick(0.06, 0.25)
    return [cone(radius, radius * 0.6, 0, trunk + 0.2, 8)] + foliage(pick, trunk, 1)


def potted_plant(pick: Chance) -> list[Mesh]:
    height, stem = pick(0.7, 2.2), pick(0.02, 1.5)
    pot = lathe(
        [
            (0, 0),
            (pick(0.55, 0.95), 0),
            (1, height),
            (0.9, height),
            (0.9, height * 0.85),
            (0, height * 0.85),
        ]
    )
    return [pot, cone(0.08, 0.06, 0.5, height + stem, 6)] + foliage(
        pick, height + stem - 0.2, pick(0.6, 2)
    )
