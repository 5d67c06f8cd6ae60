"""Things that are turned about an upright axis."""

import numpy as np

from chance import Chance
from solids import Mesh, ball, box, cone, join, lathe, rod


def handle(radius: float, low: float, high: float, reach: float) -> Mesh:
    points = [
        (radius, low, 0),
        (radius + reach * 0.8, low + (high - low) * 0.25, 0),
        (radius + reach, high - (high - low) * 0.15, 0),
        (radius, high, 0),
    ]
    return join(rod(start, end, 0.08) for start, end in zip(points, points[1:]))


def bottle(pick: Chance) -> list[Mesh]:
    """Also a jar, a can or a bin with a lid."""
    body, neck, shoulder = pick(1.3, 5.5), pick(0.22, 0.9), pick(0.15, 1.6)
    top = body + shoulder + pick(0.15, 0.7) / neck
    cap, punt = neck * pick(1, 1.2), pick.choice([0, 0, pick(0.05, 0.4)])
    profile = [
        (0, punt),
        (pick(0.65, 0.92), 0),
        (pick(0.85, 1), pick(0.05, 0.5)),
        (pick(0.85, 1.05), body / 2),
        (1, body),
        ((1.3 + neck) / 2.3, body + shoulder / 2),
        (neck, body + shoulder),
        (neck, top - 0.3),
        (cap, top - 0.3),
        (cap, top),
        (cap * 0.3, top),
        (0, top + pick.choice([0, 0, pick(0.1, 0.8)])),
    ]
    whole = lathe(profile, pick.choice([4, 8, 16, 24, 24])).scaled(
        z=pick.choice([1, 1, pick(0.5, 1)])
    )
    return [whole] + [box(1.3, top - 0.2, top + 0.2, 0.4, 0.3)] * pick.often(0.12)


def cup(pick: Chance) -> list[Mesh]:
    """Also a bowl, a pan, a plate, a crate, or a glass on a stem."""
    height, base, wall = pick(0.2, 3.5), pick(0.35, 1), pick(0.02, 0.14)
    belly = (1 + base) / 2 * pick(1, 1.15)
    inside = [(belly - wall, height / 2), (base - wall, wall), (0, wall)]
    if pick.often(0.3):
        inside = [(1 - wall, height * 0.9), (0, height * pick(0.75, 1.2))]
    sides = pick.choice([4, 8, 16, 24, 24])
    parts = [
        lathe(
            [(0, 0), (base, 0), (belly, height / 2), (1, height), (1 - wall, height)] + inside,
            sides,
        )
    ]
    style = pick.random()
    if sides == 4:
        return [parts[0].scaled(x=pick(1, 1.6))]
    if style < 0.2 and height > 0.8:
        stem = pick(0.5, 2.4)
        parts += [cone(0.1, 0.1, -stem, 0), cone(pick(0.55, 0.9), 0.1, -stem, 0.12 - stem)]
    elif style < 0.5 and height > 1:
        parts.append(handle(0.9, height * 0.25, height * 0.85, pick(0.4, 0.9)))
    elif style < 0.5:
        parts.append(rod((0.95, height * 0.85, 0), (pick(2, 2.8), height + pick(0, 0.3), 0), 0.09))
    elif style < 0.65:
        parts.append(box(0.35, height * 0.8, height * 0.8 + 0.08, 0.5, 1.05).paired())
    saucer = lathe([(0, -0.1), (0.8, -0.1), (1.6, 0.15), (0.8, 0), (0, 0)])
    return parts + [saucer] * (0.25 < style < 0.32)


def teapot(pick: Chance) -> list[Mesh]:
    height = pick(1.1, 2.4)
    body = lathe(
        [
            (0, 0),
            (pick(0.6, 0.9), 0),
            (1, height * 0.3),
            (0.92, height * 0.65),
            (0.65, height),
            (0.1, height + 0.12),
            (0.17, height + 0.3),
            (0, height + 0.33),
        ]
    )
    return [
        body,
        handle(0.8, height * 0.25, height * 0.85, 0.75),
        rod((-0.8, height * 0.3, 0), (-pick(1.2, 1.7), height, 0), 0.25, 0.4),
    ]


def lamp(pick: Chance) -> list[Mesh]:
    shade, crown, stem = pick(0.7, 1.8), pick(0.1, 0.85), pick(0.8, 8)
    parts = [
        lathe(
            [
                (1, 0),
                ((1 + crown) / 2 * pick(1, 1.2), shade / 2),
                (crown, shade),
                (crown - 0.03, shade),
                (0.97, 0),
                (1, 0),
            ]
        ),
        ball((0, shade / 2, 0), [0.25] * 3),
    ]
    if pick.often(0.15):
        return parts + [
            cone(0.03, 0.03, shade / 2, shade + stem),
            cone(0.1, 0.3, shade + stem, shade + stem + 0.2),
        ]
    foot = pick(0.4, 0.95)
    parts += [
        cone(0.06, 0.06, -stem, 0.5),
        cone(foot, foot * pick(0.1, 1), -stem, pick(0.08, 0.4) - stem),
    ]
    return parts + [ball((0, -stem / 2, 0), (pick(0.2, 0.6), stem / 2.3, 0.4))] * pick.often(0.3)


def monument(pick: Chance) -> list[Mesh]:
    """Tiers that mostly narrow upward: a hydrant, a tower, a cone, a fountain, a cake."""
    sides, step, narrowing = pick.choice([4, 6, 16, 16]), pick(0.3, 1.5), pick(0.6, 0.95)
    level, radius = pick(0.05, 0.35), pick(0.5, 0.9)
    parts = [cone(1, pick(0.9, 1), 0, level, sides)]
    for _ in range(pick.randint(1, 4)):
        top = level + step * pick(0.7, 1.4)
        parts.append(cone(radius, radius * pick(0.7, 1), level, top, sides))
        if pick.often(0.5):
            parts.append(cone(radius * pick(0.8, 1.2), radius * 1.25, top - 0.12, top, sides))
        level, radius = top, radius * narrowing
    return parts + [
        cone(radius, pick(0, 0.1), level, level + radius * pick(0.3, 2), sides).turned(1, np.pi / 2)
    ]
